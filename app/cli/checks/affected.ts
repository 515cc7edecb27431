// Which checks a change of files bears on.
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../errors/input.ts";
import { applyFlags } from "../../flags/words.ts";
import { DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { listAt, textAt } from "../../json/value.ts";
import type { Arguments } from "../arguments.ts";
import { isWithin } from "../checkout.ts";
import { attempt, namesIn } from "../disk.ts";
import { chartFile } from "./charts-below.ts";
import type { Check } from "./check.ts";
import { absolute } from "./paths.ts";

/** Those that `file://` names, whether they are still there or not, and those that `--charts` may supply. */
function dependenciesOf(chart: string, given: string[]): string[] {
  return ["Chart.yaml", "requirements.yaml"]
    .flatMap((name) => listAt(chartFile(chart, name), "dependencies"))
    .flatMap((dependency) => {
      const local = /^file:\/\/(.*)/s.exec(textAt(dependency, "repository"))?.[1];
      if (local !== undefined) return [path.resolve(chart, local)];
      const name = textAt(dependency, "name");
      return given.flatMap((folder) =>
        namesIn(folder)
          .filter((file) => file === name || (file.startsWith(`${name}-`) && file.endsWith(".tgz")))
          .map((file) => path.join(folder, file)),
      );
    });
}

function linksIn(folder: string): string[] {
  return attempt(`read ${folder}`, () => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isSymbolicLink())
    .map((entry) => path.join(entry.parentPath, entry.name));
}

/** A stack may name any file of its repository, and only following it to the end tells which. */
async function filesOfStack(location: string, args: Arguments): Promise<string[]> {
  const [{ readStackScenario }, { diagnoseStack }] = await Promise.all([
    import("../stack.ts"),
    import("../../analysis/stack.ts"),
  ]);
  try {
    const scenario = await readStackScenario(location, args);
    await diagnoseStack(scenario);
    return [...scenario.checkout.filesRead, ...args.all("charts")];
  } catch (error) {
    // Its check will say what is wrong.
    if (error instanceof InputError) return [path.parse(absolute(location)).root];
    throw error;
  }
}

/** The files and folders that a check reads, besides a stack's own, with all that these depend on or link to. */
function inputsOf({ args, config }: Check): string[] {
  const named = [...args.operands, ...args.all("prerequisite"), ...(config ? [config.file] : [])];
  applyFlags(DEFAULT_SETTINGS, args.flags, (file) => void named.push(file));
  const inputs = new Set(named.map(absolute));
  for (const input of inputs) {
    if (!existsSync(input) || !statSync(input).isDirectory()) continue;
    const reached = args.once(["reached", input], () => [
      ...dependenciesOf(input, args.all("charts")),
      ...linksIn(input),
    ]);
    for (const next of reached) inputs.add(absolute(next));
  }
  return [...inputs];
}

/** `changed` are absolute. */
export async function affected(checks: Check[], changed: string[]): Promise<Check[]> {
  // A submodule changes as a whole.
  const isChanged = (input: string): boolean =>
    changed.some((file) => isWithin(input, file) || isWithin(file, input));
  const isAffected = async (check: Check): Promise<boolean> => {
    const stack = check.args.last("stack");
    if (inputsOf(check).some(isChanged)) return true;
    if (stack === undefined || changed.length === 0) return false;
    // A file that is gone is no longer read, and may have held a release.
    if (!changed.every(existsSync)) return true;
    return (await filesOfStack(stack, check.args)).map(absolute).some(isChanged);
  };
  const kept: Check[] = [];
  for (const check of checks) if (await isAffected(check)) kept.push(check);
  return kept;
}
