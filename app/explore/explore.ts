import { examine, type Diagnosis, type Examination } from "../analysis/diagnose.ts";
import { flip, withSets } from "../deployment/switches.ts";
import { InputError } from "../errors/input.ts";
import type { Switch } from "../helm/types.ts";
import { bySeverity } from "../report/severity.ts";
import type { Exploration, Finding, Severity } from "../report/types.ts";
import { writeFinding } from "../reporting/findings.ts";
import { outcomeOf } from "../reporting/outcome.ts";
import { problemId } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import { withLast } from "../sequence/scenario.ts";
import { whyNoSwitch, worthReporting } from "./noise.ts";
import { rankedSwitches } from "./order.ts";
import { touchedBy } from "./touched.ts";

/** The most scenarios that a sweep plans unless it is told to go on. A count, not a time, so that a chart always gives one result. */
export const SWEEP_BUDGET = 200;
/** Only a very large chart needs this long for so many. */
const SWEEP_SECONDS = 60;

export interface Sweep {
  exploration: Exploration;
  findings: Finding[];
}

export interface SweepOptions {
  /** Stops the sweep, which then gives what it has. */
  signal?: AbortSignal;
  /** How many scenarios to plan; `SWEEP_BUDGET` unless given. */
  most?: number;
  /** After this long, no further scenario is begun; `SWEEP_SECONDS` unless given, or all scenarios are asked for. */
  seconds?: number;
  onProgress?(done: number, total: number, soFar: Sweep): void;
}

interface Attempt {
  set: string[];
  flipped: Switch;
  /** Lower goes first. */
  rank: number;
  /** The findings that the enclosing switches bring on their own. */
  inherited: Severities;
}

/** By the id of each problem. */
type Severities = ReadonlyMap<string, Severity>;

function severitiesOf(problems: Problem[]): Severities {
  return new Map(problems.map((problem) => [problemId(problem), problem.severity]));
}

/** A switch can turn a known warning into an error, and that is news too. */
function isNews(problem: Problem, known: Severities): boolean {
  const severity = known.get(problemId(problem));
  return !severity || bySeverity(problem, { severity }) < 0;
}

/** Flips each switch that the chart really tests, then each that this uncovers, and gathers the new findings. */
export class Sweeper {
  private readonly known: Severities;
  private readonly queue: Attempt[] = [];
  private readonly seen = new Set<string>();
  private readonly found = new Map<string, Finding>();
  private readonly tried: Exploration["tried"] = [];
  private readonly leftOut: NonNullable<Exploration["leftOut"]> = [];
  private budget = 0;

  constructor(private readonly diagnosis: Diagnosis) {
    this.known = severitiesOf(diagnosis.problems);
    this.uncover(diagnosis, [], () => true);
  }

  /** Goes on from where the last run ended, and gives all that is known by then. */
  async run({
    signal,
    onProgress,
    most = SWEEP_BUDGET,
    seconds = Number.isFinite(most) ? SWEEP_SECONDS : Infinity,
  }: SweepOptions = {}): Promise<Sweep> {
    const limit = this.planned + most;
    const deadline = performance.now() + seconds * 1000;
    while (this.planned < limit && !signal?.aborted) {
      const next = this.queue.shift();
      if (!next) break;
      await this.attempt(next);
      this.budget = Number.isFinite(limit) ? limit : this.planned;
      onProgress?.(this.planned, Math.min(limit, this.planned + this.queue.length), this.soFar());
      if (this.planned < limit && this.queue.length > 0 && performance.now() >= deadline)
        return this.soFar({ outOfTime: seconds });
      if (signal) await new Promise((resolve) => setTimeout(resolve));
    }
    return this.soFar();
  }

  private get planned(): number {
    return this.tried.length + this.leftOut.length;
  }

  private soFar(ending?: Pick<Exploration, "outOfTime">): Sweep {
    return {
      exploration: {
        tried: [...this.tried],
        ...(this.leftOut.length > 0 && { leftOut: [...this.leftOut] }),
        untried: this.queue.map(({ flipped }) => flipped.path),
        budget: Math.max(SWEEP_BUDGET, this.budget),
        ...ending,
      },
      findings: [...this.found.values()],
    };
  }

  private uncover(
    { trace, problems }: Examination,
    enclosing: string[],
    isTouched: (chart: string) => boolean,
  ): void {
    const inherited = severitiesOf(problems);
    for (const [flipped, rank] of rankedSwitches(trace, isTouched)) {
      const set = flip(flipped);
      if (!set || this.seen.has(flipped.path)) continue;
      this.seen.add(flipped.path);
      this.queue.push({ set: [...enclosing, set], flipped, rank: rank + enclosing.length / 2, inherited });
    }
    this.queue.sort((a, b) => a.rank - b.rank);
  }

  private idOf(problem: Problem): string {
    const id = problemId(problem);
    return this.known.has(id) ? `${id} as ${problem.severity}` : id;
  }

  private async attempt({ set, flipped, inherited }: Attempt): Promise<void> {
    const { scenario, deployment, prepare } = this.diagnosis;
    let result: Examination;
    try {
      result = await examine(withLast(scenario, withSets(deployment, set)), prepare);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.leftOut.push({ path: flipped.path, reason: error.message });
      return;
    }
    const isFresh = (problem: Problem): boolean => isNews(problem, this.known) && isNews(problem, inherited);
    const reason = whyNoSwitch(result.problems.filter(isFresh), flipped);
    if (reason) {
      this.leftOut.push({ path: flipped.path, reason });
      return;
    }
    const fresh = worthReporting(result).filter(isFresh);
    const first = fresh.filter((problem) => !this.found.has(this.idOf(problem)));
    for (const problem of first) {
      const id = this.idOf(problem);
      this.found.set(id, { ...writeFinding(result.trace, problem, new Map()), id, when: set });
    }
    const told = new Set(first.map(problemId));
    const untold = result.problems.filter(
      (problem) => problem.severity !== "note" && isFresh(problem) && !told.has(problemId(problem)),
    );
    this.tried.push({
      set,
      testedAt: flipped.testedAt,
      verdict: outcomeOf(result.trace, result.problems).verdict,
      findingIds: fresh.map((problem) => this.idOf(problem)),
      ...(untold.length > 0 && { headline: outcomeOf(result.trace, untold).headline }),
    });
    this.uncover(result, set, touchedBy(set, this.diagnosis.trace, result.trace));
  }
}

export function explore(diagnosis: Diagnosis, options?: SweepOptions): Promise<Sweep> {
  return new Sweeper(diagnosis).run(options);
}
