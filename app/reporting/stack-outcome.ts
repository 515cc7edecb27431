import { counted } from "../report/counted.ts";
import type { Finding, Outcome, Verdict } from "../report/types.ts";
import type { Member, Rollout } from "../rollout/types.ts";
import { touchesOf } from "../rules/evidence/failures.ts";
import { listed } from "../rules/evidence/phrases.ts";
import type { Problem } from "../rules/rule.ts";
import type { StackProblem } from "../rules/stack/problem.ts";
import { capitalised } from "../text/phrases.ts";
import type { Trace } from "../trace/trace.ts";

/** One deployment of a part, and what is wrong within it. */
export interface PartExamination {
  member: Member;
  trace: Trace;
  problems: Problem[];
}

interface Results {
  examined: PartExamination[];
  problems: StackProblem[];
  /** Worst first. */
  findings: Finding[];
  isUpgrade: boolean;
}

/** Hooks run on every upgrade, changed or not. */
function changesAnything(trace: Trace): boolean {
  return touchesOf(trace).some(
    ({ effect, subject }) => !subject.hook && ["create", "change", "delete"].includes(effect),
  );
}

function extentOf({ stages, members, removed }: Rollout, isUpgrade: boolean): string {
  const deployed = members.filter(({ traces }) => traces.length > 0);
  if (deployed.length === 0 && removed.length === 0) return "no part could be tried";
  if (!isUpgrade) return `${counted(deployed.length, "part")} in ${counted(stages.length, "stage")}`;
  const some = (verb: string, which: Member[]): string[] => {
    const names = which.map(({ name }) => name);
    return names.length > 0 ? [`${verb} ${listed(names, 3)}`] : [];
  };
  const changed = deployed.filter(({ traces }) => traces.some(changesAnything));
  return [...some("changes", changed), ...some("removes", removed)].join(", and ") || "changes nothing";
}

/** The word of the parts' deployers, where they agree on one that holds for a first and a later run alike. */
function sharedVerdict(examined: PartExamination[]): Verdict | undefined {
  const words = examined.map(({ trace }) => trace.deployer.verdict).filter((word) => word !== "uninstalls");
  return (["syncs", "applies"] as const).find(
    (word) => words.length > 0 && words.every((each) => each === word),
  );
}

export function stackOutcome(
  rollout: Rollout,
  { examined, problems, findings, isUpgrade }: Results,
): Outcome {
  const { stack, members } = rollout;
  const fatal = problems.find(({ effect }) => effect === "fails");
  const failed = examined.find(({ trace }) => trace.failures.length > 0);
  const succeeds = !fatal && !failed;
  const retries =
    problems.some(({ effect }) => effect === "retries") ||
    examined.some(({ trace }) => trace.retried.length > 0);
  const unchecked = [
    ...[...stack.unread, ...members.flatMap(({ unread }) => unread)].map(({ what }) => what),
    ...examined.flatMap(({ member, trace }) => trace.unchecked.map(({ what }) => `${what} (${member.name})`)),
  ];
  const outcome = (verdict: Verdict, headline: string): Outcome => ({
    succeeds,
    message: fatal ? (fatal.says ?? fatal.message) : (failed?.trace.message ?? headline),
    verdict,
    headline: unchecked.length > 0 ? `${headline}. Not checked: ${listed(unchecked, 2)}` : headline,
    ...(unchecked.length > 0 && { partial: true }),
    ...(succeeds && retries && { retries }),
  });

  const [worst] = findings;
  const clause = worst?.message.replace(/^In /, "in ");
  if (!succeeds) {
    const errors = examined.flatMap((each) => each.problems).filter(({ severity }) => severity === "error");
    const missing = errors.flatMap((problem) => problem.missing ?? []);
    return !fatal && missing.length > 0 && missing.length === errors.length
      ? outcome("needs", `Needs ${listed(missing, 3)} in the cluster first`)
      : outcome("fails", `Fails: ${clause ?? failed?.trace.message}`);
  }
  if (worst?.severity === "error") return outcome("loses-data", `Loses data: ${clause}`);
  const verdict = sharedVerdict(examined) ?? (isUpgrade ? "upgrades" : "installs");
  const verb = capitalised(verdict);
  if (worst?.severity === "warning") return outcome(verdict, `${verb}, but ${clause}`);
  return outcome(
    verdict,
    `${verb} ${unchecked.length > 0 ? "as far as checked" : "cleanly"}: ${extentOf(rollout, isUpgrade)}`,
  );
}
