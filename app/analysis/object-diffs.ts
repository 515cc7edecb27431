// What an upgrade or rollback changes in each object, between the stored manifest and the next.
import { structuredPatch } from "diff";
import { identityOn, namespaceOn } from "../deployment/objects.ts";
import { fromJson } from "../gotemplate/value.ts";
import { writeYaml } from "../goyaml/write.ts";
import { at, isObject, type Json, sameJson } from "../json/value.ts";
import { objectAt } from "../kube/edit.ts";
import { isCrd } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import type { ObjectDiff } from "../report/types.ts";
import { shortList } from "../report/wording.ts";
import type { Touch, Trace } from "../trace/trace.ts";

/** A large CRD has tens of thousands. */
const MOST_LINES = 300;
/** Finding the shortest diff takes time by the square of this. */
const MOST_EDITED_LINES = 1000;
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

const CHANGES: Partial<Record<Touch["effect"], ObjectDiff["change"]>> = {
  create: "added",
  change: "changed",
  delete: "deleted",
};

export function objectDiffs({ previous, intended: { server } }: Trace, touches: Touch[]): ObjectDiff[] {
  const stored = new Map(previous?.manifest.map(({ ref, object }) => [identityOn(server, ref), object]));
  return touches.flatMap(({ subject: { ref, object, label, delivery }, effect }) => {
    const change = CHANGES[effect];
    if (!change || delivery !== "template") return [];
    const old = change === "added" ? undefined : stored.get(identityOn(server, ref));
    const next = change === "deleted" ? undefined : object;
    const namespace = isCrd(object) ? "" : namespaceOn(server, ref);
    const hunks = hunksBetween(shown(old, next, "old"), shown(next, old, "new"));
    return { object: label, ...(namespace && { namespace }), change, hunks };
  });
}

/** As YAML with sorted keys, so that neither layout nor comments count. Of a Secret's data, only whether it differs shows. */
function shown(object: KubeObject | undefined, other: KubeObject | undefined, side: string): string {
  if (!object) return "";
  if (object.kind !== "Secret") return writeYaml(fromJson(object));
  const mask = (...path: string[]): string =>
    !other || sameJson(at(object, ...path), at(other, ...path)) ? "(hidden)" : `(hidden, ${side})`;
  const masked: KubeObject = { ...object };
  for (const field of ["data", "stringData"]) {
    const data = object[field];
    if (isObject(data))
      masked[field] = Object.fromEntries(
        Object.keys(data).map((key): [string, Json] => [key, mask(field, key)]),
      );
    else if (data) masked[field] = mask(field);
  }
  const annotations = objectAt(object, "metadata", "annotations");
  if (annotations[LAST_APPLIED])
    masked.metadata = {
      ...objectAt(object, "metadata"),
      annotations: { ...annotations, [LAST_APPLIED]: "(hidden)" },
    };
  return writeYaml(fromJson(masked));
}

function hunksBetween(old: string, next: string): string {
  const linesOf = (text: string): string[] => (text ? text.trimEnd().split("\n") : []);
  const [before, after] = [linesOf(old), linesOf(next)];
  const whole = {
    oldStart: Number(!!old),
    oldLines: before.length,
    newStart: Number(!!next),
    newLines: after.length,
    lines: [...before.map((line) => `-${line}`), ...after.map((line) => `+${line}`)],
  };
  const patch =
    old && next
      ? structuredPatch("", "", `${old.trimEnd()}\n`, `${next.trimEnd()}\n`, "", "", {
          context: 3,
          maxEditLength: MOST_EDITED_LINES,
        })
      : undefined;
  const lines = (patch?.hunks ?? [whole]).flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
  return shortList(lines, MOST_LINES).join("\n");
}
