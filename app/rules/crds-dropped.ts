import { ignoredOnceRepacked, namedAndUndefined } from "./dropped/hints.ts";
import { lostInPackaging, unseenFiles } from "./dropped/lost-files.ts";
import { skipped, unknownHooks } from "./dropped/passed-over.ts";
import type { Rule } from "./rule.ts";

/** CRD files that Helm will not see: ignored, misnamed, skipped or lost in packaging. */
export const crdsDropped: Rule = {
  name: "crds-dropped",
  find(evidence) {
    if (evidence.trace.scenario.operation === "uninstall") return [];
    const found = [skipped, unknownHooks, unseenFiles, lostInPackaging, ignoredOnceRepacked].flatMap((find) =>
      find(evidence),
    );
    return found.length > 0 ? found : namedAndUndefined(evidence);
  },
};
