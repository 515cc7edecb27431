import type { Cluster } from "../cluster/cluster.ts";
import { deploy } from "../deployer/all.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { Trace } from "../trace/trace.ts";
import type { CommandError, Command } from "./command.ts";

export interface SequenceResult {
  /** As it would be had every command passed. */
  cluster: Cluster;
  /** Of the deployments among the commands. */
  traces: Trace[];
  errors: (CommandError & { command: Command })[];
}

/** Acts commands out in turn on a copy of a cluster, and carries on past a failure. */
export async function runSequence(start: Cluster, commands: Command[]): Promise<SequenceResult> {
  const result: SequenceResult = { cluster: start, traces: [], errors: [] };
  for (const command of commands) {
    if (command.run === "deploy") {
      const trace = await deploy(result.cluster, command.deployment);
      result.cluster = trace.intended;
      result.traces.push(trace);
      if (trace.failures.length > 0) result.errors.push({ command, message: trace.message });
    } else {
      const { kubectl } = await import("./kubectl.ts");
      result.cluster = { ...result.cluster, server: result.cluster.server.clone() };
      for (const error of await kubectl(result.cluster.server, command))
        result.errors.push({ ...error, command });
    }
  }
  return result;
}

export function deploying(deployment: Deployment): Command {
  return { run: "deploy", deployment };
}
