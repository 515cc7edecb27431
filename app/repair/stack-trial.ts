// Trying fixes on a stack: its repository is edited, read again and rolled out again.
import { type StackDiagnosis, diagnoseStack } from "../analysis/stack.ts";
import { InputError } from "../errors/input.ts";
import { unless } from "../errors/unless.ts";
import { type Change, editedFiles } from "../fixes/stack/changes.ts";
import { type ChartEdit, chartEdits } from "../fixes/stack/chart.ts";
import type { Proposal } from "../fixes/stack/proposal.ts";
import { proposalsBetween, proposalsWithin } from "../fixes/stack/proposals.ts";
import { NotEditable } from "../fixes/text/edit.ts";
import type { Finding } from "../report/types.ts";
import { type EditedFiles, withFiles } from "../repository/edited.ts";
import type { Repository } from "../repository/repository.ts";
import { problemId } from "../rules/all.ts";
import { readStack } from "../stack/read.ts";

/** A fix for a finding, as `files` if it is made alone. Changes to the stack's own YAML can be made together. */
export interface Candidate extends ChartEdit {
  finding: Finding;
  changes: Change[];
}

export interface StackTrial {
  files: EditedFiles;
  diagnosis: StackDiagnosis;
}

/** Best first: the repository's own settings, and then its charts. */
export async function candidatesFor(
  finding: Finding,
  diagnosis: StackDiagnosis,
  signal?: AbortSignal,
): Promise<Candidate[]> {
  const { rollout, problems, parts, scenario } = diagnosis;
  const { repository } = scenario.supply;
  const written = (proposals: Proposal[]): Candidate[] =>
    proposals.flatMap(
      (proposal) =>
        unless(NotEditable, () => {
          const changes = proposal.changes();
          return { ...proposal, finding, changes, files: editedFiles(repository, changes) };
        }) ?? [],
    );
  const between = problems.find((problem) => problemId(problem) === finding.id);
  if (between) return written(proposalsBetween(between, rollout, repository));
  for (const { member, trace, problems: own } of parts) {
    const problem = own.find((each) => `${member.name} ${problemId(each)}` === finding.id);
    if (!problem || rollout.removed.includes(member)) continue;
    const { deployment } = trace;
    const isLocal = member.deployments.some(
      (each) => each.deployment.source === deployment.source && each.chart?.chart.kind === "local",
    );
    const edits =
      isLocal && deployment.source.folders
        ? await chartEdits(problem, { deployment, trace, problems: own }, signal)
        : [];
    return [
      ...written(proposalsWithin(problem.rule, member, repository)),
      ...edits.map((edit) => ({ ...edit, finding, changes: [] })),
    ];
  }
  return [];
}

/** Undefined where two of them edit one file of a chart. */
function filesOf(candidates: Candidate[], repository: Repository): EditedFiles | undefined {
  const settings = unless(NotEditable, () =>
    editedFiles(
      repository,
      candidates.flatMap(({ changes }) => changes),
    ),
  );
  const all = [
    ...(settings ?? []),
    ...candidates.flatMap(({ changes, files }) => (changes.length > 0 ? [] : [...files])),
  ];
  const files = new Map(all);
  return settings && files.size === all.length ? files : undefined;
}

/** Undefined unless each one's finding is gone, or no longer an error, and nothing has got worse. */
export async function tryOut(
  candidates: Candidate[],
  before: StackDiagnosis,
  signal?: AbortSignal,
): Promise<StackTrial | undefined> {
  const { scenario } = before;
  const files = filesOf(candidates, scenario.supply.repository);
  if (!files) return undefined;
  const repository = withFiles(scenario.supply.repository, files);
  try {
    const stack = await readStack(repository, scenario.stack.path, scenario.stack.environment);
    const diagnosis = await diagnoseStack(
      { ...scenario, stack, supply: { ...scenario.supply, repository } },
      signal,
    );
    return isBetter(candidates, before, diagnosis) ? { files, diagnosis } : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function isBetter(
  candidates: Candidate[],
  { report: before }: StackDiagnosis,
  { report: after }: StackDiagnosis,
): boolean {
  const stamp = ({ severity, id }: Finding): string => `${severity} ${id}`;
  const [known, targets] = [
    new Set(before.findings.map(stamp)),
    new Set(candidates.map(({ finding }) => stamp(finding))),
  ];
  const isWorse = (finding: Finding): boolean =>
    targets.has(stamp(finding)) || (finding.severity === "error" && !known.has(stamp(finding)));
  // A finding must not go because its part has dropped out of sight.
  const seesAsMuch =
    (after.unchecked?.length ?? 0) <= (before.unchecked?.length ?? 0) &&
    after.stack?.parts.length === before.stack?.parts.length;
  return (
    !after.findings.some(isWorse) && seesAsMuch && after.lost.every((label) => before.lost.includes(label))
  );
}
