// Finds the values that would switch a CRD on, by trying them.
import { fileText } from "../../archive/source.ts";
import {
  readCrdFile,
  readCrdsFolder,
  crdsAmong,
  definedKind,
  kindKey,
  type ChartObject,
} from "../../deployment/objects.ts";
import { flip, withSets } from "../../deployment/switches.ts";
import { InputError } from "../../errors/input.ts";
import { unless } from "../../errors/unless.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import type { Rendering, Switch } from "../../helm/types.ts";
import type { ObjectRef } from "../../kube/types.ts";
import { configure } from "../../release/values.ts";
import type { Trace } from "../../trace/trace.ts";
import { crdTextsIn, defines } from "./crd-texts.ts";

const MOST_RENDERS = 24;

interface Enabling {
  sets: string[];
  /** The last one flipped. */
  decidedBy: Switch;
  /** The chart's CRDs once it is flipped. */
  crds: ChartObject[];
}

/** The conditions and tags that disable a chart above one of some files. */
function chartSwitches({ uses }: ResolvedChart, files: string[]): Switch[] {
  return uses.flatMap(({ enabled, enabledBy, folder }) =>
    !enabled && enabledBy && !enabledBy.on && files.some((file) => file.startsWith(folder))
      ? [{ ...enabledBy, holds: "boolean" as const }]
      : [],
  );
}

/** The values tested in some files, or in the templates that may pull them in. */
function templateSwitches(resolved: ResolvedChart, { templates }: Rendering, files: string[]): Switch[] {
  return templates
    .filter(({ file }) => files.includes(file) || readsCrdFiles(resolved, file, files))
    .flatMap(({ switches }) => switches());
}

/** Whether a template may pull a CRD in from a plain file or a helper of its own chart. */
function readsCrdFiles({ source }: ResolvedChart, template: string, files: string[]): boolean {
  const folder = template.slice(0, template.lastIndexOf("templates/"));
  const indirect = files.some(
    (file) => file.startsWith(folder) && !/(^|\/)templates\/(.*\/)?[^_/][^/]*$/.test(file),
  );
  const text = fileText(source, template);
  return (
    indirect && (text.includes(".Files") || (/crd/i.test(template) && /\b(include|template) /.test(text)))
  );
}

/** Undefined where the values cannot be set, such as below a key that the user made null. */
function configureWith({ deployment, previous }: Trace, sets: string[]): ResolvedChart | undefined {
  return unless(InputError, () => configure(withSets(deployment, sets), previous));
}

export async function findEnabling(trace: Trace, ref: ObjectRef): Promise<Enabling | undefined> {
  if (!trace.resolved) return undefined;
  const { namespace } = trace.deployment;
  const isWanted = ({ object }: ChartObject): boolean => definedKind(object) === kindKey(ref);
  // What is in a disabled chart's crds/ is found without a search of the text, and comes on without a render.
  const inFolders = trace.resolved.disabledCrdFiles.filter((file) =>
    crdsAmong(readCrdFile(file, namespace).objects).some(isWanted),
  );
  const needsRender = inFolders.length === 0;
  const places = needsRender
    ? crdTextsIn(trace.source).filter((crd) => defines(crd, ref) || crd.kind === "")
    : inFolders;
  const files = places.map(({ file }) => file);
  if (files.length === 0) return undefined;

  const seen = new Set<string>();
  const queue: { sets: string[]; decidedBy: Switch }[] = [];
  const enqueue = (sets: string[], resolved: ResolvedChart, rendering: Rendering | undefined): void => {
    const tested = needsRender && rendering ? templateSwitches(resolved, rendering, files) : [];
    for (const decidedBy of [...chartSwitches(resolved, files), ...tested]) {
      const set = decidedBy.holds === "unset" ? `${decidedBy.path}=true` : flip(decidedBy);
      if (!set || seen.has(decidedBy.path)) continue;
      seen.add(decidedBy.path);
      queue.push({ sets: [...sets, set], decidedBy });
    }
  };
  enqueue([], trace.resolved, trace.rendering);
  for (const [tried, { sets, decidedBy }] of queue.entries()) {
    if (tried >= MOST_RENDERS) break;
    const resolved = configureWith(trace, sets);
    if (!resolved) continue;
    const rendered = needsRender
      ? await trace.deployer.render(trace.before.server, resolved, trace.deployment, trace.previous ? 2 : 1)
      : undefined;
    const folder = readCrdsFolder(resolved, namespace).flatMap(({ objects }) => objects);
    const crds = crdsAmong([...folder, ...(rendered?.manifest ?? []), ...(rendered?.hooks ?? [])]);
    if (crds.some(isWanted)) return { sets, decidedBy, crds };
    enqueue(sets, resolved, rendered?.rendering);
  }
  return undefined;
}
