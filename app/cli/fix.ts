import { quote } from "shlex";
import { InputError } from "../errors/input.ts";
import { diagnoseRepair, fixAll, repairFiles, startRepair } from "../repair/repair.ts";
import { shortList } from "../report/wording.ts";
import type { Arguments } from "./arguments.ts";
import { printFixes } from "./fix-text.ts";
import { configured } from "./checks/configured.ts";
import { checkOutFolder, writeFolder } from "./out-folder.ts";
import { readScenario } from "./scenario.ts";

export async function run(given: Arguments): Promise<number> {
  const { args } = await configured(given);
  const out = args.last("out");
  if (!out) throw new InputError("fix needs a folder to write to: --out DIR");
  checkOutFolder(out, [...args.operands, ...args.all("upgrade-from"), ...args.all("compare")]);
  const stack = args.last("stack");
  if (stack !== undefined) return (await import("./fix-stack.ts")).runOnStack(stack, out, args);
  const repair = await fixAll(startRepair(await readScenario(args)));
  const { report } = await diagnoseRepair(repair);
  const files = await repairFiles(repair);
  writeFolder(out, files);
  const wrote = `Wrote ${shortList([...files.keys()]).join(", ")} to ${out}.`;
  if (!report.outcome.succeeds)
    return printFixes(repair.applied, report, {
      sentence: `${wrote} Mend what is left before you run apply.sh.`,
    });
  return printFixes(repair.applied, report, {
    sentence: `${wrote} Read apply.sh, then run:`,
    command: `cd ${quote(out)} && ./apply.sh`,
  });
}
