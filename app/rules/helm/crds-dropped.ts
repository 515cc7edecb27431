import { ignoredOnceRepacked, namedAndUndefined } from "./dropped/hints.ts";
import { lostInPackaging, unseenFiles } from "./dropped/lost-files.ts";
import { skipped, unknownHooks } from "./dropped/passed-over.ts";
import { lampCrd } from "../manual-examples.ts";
import type { Rule } from "../rule.ts";

export const crdsDropped: Rule = {
  name: "crds-dropped",
  manual: {
    summary: "CRD files are ignored, misnamed, skipped or lost in packaging.",
    explanation:
      "It is an error when a resource needs the kind. It is a warning when the files were meant to be installed, or when the chart given with --compare has CRDs that this one lacks. It is a note when the only sign is RBAC or a webhook for kinds that nothing defines.",
    example: { ".helmignore": "crds/\n", "crds/lamp.yaml": lampCrd() },
  },
  find(evidence) {
    if (evidence.trace.deployment.operation === "uninstall") return [];
    const found = [skipped, unknownHooks, unseenFiles, lostInPackaging, ignoredOnceRepacked].flatMap((find) =>
      find(evidence),
    );
    return found.length > 0 ? found : namedAndUndefined(evidence);
  },
};
