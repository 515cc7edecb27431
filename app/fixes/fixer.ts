import type { ChartSource } from "../archive/types.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { Flags, Operation } from "../deployment/flags.ts";
import type { ChartObject } from "../deployment/objects.ts";
import type { Problem } from "../rules/rule.ts";
import type { Command } from "../sequence/command.ts";
import type { Trace } from "../trace/trace.ts";
import type { ChartEditor } from "./text/chart-editor.ts";

/** A deployment, its trace, and what is wrong with it. */
export interface Situation {
  deployment: Deployment;
  trace: Trace;
  problems: Problem[];
}

/** What a fix would change. It is only a claim until it has been tried. */
export interface Proposal {
  title: string;
  cost: string;
  /** Edits the chart. It may throw `NotEditable`, which withdraws the proposal. */
  edit?(editor: ChartEditor): void;
  flags?: Flags;
  /** Assignments for `--set`. */
  set?: string[];
  operation?: Operation;
  /** For a rollback. */
  revision?: number;
  /** To run before the deployment; a function is given the edited chart. */
  before?: Command[] | ((chart: ChartSource) => Command[]);
  after?: Command[];
  /** Objects that it means to leave out. Any other that goes missing fails the trial. */
  omits?: ChartObject[];
  /** Ranks it after the others, as one that waits for pods or takes from another owner. */
  lastResort?: boolean;
}

export interface Fixer {
  id: string;
  /** Ways to make this one fix. They are tried in turn, and the first that passes is offered. */
  propose(problem: Problem, situation: Situation): Iterable<Proposal> | AsyncIterable<Proposal>;
}
