// Flags that Helm refuses: some at once, and some only when its client is about to write.
import { hasFlag, valuesOfFlag } from "../../deployment/other-flags.ts";
import { labelValue, qualifiedName } from "../../kube/names.ts";
import type { FlagClash } from "../../trace/trace.ts";
import type { NewFailure } from "../run.ts";
import { HelmRun } from "./run.ts";

const SYSTEM_LABELS = ["name", "owner", "status", "version", "createdAt", "modifiedAt"];

function refusedFlags(clash: FlagClash, text: string): NewFailure[] {
  return [{ cause: { kind: "refused-flags", clash }, text }];
}

function releaseLabels({ deployment }: HelmRun): { key: string; value: string }[] {
  return valuesOfFlag(deployment, "labels")
    .flatMap((pairs) => pairs.split(","))
    .map((pair) => ({ key: pair.split("=")[0] ?? "", value: pair.slice(pair.indexOf("=") + 1) }));
}

/** What the command line itself refuses. Its error has no prefix. */
export function exclusiveFlags({ deployment: { flags }, traits }: HelmRun): NewFailure[] {
  if (!traits.serverSideApply || !flags.forceReplace || !flags.forceConflicts) return [];
  return refusedFlags(
    "two-forces",
    "if any flags in the group [force-replace force-conflicts] are set none of the others can be; [force-conflicts force-replace] were all set",
  );
}

export function misplacedFlags({ deployment, traits }: HelmRun): NewFailure[] {
  if (!hasFlag(deployment, "hide-secret") || deployment.flags.dryRun) return [];
  return refusedFlags(
    "hide-secret",
    traits.wording.sentence("hiding Kubernetes secrets requires a dry-run mode"),
  );
}

export function reservedLabels(run: HelmRun): NewFailure[] {
  if (!releaseLabels(run).some(({ key }) => SYSTEM_LABELS.includes(key))) return [];
  const text = `user supplied labels contains system reserved label name. System labels: [${SYSTEM_LABELS.join(" ")}]`;
  return refusedFlags("labels", text);
}

/** The labels go on the release's Secret, where the server judges them. */
export function invalidLabels(run: HelmRun, revision: number): NewFailure[] {
  const invalid = (text: string, reasons: string[]): string[] =>
    reasons.map((reason) => `metadata.labels: Invalid value: ${JSON.stringify(text)}: ${reason}`);
  const [problem] = releaseLabels(run).flatMap(({ key, value }) => [
    ...invalid(key, qualifiedName(key)),
    ...invalid(value, labelValue(value)),
  ]);
  const secret = `sh.helm.release.v1.${run.deployment.release}.v${revision}`;
  return problem
    ? refusedFlags("labels", `create: failed to create: Secret "${secret}" is invalid: ${problem}`)
    : [];
}

/** What the client refuses before it sends anything. Of its creations, only that of crds/ is given the flags. */
export function refusedOptions(
  { deployment: { flags }, traits, serverSide }: HelmRun,
  verb: "create" | "update",
): NewFailure[] {
  if (traits.serverSideApply && !serverSide && flags.forceConflicts) {
    const text = `invalid client ${verb} option(s): forceConflicts enabled when serverSideApply disabled`;
    return refusedFlags("force-conflicts", text);
  }
  if (verb === "create" || !serverSide || !flags.forceReplace || flags.forceConflicts) return [];
  return refusedFlags(
    "force-replace",
    "invalid operation: cannot use server-side apply and force replace together",
  );
}
