// The second thread of a long run.
import { parentPort, workerData } from "node:worker_threads";
import { Arguments } from "../arguments.ts";
import { performOrReport } from "./perform.ts";
import { claimed, type Queue } from "./queue.ts";

async function work({ checks, options, next }: Queue): Promise<void> {
  const run = new Arguments({ positionals: [], flags: [] });
  for (const [index, { operands, flags, earlierFlags, ...check }] of claimed(checks, next)) {
    const args = run.with(operands, flags);
    args.earlier = earlierFlags && run.with([], earlierFlags);
    parentPort?.postMessage([index, await performOrReport({ ...check, args }, options)]);
  }
}

void work(workerData).then(() => process.exit());
