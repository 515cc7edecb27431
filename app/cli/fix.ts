import { quote } from "shlex";
import { diagnoseRepair, fixAll, repairFiles, startRepair, type AppliedFix } from "../repair/repair.ts";
import { InputError } from "../errors/input.ts";
import { oneLine } from "../text/printable.ts";
import type { Finding } from "../report/types.ts";
import { shortList } from "../report/wording.ts";
import type { Arguments } from "./arguments.ts";
import { checkOutFolder, writeFolder } from "./out-folder.ts";
import { readScenario } from "./scenario.ts";
import { painter, terminalWidth } from "./terminal.ts";
import { findingLines, type TextOptions } from "./text-finding.ts";
import { beside, wrap } from "./text-layout.ts";
import { headlineLines } from "./text-report.ts";

export async function run(args: Arguments): Promise<number> {
  const out = args.last("out");
  if (!out) throw new InputError("fix needs a folder to write to: --out DIR");
  checkOutFolder(out, [...args.operands, ...args.all("upgrade-from"), ...args.all("compare")]);
  const repair = await fixAll(startRepair(await readScenario(args)));
  const { report } = await diagnoseRepair(repair);
  const files = await repairFiles(repair);
  writeFolder(out, files);

  const options = { paint: painter(), width: terminalWidth() };
  const remaining = report.findings.filter(({ severity }) => severity !== "note");
  const blocks = [
    ...appliedBlocks(repair.applied, remaining, options),
    ...(remaining.length ? [[options.paint("bold", "Not fixed")]] : []),
    ...remaining.map((finding) => findingLines(finding, options)),
    headlineLines(report.outcome, options),
    [
      ...wrap(
        `Wrote ${shortList([...files.keys()]).join(", ")} to ${out}. Read apply.sh, then run:`,
        options.width,
      ),
      `  cd ${oneLine(quote(out))} && ./apply.sh`,
    ],
  ];
  process.stdout.write(`${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`);
  return report.outcome.succeeds && !remaining.some(({ severity }) => severity === "error") ? 0 : 1;
}

function appliedBlocks(
  applied: AppliedFix[],
  remaining: Finding[],
  { paint, width }: TextOptions,
): string[][] {
  if (applied.length === 0) return remaining.length ? [] : [["Nothing needs fixing."]];
  return applied.map(({ rule, title, cost }) => [
    `${paint("green", "✔ fixed")} ${paint("bold", rule)}`,
    ...beside("  ", 2, [
      ...wrap(title, width - 2),
      ...wrap(cost, width - 2).map((line) => paint("dim", line)),
    ]),
  ]);
}
