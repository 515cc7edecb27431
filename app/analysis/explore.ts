import type { Switch } from "../helm/types.ts";
import { InputError } from "../input/errors.ts";
import { flip, withSets } from "../plan/switches.ts";
import { bySeverity } from "../report/severity.ts";
import type { Exploration, Finding, Severity } from "../report/types.ts";
import { problemId } from "../rules/all.ts";
import type { Problem } from "../rules/rule.ts";
import { examine, type Diagnosis, type Examination } from "./diagnose.ts";
import { worthReporting } from "./explore-noise.ts";
import { rankedSwitches } from "./explore-order.ts";
import { writeFinding } from "./reporting/findings.ts";
import { outcomeOf } from "./reporting/outcome.ts";

/** The most scenarios that one sweep plans. A count, not a time, so that a chart always gives one result. */
export const SWEEP_BUDGET = 200;

export interface Sweep {
  exploration: Exploration;
  findings: Finding[];
}

export interface SweepOptions {
  /** Stops the sweep, which then gives what it has. */
  signal?: AbortSignal;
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

async function attempt(
  { charts, scenario, prepare }: Diagnosis,
  set: string[],
): Promise<Examination | undefined> {
  try {
    return await examine(charts, withSets(scenario, set), prepare);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Flips each switch that the chart really tests, then each that this uncovers, and gathers the new findings. */
export async function explore(
  diagnosis: Diagnosis,
  { signal, onProgress }: SweepOptions = {},
): Promise<Sweep> {
  const queue: Attempt[] = [];
  const seen = new Set<string>();
  const uncover = ({ trace, problems }: Examination, enclosing: string[]): void => {
    const inherited = severitiesOf(problems);
    for (const [flipped, rank] of rankedSwitches(trace)) {
      const set = flip(flipped);
      if (!set || seen.has(flipped.path)) continue;
      seen.add(flipped.path);
      queue.push({ set: [...enclosing, set], flipped, rank: rank + enclosing.length / 2, inherited });
    }
    queue.sort((a, b) => a.rank - b.rank);
  };
  const known = severitiesOf(diagnosis.problems);
  const idOf = (problem: Problem): string =>
    known.has(problemId(problem)) ? `${problemId(problem)} as ${problem.severity}` : problemId(problem);
  const found = new Map<string, Finding>();
  const tried: Exploration["tried"] = [];
  const unplanned: string[] = [];
  const soFar = (): Sweep => ({
    exploration: {
      tried: [...tried],
      untried: [...unplanned, ...queue.map(({ flipped }) => flipped.path)],
      budget: SWEEP_BUDGET,
    },
    findings: [...found.values()],
  });

  uncover(diagnosis, []);
  while (tried.length + unplanned.length < SWEEP_BUDGET && !signal?.aborted) {
    const next = queue.shift();
    if (!next) break;
    const result = await attempt(diagnosis, next.set);
    if (result) {
      const fresh = worthReporting(result, next.flipped).filter(
        (problem) => isNews(problem, known) && (next.set.length === 1 || isNews(problem, next.inherited)),
      );
      for (const problem of fresh.filter((each) => !found.has(idOf(each)))) {
        const id = idOf(problem);
        found.set(id, { ...writeFinding(result.trace, problem, new Map()), id, when: next.set });
      }
      const { verdict } = outcomeOf(result.trace, result.problems);
      tried.push({
        set: next.set,
        testedAt: next.flipped.testedAt,
        verdict,
        findingIds: fresh.map(idOf),
      });
      uncover(result, next.set);
    } else {
      unplanned.push(next.flipped.path);
    }
    onProgress?.(tried.length, Math.min(SWEEP_BUDGET, tried.length + queue.length), soFar());
    if (signal) await new Promise((resolve) => setTimeout(resolve));
  }
  return soFar();
}
