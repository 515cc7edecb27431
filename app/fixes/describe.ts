import type { Fix } from "../report/types.ts";
import type { Problem } from "../rules/rule.ts";
import { scriptLines } from "./commands/shell.ts";
import type { Procedure } from "./commands/procedure.ts";
import type { Situation } from "./fixer.ts";
import { Bundle } from "./output/attachments.ts";
import { readableDiff } from "./output/diff.ts";
import { findRemedies, fixGroups, type Remedy } from "./remedies.ts";

export async function describeFixes(
  problems: Problem[],
  situation: Situation,
  signal?: AbortSignal,
): Promise<Map<string, Fix[]>> {
  const fixes = new Map<string, Fix[]>();
  for (const group of fixGroups(problems)) {
    for (const remedy of await findRemedies(group, situation, signal)) {
      const fix = describe(remedy, situation);
      for (const id of remedy.clears) fixes.set(id, [...(fixes.get(id) ?? []), fix]);
    }
  }
  return fixes;
}

function describe({ id, title, changes, cost, doubt, trial }: Remedy, situation: Situation): Fix {
  const { diff, commands } = spellOut(trial.procedure, situation);
  return { id, title, changes, cost, tried: !doubt, ...(doubt && { doubt }), diff, commands };
}

/** A fix travels in shared links, so its commands do not spell out the user's values. */
export function spellOut(
  procedure: Procedure,
  { trace, deployment }: Situation,
): Pick<Fix, "diff" | "commands"> {
  const bundle = new Bundle(
    procedure.deployment.source,
    deployment.helm,
    new Set([...deployment.values, ...deployment.earlier.values]),
  );
  const commands = scriptLines(procedure, bundle);
  const attached = [...bundle.texts.keys()].join(" and ");
  return {
    diff:
      procedure.deployment.source === trace.source
        ? ""
        : readableDiff(trace.source.files, procedure.deployment.source.files),
    commands: attached ? [`# Stowage writes ${attached} beside apply.sh.`, ...commands] : commands,
  };
}
