import { groupBy } from "../collections/group-by.ts";
import { pause } from "../errors/cancel.ts";
import { labelOf } from "../deployment/objects.ts";
import { problemId } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import { cautionForEarlierReleases } from "./earlier-releases.ts";
import type { Fixer, Proposal, Situation } from "./fixer.ts";
import { FIXERS } from "./fixers/all.ts";
import { optionFixers } from "./fixers/deployer-options.ts";
import { losesObjects, leftDeleted, leftOf, newErrors } from "./judge.ts";
import { followedBy, isWithdrawal, runTrial, type Trial } from "./trial.ts";

/** A fix that has been planned. It loses no object, and clears at least one of the problems that it is for. */
export interface Remedy {
  id: string;
  title: string;
  cost: string;
  changes: "chart" | "commands";
  trial: Trial;
  /** The `problemId` of each that it clears. */
  clears: Set<string>;
  /** Why it does not count as tried. */
  doubt?: string;
  lastResort: boolean;
}

/** Proposals, each made for what the one before it uncovered, and their trial. */
interface Attempt {
  id: string;
  proposals: Proposal[];
  trial: Trial;
}

/** More problems of one rule than this are fixed all at once, so that the number of trials is bounded. */
const MOST_FIXED_ALONE = 3;
const MOST_FOLLOW_UPS = 3;

/** The problems that are fixed together, in their order. */
export function fixGroups(problems: Problem[]): Problem[][] {
  const sorts = groupBy(problems, ({ rule, severity }) => `${severity} ${rule}`);
  return [...sorts.values()].flatMap((sort) =>
    sort.length > MOST_FIXED_ALONE ? [sort] : sort.map((problem) => [problem]),
  );
}

function merged([first, ...rest]: Problem[]): Problem | undefined {
  if (!first || rest.length === 0) return first;
  const all = <T>(part: (problem: Problem) => T[] | undefined): T[] => [
    ...new Set([first, ...rest].flatMap((each) => part(each) ?? [])),
  ];
  return {
    ...first,
    subjects: all(({ subjects }) => subjects),
    providers: all(({ providers }) => providers),
    failures: all(({ failures }) => failures),
    files: all(({ files }) => files),
    enable: all(({ enable }) => enable),
  };
}

/** The search for what mends one group of problems. */
class Search {
  constructor(
    private readonly group: Problem[],
    private readonly situation: Situation,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async run(): Promise<Remedy[]> {
    const passed: Attempt[] = [];
    const open: Attempt[] = [];
    for (const fixer of fixersFor(this.group, this.situation)) {
      const attempt = await this.bestOf(this.attempts(fixer, this.group, this.situation));
      if (attempt) (this.passes(attempt) ? passed : open).push(attempt);
    }
    for (const [index, attempt] of open.entries()) {
      if (passed.some((other) => !isLastResort(other) && changesOf(other) === changesOf(attempt))) continue;
      const followed = await this.followUp(attempt);
      open[index] = followed;
      if (this.passes(followed)) passed.push(followed);
    }
    const useful = passed.length > 0 ? passed : open.filter((attempt) => this.cleared(attempt).size > 0);
    return Promise.all(useful.toSorted((a, b) => rank(a) - rank(b)).map((attempt) => this.remedy(attempt)));
  }

  private async *attempts(
    fixer: Fixer,
    group: Problem[],
    from: Situation,
    earlier?: Attempt,
  ): AsyncIterable<Attempt> {
    const problem = merged(group);
    try {
      for await (const proposal of problem ? fixer.propose(problem, from) : []) {
        await pause(this.signal);
        const own = await runTrial(proposal, from);
        if (!own) continue;
        const trial = earlier ? followedBy(earlier.trial, own) : own;
        const proposals = [...(earlier?.proposals ?? []), proposal];
        const omitted = proposals.flatMap(({ omits = [] }) => omits);
        const helps = leftOf(group, own).length < group.length || hasMovedOn(group, own);
        if (helps && !losesObjects(this.situation, trial, omitted))
          yield { id: earlier?.id ?? fixer.id, proposals, trial };
      }
    } catch (error) {
      if (!isWithdrawal(error)) throw error;
    }
  }

  /** The first that passes, or else the first of all. */
  private async bestOf(attempts: AsyncIterable<Attempt>): Promise<Attempt | undefined> {
    let first: Attempt | undefined;
    for await (const attempt of attempts) {
      if (this.passes(attempt)) return attempt;
      first ??= attempt;
    }
    return first;
  }

  /** One fix can uncover the next problem, as when a CRD that is switched on then comes too late. */
  private async followUp(start: Attempt): Promise<Attempt> {
    let current: Attempt | undefined = start;
    for (let round = 0; current && round < MOST_FOLLOW_UPS; round++) {
      current = await this.nextAfter(current);
      if (current && this.passes(current)) return current;
    }
    return start;
  }

  /** The best step for the first problem in an attempt's way. One that needs no other sort of change is preferred. */
  private async nextAfter(earlier: Attempt): Promise<Attempt | undefined> {
    const { trial } = earlier;
    if (trial.errors.length > 0) return undefined;
    const [group = []] = fixGroups([...newErrors(this.situation, trial), ...leftOf(this.group, trial)]);
    const undoes = (step: Attempt): boolean =>
      this.cleared(earlier).size > 0 && this.cleared(step).size === 0;
    const steps: Attempt[] = [];
    for (const fixer of fixersFor(group, trial.outcome)) {
      const step = await this.bestOf(this.attempts(fixer, group, trial.outcome, earlier));
      if (!step || step.trial.errors.length > 0 || undoes(step)) continue;
      if (this.passes(step) && changesOf(step) === changesOf(earlier) && !isLastResort(step)) return step;
      steps.push(step);
    }
    return steps.find((step) => this.passes(step)) ?? steps[0];
  }

  private cleared({ trial }: Attempt): Set<string> {
    const left = new Set(leftOf(this.group, trial).map(problemId));
    return new Set(this.group.map(problemId).filter((id) => !left.has(id)));
  }

  private doubt({ trial }: Attempt): string | undefined {
    const [failed] = trial.errors;
    if (failed) return `One of its commands would go wrong: ${failed}`;
    const gone = leftDeleted(trial);
    if (gone)
      return `Mend the other errors first: ${trial.outcome.trace.deployer.name} would stop before it makes ${labelOf(gone)} again.`;
    const [error] = newErrors(this.situation, trial);
    return error && `Planned again, it meets another problem: ${error.message}`;
  }

  private passes(attempt: Attempt): boolean {
    return this.cleared(attempt).size > 0 && !this.doubt(attempt);
  }

  private async remedy(attempt: Attempt): Promise<Remedy> {
    const { id, proposals, trial } = attempt;
    const caution = await cautionForEarlierReleases(this.situation, trial);
    const titles = [...new Set(proposals.map(({ title }) => title))].map((title, index) =>
      index === 0 ? title : title.replace(/^./, (letter) => letter.toLowerCase()),
    );
    return {
      id,
      title: titles.join("; then "),
      cost: [...new Set([...proposals.map(({ cost }) => cost), ...(caution ? [caution] : [])])].join(" "),
      changes: changesOf(attempt),
      trial,
      clears: this.cleared(attempt),
      doubt: this.doubt(attempt),
      lastResort: isLastResort(attempt),
    };
  }
}

function fixersFor([first]: Problem[], situation: Situation): Fixer[] {
  return first ? [...optionFixers(first.rule, situation), ...(FIXERS[first.rule] ?? [])] : [];
}

/** The server reports a CRD's faults a stage at a time, so mending one stage shows the next under the same name. */
function hasMovedOn(group: Problem[], trial: Trial): boolean {
  const before = new Set(group.flatMap(({ details }) => JSON.stringify(details)));
  return leftOf(group, trial).some(
    ({ rule, details }) => rule === "invalid-crd" && !before.has(JSON.stringify(details)),
  );
}

function changesOf({ proposals }: Attempt): Remedy["changes"] {
  return proposals.some(({ edit }) => edit) ? "chart" : "commands";
}

function isLastResort({ proposals }: Attempt): boolean {
  return proposals.some(({ lastResort }) => lastResort);
}

/** Lower is better. Among equals the order of `FIXERS` holds. */
function rank(attempt: Attempt): number {
  const { problems } = attempt.trial.outcome;
  const count = (wanted: string): number => problems.filter(({ severity }) => severity === wanted).length;
  return Number(isLastResort(attempt)) * 1e9 + count("error") * 1e4 + count("warning");
}

/** Best first: those that were tried, or where there are none, those that clear the problems and leave a doubt. */
export function findRemedies(
  group: Problem[],
  situation: Situation,
  signal?: AbortSignal,
): Promise<Remedy[]> {
  return new Search(group, situation, signal).run();
}
