import type { Fix } from "../report/types.ts";
import type { Problem } from "../rules/rule.ts";
import type { Situation } from "./fixer.ts";

export function wantsFixing({ severity, fixable = false }: Problem): boolean {
  return severity !== "note" || fixable;
}

/** The fixes for each problem, by its id, best first. A healthy chart loads none of the code for them. */
export async function offerFixes(situation: Situation, signal?: AbortSignal): Promise<Map<string, Fix[]>> {
  const problems = situation.problems.filter(wantsFixing);
  if (problems.length === 0) return new Map();
  return (await import("./describe.ts")).describeFixes(problems, situation, signal);
}
