// Flags that Helm refuses: some at once, and some only when its client is about to write.
import { labelValue, qualifiedName } from "../kube/names.ts";
import { hasFlag, valuesOfFlag } from "./other-flags.ts";
import type { Fault, Run } from "./run.ts";
import type { FlagClash } from "./trace.ts";
import { sentence } from "./wording.ts";

const SYSTEM_LABELS = ["name", "owner", "status", "version", "createdAt", "modifiedAt"];

function refused(clash: FlagClash, text: string): Fault[] {
  return [{ obstacle: { kind: "refused-flags", clash }, text }];
}

function releaseLabels({ scenario }: Run): { key: string; value: string }[] {
  return valuesOfFlag(scenario, "labels")
    .flatMap((pairs) => pairs.split(","))
    .map((pair) => ({ key: pair.split("=")[0] ?? "", value: pair.slice(pair.indexOf("=") + 1) }));
}

/** What the command line itself refuses. Its error has no prefix. */
export function exclusiveFlags({ scenario: { flags }, traits }: Run): Fault[] {
  if (!traits.serverSideApply || !flags.forceReplace || !flags.forceConflicts) return [];
  return refused(
    "two-forces",
    "if any flags in the group [force-replace force-conflicts] are set none of the others can be; [force-conflicts force-replace] were all set",
  );
}

export function misplacedFlags({ scenario }: Run): Fault[] {
  if (!hasFlag(scenario, "hide-secret") || scenario.flags.dryRun) return [];
  return refused("hide-secret", sentence(scenario.helm, "hiding Kubernetes secrets requires a dry-run mode"));
}

export function reservedLabels(run: Run): Fault[] {
  if (!releaseLabels(run).some(({ key }) => SYSTEM_LABELS.includes(key))) return [];
  const text = `user supplied labels contains system reserved label name. System labels: [${SYSTEM_LABELS.join(" ")}]`;
  return refused("labels", text);
}

/** The labels go on the release's Secret, where the server judges them. */
export function invalidLabels(run: Run, revision: number): Fault[] {
  const invalid = (text: string, reasons: string[]): string[] =>
    reasons.map((reason) => `metadata.labels: Invalid value: ${JSON.stringify(text)}: ${reason}`);
  const [problem] = releaseLabels(run).flatMap(({ key, value }) => [
    ...invalid(key, qualifiedName(key)),
    ...invalid(value, labelValue(value)),
  ]);
  const secret = `sh.helm.release.v1.${run.scenario.release}.v${revision}`;
  return problem
    ? refused("labels", `create: failed to create: Secret "${secret}" is invalid: ${problem}`)
    : [];
}

/** What the client refuses before it sends anything. Of its creations, only that of crds/ is given the flags. */
export function clientOptionFaults(
  { scenario: { flags }, traits, serverSide }: Run,
  verb: "create" | "update",
): Fault[] {
  if (traits.serverSideApply && !serverSide && flags.forceConflicts) {
    const text = `invalid client ${verb} option(s): forceConflicts enabled when serverSideApply disabled`;
    return refused("force-conflicts", text);
  }
  if (verb === "create" || !serverSide || !flags.forceReplace || flags.forceConflicts) return [];
  return refused(
    "force-replace",
    "invalid operation: cannot use server-side apply and force replace together",
  );
}
