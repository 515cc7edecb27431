import type { Deployment } from "../../deployment/deployment.ts";
import type { Command } from "../../sequence/command.ts";

/** A deployment, and the commands around it. */
export interface Procedure {
  before: Command[];

  deployment: Deployment;
  after: Command[];
}

export function commandsOf({ before, deployment, after }: Procedure): Command[] {
  return [...before, { run: "deploy", deployment }, ...after];
}

/** A procedure, changed by another that starts where its commands before the deployment end. */
export function joined(first: Procedure, second: Procedure): Procedure {
  return { ...second, before: [...first.before, ...second.before], after: [...second.after, ...first.after] };
}
