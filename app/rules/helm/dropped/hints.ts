// Signs that CRDs have been lost, or are about to be.
import { unless } from "../../../errors/unless.ts";
import { readHelmignore } from "../../../helm/chart/helmignore.ts";
import { InputError } from "../../../errors/input.ts";
import { groupOf } from "../../../kube/objects.ts";
import { crdsAmong } from "../../../deployment/objects.ts";
import { crdTextsIn } from "../../evidence/crd-texts.ts";
import { findEnabling } from "../../evidence/enabling.ts";
import { subjectsOf } from "../../evidence/failures.ts";
import { listed, namedCrds, someOf } from "../../evidence/phrases.ts";
import { providerDisabled } from "../../provider-disabled.ts";
import type { Evidence, NewProblem } from "../../rule.ts";
import { missingDependency } from "../missing-dependency.ts";
import { renderError } from "../render-error.ts";
import { undefinedGroups } from "./named-groups.ts";

export async function namedAndUndefined({ trace, failures, earlier }: Evidence): Promise<NewProblem[]> {
  const deeperCauses = [missingDependency, renderError, providerDisabled].map(({ name }) => name);
  if (earlier.some(({ rule }) => deeperCauses.includes(rule))) return [];
  const needed = new Set(subjectsOf(failures).map(({ ref }) => groupOf(ref.apiVersion)));
  const hinted = undefinedGroups(trace).filter(({ group }) => !needed.has(group));
  if (hinted.length === 0) return [];
  const groups = hinted.map(({ group }) => group);
  const inChart = crdTextsIn(trace.source).find(({ group, kind }) => kind && groups.includes(group));
  const enabling =
    inChart &&
    (await findEnabling(trace, {
      apiVersion: `${inChart.group}/v1`,
      kind: inChart.kind,
      name: "",
      namespace: "",
    }));
  const words = enabling
    ? {
        message: `The chart uses custom kinds of ${listed(groups)}, but ${enabling.decidedBy.path} switches their CRDs off`,
        why: "The install passes, but a controller that watches these kinds fails without their CRDs.",
        advice: `Switch the CRDs on with ${enabling.sets.map((set) => `--set ${set}`).join(" ")}, unless you install them separately.`,
        source: enabling.decidedBy.testedAt,
      }
    : {
        message: `The chart's RBAC or webhooks name custom kinds of ${listed(groups)} that nothing defines`,
        why: "The install passes, but a controller that watches these kinds fails without their CRDs. A build step may have lost the chart's crds/.",
        advice:
          "If the chart should bring these CRDs, compare it with its source. If they come from elsewhere, or are optional, there is nothing to do.",
      };
  return [
    {
      severity: "note",
      key: "named",
      ...words,
      assumes: "that the cluster does not have these CRDs already",
      details: someOf(
        hinted.flatMap(({ group, resources }) => resources.map((resource) => `${resource}.${group}`)),
      ),
      subjects: [...new Set(hinted.map(({ subject }) => subject))],
    },
  ];
}

function ignoreRules(helmignore: Uint8Array): (file: string) => boolean {
  // Helm does not read an archive's .helmignore, so a fault in it is no concern here.
  return unless(InputError, () => readHelmignore(helmignore)) ?? (() => false);
}

/** An archive that was not made by `helm package` can hold files that its own .helmignore matches. */
export function ignoredOnceRepacked({ trace: { source, objects } }: Evidence): NewProblem[] {
  const helmignore = source.form === "archive" ? source.files.get(".helmignore") : undefined;
  if (!helmignore) return [];
  const isIgnored = ignoreRules(helmignore);
  const subjects = crdsAmong(objects).filter(({ document }) => isIgnored(document.file));
  if (subjects.length === 0) return [];
  const { names, pick } = namedCrds(subjects);
  return [
    {
      severity: "note",
      key: "ignored-once-repacked",
      message: `${names} ${pick("is", "are")} in this archive, but .helmignore hides ${pick("it", "them")} from \`helm package\``,
      why: "Helm installs all that an archive holds. When it installs or packages the chart's folder, it leaves out whatever .helmignore matches.",
      advice: "Remove the pattern from .helmignore.",
      subjects,
      files: [...new Set(subjects.map(({ document }) => document.file))],
    },
  ];
}
