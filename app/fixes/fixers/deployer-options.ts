import type { Flags } from "../../deployment/flags.ts";
import type { Document } from "../../helm/types.ts";
import type { Fixer, Situation } from "../fixer.ts";
import { ChartEditor } from "../text/chart-editor.ts";
import { set } from "../text/edit.ts";

/** The deployer's own means against a rule's problems, less those that are in force already. */
export function optionFixers(rule: string, { trace, deployment }: Situation): Fixer[] {
  const hooks = new Set<Document>(trace.rendering?.hooks);
  const changes = (flags: Flags): boolean =>
    (Object.keys(flags) as (keyof Flags)[]).some(
      (key) => (flags[key] || false) !== (deployment.flags[key] || false),
    );
  return (trace.deployer.options ?? [])
    .filter(({ rules, flags, annotations }) => rules.includes(rule) && (annotations || changes(flags)))
    .map(({ id, title, cost, flags, annotations, lastResort, omitsHooks }) => ({
      id,
      *propose(problem) {
        const omits = trace.objects.filter(({ document }) => omitsHooks && hooks.has(document));
        const annotated = annotations?.(problem);
        if (annotated?.length === 0) return;
        const edit = (editor: ChartEditor): void => {
          for (const [subject, entries] of annotated ?? [])
            editor.editObject(
              subject,
              Object.entries(entries).map(([key, value]) => set(["metadata", "annotations", key], value)),
            );
        };
        yield { title, cost, flags, lastResort, omits, ...(annotated && { edit }) };
      },
    }));
}
