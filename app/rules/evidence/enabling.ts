// Finds the values that would switch a CRD on, by trying them.
import { fileText } from "../../archive/source.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import type { Rendering, Switch } from "../../helm/types.ts";
import { InputError } from "../../input/errors.ts";
import type { ObjectRef } from "../../kube/types.ts";
import { configure } from "../../plan/configure.ts";
import { readCrdsFolder } from "../../plan/crds-folder.ts";
import { crdsAmong, definedKind, kindKey } from "../../plan/objects.ts";
import { renderAgainst, type Rendered } from "../../plan/render.ts";
import { flip, withSets } from "../../plan/switches.ts";
import type { ChartObject, Trace } from "../../plan/trace.ts";
import { crdTextsIn, defines } from "./crd-texts.ts";

const MOST_RENDERS = 24;

interface Enabling {
  sets: string[];
  /** The last one flipped. */
  decidedBy: Switch;
  /** The chart's CRDs once it is flipped. */
  crds: ChartObject[];
}

/** The switches that may stand between Helm and some files: disabled charts above them, or tests in them. */
function switchesBefore(
  resolved: ResolvedChart,
  rendering: Rendering | undefined,
  files: string[],
): Switch[] {
  const holds = (folder: string): boolean => files.some((file) => file.startsWith(folder));
  const charts = resolved.uses.flatMap(({ enabled, enabledBy, folder }) =>
    !enabled && enabledBy && !enabledBy.on && holds(folder)
      ? [{ ...enabledBy, holds: "boolean" as const }]
      : [],
  );
  const relevant = (template: string): boolean =>
    files.includes(template) || readsCrdFiles(resolved, template, files);
  const templates = new Set(
    [...new Set(rendering?.switches.map(({ template }) => template))].filter(relevant),
  );
  return [...charts, ...(rendering?.switches ?? []).filter(({ template }) => templates.has(template))];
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
async function renderWith(
  { source, scenario: given, previous, before }: Trace,
  sets: string[],
): Promise<(Rendered & { resolved: ResolvedChart }) | undefined> {
  const scenario = withSets(given, sets);
  try {
    const resolved = configure(source, scenario, previous);
    return { resolved, ...(await renderAgainst(before.server, resolved, scenario, previous ? 2 : 1)) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export async function findEnabling(trace: Trace, ref: ObjectRef): Promise<Enabling | undefined> {
  const files = crdTextsIn(trace.source)
    .filter((crd) => defines(crd, ref) || crd.kind === "")
    .map(({ file }) => file);
  if (files.length === 0) return undefined;
  const seen = new Set<string>();
  const queue: { sets: string[]; decidedBy: Switch }[] = [];
  const enqueue = (sets: string[], switches: Switch[]): void => {
    for (const decidedBy of switches) {
      const set = decidedBy.holds === "unset" ? `${decidedBy.path}=true` : flip(decidedBy);
      if (!set || seen.has(decidedBy.path)) continue;
      seen.add(decidedBy.path);
      queue.push({ sets: [...sets, set], decidedBy });
    }
  };
  enqueue([], switchesBefore(trace.resolved, trace.rendering, files));
  for (const [tried, { sets, decidedBy }] of queue.entries()) {
    if (tried >= MOST_RENDERS) break;
    const attempt = await renderWith(trace, sets);
    if (!attempt) continue;
    const { resolved, manifest, hooks, rendering } = attempt;
    const crds = crdsAmong([
      ...readCrdsFolder(resolved, trace.scenario.namespace).flatMap(({ objects }) => objects),
      ...manifest,
      ...hooks,
    ]);
    if (crds.some(({ object }) => definedKind(object) === kindKey(ref))) return { sets, decidedBy, crds };
    enqueue(sets, switchesBefore(resolved, rendering, files));
  }
  return undefined;
}
