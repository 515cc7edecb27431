import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { checkTitle } from "../report/checks.ts";
import type { Arguments } from "./arguments.ts";
import { type Options, readOptions } from "./checks/options.ts";
import { formatted } from "./checks/output.ts";
import { perform, type Performed } from "./checks/perform.ts";
import { plan } from "./checks/plan.ts";
import { unmatchedEntries } from "./checks/unmatched.ts";
import { attempt } from "./disk.ts";
import type { Prediction } from "./prediction.ts";
import { declarationOf, readOperation } from "./scenario.ts";
import { painter, tell, terminalWidth } from "./terminal.ts";

export async function run(args: Arguments): Promise<number> {
  const options = await readOptions(args);
  let scratch: string | undefined;
  try {
    const planned = await plan(args, () => (scratch = mkdtempSync(path.join(tmpdir(), "stowage-"))));
    // A wrong flag is one error, and not one for each chart.
    if (!planned.isSingle) readOperation(args, await declarationOf(args));
    // A document that people read has the table of deployers. The text gets it last, so that the verdict does not wait.
    const allDeployers =
      options.allDeployers ||
      options.format === "markdown" ||
      options.files.some(({ format }) => format === "markdown" || format === "text");
    let only: Prediction | undefined;
    const performed = planned.isSingle
      ? await Promise.all(
          planned.checks.map((check) =>
            perform(check, { ...options, allDeployers }, (prediction) => (only = prediction)),
          ),
        )
      : await (await import("./checks/perform-all.ts")).performAll(planned.checks, options);
    const unmatched = unmatchedEntries(planned, performed);
    const finished = { ...planned, performed, unmatched, category: args.last("category") };
    process.stdout.write(await formatted(options.format, finished, painter()));
    if (only && options.format === "text" && !allDeployers) await printDeployers(only);
    for (const { format, file } of options.files) {
      const text = await formatted(format, finished, (_, plain) => plain);
      attempt(`write ${file}`, () => writeFileSync(file, text));
    }
    // The text of a run has these in its summary.
    if (planned.isSingle || options.format !== "text") {
      for (const { result } of performed)
        if ("error" in result) tell(`${checkTitle(result.check)}: ${result.error}`);
      for (const remark of unmatched) tell(remark);
    }
    return exitStatus(performed, unmatched, options);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

async function printDeployers({ report, diagnosis }: Prediction): Promise<void> {
  if ("rollout" in diagnosis) return;
  const [{ deployerVerdicts }, { deployerText }] = await Promise.all([
    import("../analysis/other-deployers.ts"),
    import("./text-report.ts"),
  ]);
  const deployers = await deployerVerdicts(diagnosis);
  process.stdout.write(deployerText({ ...report, deployers }, { paint: painter(), width: terminalWidth() }));
}

function exitStatus(performed: Performed[], unmatched: string[], { failOn }: Options): number {
  const statuses = new Set(performed.map(({ result }) => result.status));
  if (statuses.has("unreadable")) return 2;
  const isWarned = statuses.has("skipped") || unmatched.length > 0;
  return statuses.has("failed") || (failOn === "warning" && isWarned) ? 1 : 0;
}
