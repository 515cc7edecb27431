// The entry points for fixing a stack. Each trial rolls out all of it, so fixes are first tried together.
import type { StackDiagnosis } from "../analysis/stack.ts";
import type { Files } from "../archive/types.ts";
import { changesBetween, readableDiff } from "../fixes/output/diff.ts";
import { plainPatch } from "../fixes/output/patch.ts";
import type { Fix, Report } from "../report/types.ts";
import type { EditedFiles } from "../repository/edited.ts";
import type { Repository } from "../repository/repository.ts";
import type { AppliedFix } from "./repair.ts";
import { type Candidate, type StackTrial, candidatesFor, tryOut } from "./stack-trial.ts";

/** Of fixes that are tried alone: for a report, and for a patch. */
const TRIALS_TO_OFFER = 6;
const TRIALS_TO_FIX = 100;

export interface StackRepair {
  applied: Pick<AppliedFix, "rule" | "title" | "cost">[];
  /** With the fixes. */
  diagnosis: StackDiagnosis;
  /** For `git apply` in the root; "" if nothing was changed. */
  patch: string;
}

/** For each finding, errors first. */
async function choicesIn(
  diagnosis: StackDiagnosis,
  signal?: AbortSignal,
  only?: string,
): Promise<Candidate[][]> {
  const choices: Candidate[][] = [];
  for (const finding of diagnosis.report.findings)
    if (finding.severity !== "note" && (only ?? finding.id) === finding.id)
      choices.push(await candidatesFor(finding, diagnosis, signal));
  return choices;
}

function sides(repository: Repository, files: EditedFiles): [Files, Files] {
  const side = (content: (path: string) => Uint8Array | null | undefined): Files =>
    new Map(
      [...files.keys()].flatMap((path) =>
        [content(path) ?? []].flat().map((bytes) => [path, bytes] as const),
      ),
    );
  return [side((path) => repository.read(path)), side((path) => files.get(path))];
}

/** The diagnosis's report, with a fix on each finding that has one. */
export async function withStackFixes(diagnosis: StackDiagnosis, signal?: AbortSignal): Promise<Report> {
  const { report, scenario } = diagnosis;
  const choices = await choicesIn(diagnosis, signal);
  const firsts = choices.flatMap((candidates) => candidates.slice(0, 1));
  const allWork = firsts.length > 1 && (await tryOut(firsts, diagnosis, signal)) !== undefined;
  const fixes = new Map<string, Fix>();
  let trials = 0;
  for (const candidates of choices)
    for (const candidate of candidates) {
      const { finding, id, title, cost, files } = candidate;
      const tried = allWork || trials++ < TRIALS_TO_OFFER;
      if (tried && !allWork && !(await tryOut([candidate], diagnosis, signal))) continue;
      const diff = readableDiff(...sides(scenario.supply.repository, files));
      const doubt = tried ? undefined : "There were too many fixes to try each here. `stowage fix` tries it.";
      fixes.set(finding.id, {
        id,
        title,
        changes: "repository",
        cost,
        tried,
        ...(doubt && { doubt }),
        diff,
        commands: [],
      });
      break;
    }
  const findings = report.findings.map((finding) => ({
    ...finding,
    fixes: [fixes.get(finding.id) ?? []].flat(),
  }));
  return { ...report, findings };
}

/** Applies fixes until none is left that works. One fix may bring the next finding to light. `only` is a `Finding.id`. */
export async function fixStack(
  start: StackDiagnosis,
  signal?: AbortSignal,
  only?: string,
): Promise<StackRepair> {
  let diagnosis = start;
  let choices = await choicesIn(start, signal, only);
  const edited = new Map<string, Uint8Array | null>();
  const applied: StackRepair["applied"] = [];
  const spent = new Set<string>();
  const keyOf = ({ finding, id }: Candidate): string => `${finding.severity} ${finding.id} ${id}`;
  for (let trials = 0, together = true; trials < TRIALS_TO_FIX; trials++) {
    const firsts = choices.flatMap((all) => all.find((each) => !spent.has(keyOf(each))) ?? []);
    const chosen = together ? firsts : firsts.slice(0, 1);
    if (chosen.length === 0) break;
    const trial: StackTrial | undefined = await tryOut(chosen, diagnosis, signal);
    if (trial || chosen.length === 1) for (const candidate of chosen) spent.add(keyOf(candidate));
    together &&= trial !== undefined;
    if (!trial) continue;
    diagnosis = trial.diagnosis;
    choices = await choicesIn(diagnosis, signal, only);
    for (const [path, bytes] of trial.files) edited.set(path, bytes);
    applied.push(...chosen.map(({ finding: { rule }, title, cost }) => ({ rule, title, cost })));
  }
  const patch = plainPatch(changesBetween(...sides(start.scenario.supply.repository, edited)));
  return { applied, diagnosis, patch };
}
