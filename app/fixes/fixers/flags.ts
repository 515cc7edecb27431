import type { Fixer } from "../fixer.ts";
import { causesOf } from "../subjects.ts";

export const dropForce: Fixer = {
  id: "drop-force",
  *propose(problem) {
    const clashes = causesOf(problem, "refused-flags").map(({ clash }) => clash);
    if (clashes.includes("force-conflicts")) {
      const cost = "None: with client-side apply, Helm overwrites other managers' fields anyway.";
      yield { title: "Drop --force-conflicts", cost, flags: { forceConflicts: false } };
    } else if (clashes.includes("force-replace") || clashes.includes("two-forces")) {
      const cost = "Fields that others have added to the objects stay.";
      yield { title: "Drop --force-replace", cost, flags: { forceReplace: false } };
    }
  },
};
