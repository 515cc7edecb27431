// Releases from their Secrets.
import { chartFromFiles } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import { ByIdentity } from "../collections/by-identity.ts";
import { type ChartObject, hookObjects, objectsOf, readCrdsFolder } from "../deployment/objects.ts";
import { LimitError } from "../errors/input.ts";
import { fromJson } from "../gotemplate/value.ts";
import { writeYaml } from "../goyaml/write.ts";
import { bareMetadata } from "../helm/chart/bare-metadata.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import { readHead } from "../helm/render/head.ts";
import { splitDocuments } from "../helm/render/split.ts";
import type { Document } from "../helm/types.ts";
import { at, isObject, type Json } from "../json/value.ts";
import type { KubeObject } from "../kube/types.ts";
import { bytesOfBinary, toText } from "../text/encoding.ts";
import type { Release } from "./release.ts";
import { type ReleaseSecret, sinceDeployed } from "./secrets.ts";
import { damaged, type Payload, secretTitle, unpack } from "./unpack.ts";

const MOST_MIB_IN_ALL = 256;
const SOURCE_LINE = /^# Source: (.*)\n?/;

const decoded = new ByIdentity<KubeObject, Promise<{ revision: Release; size: number }>>();

/** The last revision of each release. Only those that are `wanted` get their whole history. */
export async function decodeReleases(
  secrets: Map<string, ReleaseSecret[]>,
  wanted: ReadonlySet<string>,
): Promise<Map<string, Release>> {
  const releases = new Map<string, Release>();
  let total = 0;
  for (const [key, all] of secrets) {
    const history: Release[] = [];
    for (const found of wanted.has(key) ? all : sinceDeployed(all)) {
      const { revision, size } = await decoded.get(found.secret, async () => {
        const { payload, size } = await unpack(found);
        return { revision: revisionOf(found, payload), size };
      });
      total += size;
      if (total > MOST_MIB_IN_ALL * 2 ** 20)
        throw new LimitError(
          `${secretTitle(found)} takes the releases past the limit of ${MOST_MIB_IN_ALL} MiB, unpacked. Dump only those of your namespace.`,
        );
      history.push(revision);
    }
    const last = history.pop();
    if (last) releases.set(key, { ...last, history });
  }
  return releases;
}

/** Most revisions of a history are never looked into, so their YAML is read on first use. */
function revisionOf(found: ReleaseSecret, payload: Payload): Release {
  const { info, chart, config } = payload;
  const { revision, namespace } = found;
  let manifest: ChartObject[] | undefined;
  let source: ChartSource | undefined;
  let crds: ChartObject[] | undefined;
  const hooks = payload.hooks.map(({ path, manifest: text, events, weight, delete_policies, last_run }) => {
    const hook = { ...documentOf(found, path, text), events, weight, deletePolicies: delete_policies };
    return { hook, phase: last_run.phase, objects: hookObjects(hook, namespace) };
  });
  const values = fromJson(config);
  return {
    revision,
    status: info.status,
    chart: bareMetadata(chart.metadata),
    defaults: fromJson(chart.values),
    values:
      values.size > 0 ? [{ kind: "file", name: `revision-${revision}.yaml`, text: writeYaml(values) }] : [],
    config: values,
    get manifest(): ChartObject[] {
      return (manifest ??= splitDocuments(payload.manifest, false).flatMap(({ text }) => {
        const [line = "", path = ""] = SOURCE_LINE.exec(text) ?? [];
        const document = documentOf(found, path || chart.metadata.name, `${text.slice(line.length)}\n`);
        return objectsOf(document, "template", namespace);
      }));
    },
    hooks: hooks.flatMap(({ objects }) => objects),
    serverSide: payload.apply_method === "ssa",
    history: [],
    record: {
      get source(): ChartSource {
        return (source ??= rootChart(found, chart));
      },
      get crds(): ChartObject[] {
        return (crds ??= folderOf(this.source, namespace));
      },
      ranHooks: hooks.flatMap(({ hook, phase, objects }) => {
        const isDeleted = hook.deletePolicies.includes(`hook-${phase.toLowerCase()}`);
        return (phase ? objects : []).map((subject) => ({
          subject,
          isLeft: !isDeleted && at(subject.object, "spec", "ttlSecondsAfterFinished") === undefined,
        }));
      }),
      reachedManifest: !stoppedInPreHooks(payload),
    },
  };
}

/** A Helm that was killed left no word of where, only a hook that is marked as running. */
function stoppedInPreHooks({ info, hooks }: Payload): boolean {
  if (info.status === "failed")
    return /failed: (?:failed pre-install|pre-upgrade hooks failed)/.test(info.description);
  return hooks.some(
    ({ events, last_run }) =>
      last_run.phase === "Running" && events.some((event) => event.startsWith("pre-")),
  );
}

/** `template` is Helm's name for the file: `shop/charts/db/templates/service.yaml`. Which line made what is not stored. */
function documentOf(found: ReleaseSecret, template: string, text: string): Document {
  const head = readHead(text);
  if ("message" in head) throw damaged(found, "its manifest is not YAML");
  const file = template.slice(template.indexOf("/") + 1);
  const chart = template.replace(/\/templates\/.*/s, "").replaceAll("/charts/", "/");
  const { content } = head;
  return { chart, template, file, text, content, switches: [], sourceOf: () => ({ file, line: 1 }) };
}

/** After --reuse-values the stored defaults hold the user's values, so only their keys count as the chart's. */
function keysOnly(values: Json | undefined): Json {
  if (!isObject(values)) return null;
  return Object.fromEntries(Object.entries(values).map(([key, value]) => [key, keysOnly(value)]));
}

function rootChart(
  found: ReleaseSecret,
  { metadata, templates, files, values }: Payload["chart"],
): ChartSource {
  const texts = [...templates, ...files]
    .filter(({ name }) => /^(?:templates|crds)\//.test(name))
    .map(({ name, data }) => {
      try {
        return [name, toText(bytesOfBinary(atob(data)))];
      } catch {
        throw damaged(found, "a file of its chart is not base64");
      }
    });
  return chartFromFiles(metadata.name, {
    ...Object.fromEntries(texts),
    "Chart.yaml": writeYaml(fromJson({ apiVersion: "v2", name: metadata.name, version: "0.0.0" })),
    "values.yaml": writeYaml(fromJson(keysOnly(values))),
  });
}

function folderOf(source: ChartSource, namespace: string): ChartObject[] {
  return readCrdsFolder(resolveChart(source, [], 3), namespace).flatMap(({ objects }) => objects);
}
