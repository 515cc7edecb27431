// Many checks, on two threads where there are the cores. More would pass a gigabyte on large charts.
import { availableParallelism } from "node:os";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { applyFlags } from "../../flags/words.ts";
import { checkTitle } from "../../report/checks.ts";
import type { Check } from "./check.ts";
import type { Options } from "./options.ts";
import { isFile } from "./paths.ts";
import { type Performed, performOrReport } from "./perform.ts";
import { showProgress } from "./progress.ts";
import { claimed, type Queue } from "./queue.ts";

/** A second thread must compile all code again, which fewer checks do not pay for. */
const FEWEST_TO_SHARE = 12;

/** Twice the usual room for new objects, so that more of a check's are garbage before they must be moved. */
const HELPER_HEAP = { maxYoungGenerationSizeMb: 96 };

/** Standard input and pipes can be read only once, and this thread has done so. */
function readsOnlyFiles({ args }: Check): boolean {
  const named: string[] = [];
  applyFlags(DEFAULT_SETTINGS, args.flags, (file) => void named.push(file));
  return named.every(isFile);
}

export async function performAll(checks: Check[], options: Options): Promise<Performed[]> {
  const performed = new Map<number, Performed>();
  const next = new Int32Array(new SharedArrayBuffer(4));
  const isShared =
    checks.length >= FEWEST_TO_SHARE && availableParallelism() > 1 && checks.every(readsOnlyFiles);
  const helping = isShared && help(checks, options, next, performed);
  for (const [index, check] of claimed(checks, next)) {
    showProgress(`${index + 1} of ${checks.length}: ${checkTitle(check.name)}`);
    performed.set(index, await performOrReport(check, options));
  }
  await helping;
  const inOrder: Performed[] = [];
  // A thread that runs out of memory takes its check with it.
  for (const [index, check] of checks.entries())
    inOrder.push(performed.get(index) ?? (await performOrReport(check, options)));
  showProgress("");
  return inOrder;
}

/** Settles once the second thread has ended. */
function help(
  checks: Check[],
  options: Options,
  next: Int32Array,
  performed: Map<number, Performed>,
): Promise<unknown> {
  const workerData: Queue = {
    checks: checks.map(({ args: { operands, flags, earlier }, ...check }) => ({
      ...check,
      operands,
      flags,
      earlierFlags: earlier?.flags,
    })),
    options,
    next,
  };
  const worker = new Worker(path.join(__dirname, "..", "checker.js"), {
    workerData,
    resourceLimits: HELPER_HEAP,
  });
  worker.on("message", ([index, done]: [number, Performed]) => performed.set(index, done));
  worker.on("error", (error) => process.env.STOWAGE_DEBUG && console.error(error));
  return new Promise((resolve) => worker.once("exit", resolve));
}
