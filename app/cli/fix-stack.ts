import path from "node:path";
import { quote } from "shlex";
import { diagnoseStack } from "../analysis/stack.ts";
import { fixStack } from "../repair/stack.ts";
import { toBytes } from "../text/encoding.ts";
import type { Arguments } from "./arguments.ts";
import { printFixes } from "./fix-text.ts";
import { writeFolder } from "./out-folder.ts";
import { readStackScenario } from "./stack.ts";

const PATCH = "fix.patch";

export async function runOnStack(location: string, out: string, args: Arguments): Promise<number> {
  const scenario = await readStackScenario(location, args);
  const { applied, diagnosis, patch } = await fixStack(await diagnoseStack(scenario));
  if (!patch) return printFixes(applied, diagnosis.report, { sentence: "There is no patch to write." });
  writeFolder(out, new Map([[PATCH, toBytes(patch)]]));
  const { root } = scenario.checkout;
  const [way, file] = [path.relative(".", root), quote(path.resolve(out, PATCH))];
  return printFixes(applied, diagnosis.report, {
    sentence: `Wrote ${PATCH} to ${out}. Read it, then run:`,
    command: way ? `cd ${quote(way)} && git apply ${file}` : `git apply ${file}`,
  });
}
