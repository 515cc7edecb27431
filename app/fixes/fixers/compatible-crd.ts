import { migrateStorage } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { restorations } from "../migrations/old-schema.ts";
import { crdsOf, named } from "../subjects.ts";

export const keepOldSchema: Fixer = {
  id: "keep-old-schema",
  *propose(problem, { trace }) {
    const repairs = crdsOf(problem, trace)
      .map((crd) => ({ crd, edits: restorations(trace.before.server.get(crd.ref), crd.object) }))
      .filter(({ edits }) => edits.length > 0);
    if (repairs.length === 0) return;
    const versionsOnly = repairs.every(({ edits }) => edits.every(({ path }) => path.length === 3));
    yield {
      title: `Keep the ${versionsOnly ? "versions" : "fields"} that ${named(repairs.map(({ crd }) => crd))} would lose`,
      cost: "The chart carries them until every cluster has migrated its objects, which is still to be done.",
      edit: (editor) => repairs.forEach(({ crd, edits }) => editor.editObject(crd, edits)),
    };
  },
};

export const migrateStoredObjects: Fixer = {
  id: "migrate-storage",
  *propose(problem, { trace }) {
    const crds = crdsOf(problem, trace);
    const before = crds.flatMap(({ ref, object }) => migrateStorage(trace.before.server.get(ref), object));
    if (before.length === 0) return;
    const title = "Move the stored objects to the new storage version first";
    const cost =
      "Every object of the kind is rewritten, in all namespaces, and clients of the old version stop working. Back the objects up first.";
    yield { title, cost, before };
    // The patch makes kubectl the manager of the list of versions.
    if (trace.deployer.serverSideApply) yield { title, cost, before, flags: { forceConflicts: true } };
  },
};
