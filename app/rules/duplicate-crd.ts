import { crdsAmong, type ChartObject } from "../deployment/objects.ts";
import type { Failure, Trace } from "../trace/trace.ts";
import { crdDifference, differenceLines, differs } from "./evidence/crd-difference.ts";
import { byCause, ofKind, refusedFor, touchesOf } from "./evidence/failures.ts";
import { listed, namedCrds, someOf } from "./evidence/phrases.ts";
import { liveCopy } from "./evidence/suppliers.ts";
import { lampCrd } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

function origin({ document }: ChartObject): string {
  return document.template.replace(/^[^/]*\//, "");
}

interface Duplicate {
  first: ChartObject;
  other: ChartObject;
  copies: ChartObject[];
  failures: Failure[];
}

function diffOf({ first, other }: Duplicate): string[] {
  const lines = someOf(differenceLines(crdDifference(first.object, other.object)), 30);
  return lines.length > 0
    ? [`--- ${origin(first)}`, `+++ ${origin(other)}`, `@@ ${first.ref.name} @@`, ...lines]
    : [];
}

function winnerOf(trace: Trace, { first, copies }: Duplicate): ChartObject {
  const live = liveCopy(trace.intended, first.object);
  return copies.find(({ object }) => live && !differs(crdDifference(live, object))) ?? first;
}

export const duplicateCrd: Rule = {
  name: "duplicate-crd",
  manual: {
    summary: "The chart has two copies of a CRD, and they differ or collide.",
    explanation:
      "The finding shows how the copies differ and which one ends up in the cluster. Equal copies in crds/ are harmless. Two copies in templates/ fail with Helm 3.",
    example: {
      "charts/a/crds/lamp.yaml": lampCrd(),
      "charts/b/crds/lamp.yaml": lampCrd({ fields: "watts: { type: integer }" }),
    },
  },
  find({ trace, failures }): NewProblem[] {
    const written = trace.steps.filter(({ role, skipped }) => role === "write" && !skipped);
    const crds = crdsAmong(touchesOf({ ...trace, steps: written }).map(({ subject }) => subject));
    // A copy in crds/ that a template may not adopt is a matter of ownership.
    const collisions = [
      ...refusedFor(failures, "already-exists"),
      ...ofKind(failures, "not-owned").filter(({ step }) => trace.steps[step]?.role === "write"),
    ];
    const duplicates = byCause(crds, ({ ref }) => ref.name).flatMap(({ first, all }): Duplicate[] => {
      const colliding =
        all.length > 1 ? collisions.filter(({ cause }) => all.slice(1).includes(cause.subject)) : [];
      const other =
        all.slice(1).find(({ object }) => differs(crdDifference(first.object, object))) ??
        colliding[0]?.cause.subject;
      return other ? [{ first, other, copies: all, failures: colliding }] : [];
    });
    return byCause(
      duplicates,
      ({ first, other, failures: own }) =>
        `${first.document.chart} ${other.document.chart}${own.length > 0 ? " fails" : ""}`,
    ).map(({ key, first, all }) => {
      const { names, pick } = namedCrds(all.map((duplicate) => duplicate.first));
      const places = listed([origin(first.first), origin(first.other)]);
      const fails = first.failures.length > 0;
      const subjects = all.flatMap(({ copies }) => copies.slice(1));
      return {
        severity: fails ? "error" : "warning",
        key,
        message: fails
          ? `${names} ${pick("is", "are")} created twice, from ${places}`
          : `${names} ${pick("comes", "come")} in copies that differ, and the one from ${origin(winnerOf(trace, first))} wins`,
        why: fails
          ? "Each copy is created on its own, so the second fails because the first exists. Server-side apply would write one over the other."
          : "A cluster holds only one CRD of each name. Among copies in crds/, the first wins, or the last with server-side apply. A template overwrites both.",
        advice: "Keep one copy, the newest, and switch off or remove the other.",
        diff: all.slice(0, 3).flatMap(diffOf).join("\n") || undefined,
        subjects,
        providers: all.map((duplicate) => duplicate.first),
        failures: all.flatMap((duplicate) => duplicate.failures),
      };
    });
  },
};
