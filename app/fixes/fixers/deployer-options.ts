import type { Flags } from "../../deployment/flags.ts";
import type { Document } from "../../helm/types.ts";
import type { Fixer, Situation } from "../fixer.ts";

/** The deployer's own means against a rule's problems, less those that are in force already. */
export function optionFixers(rule: string, { trace, deployment }: Situation): Fixer[] {
  const hooks = new Set<Document>(trace.rendering?.hooks);
  const changes = (flags: Flags): boolean =>
    (Object.keys(flags) as (keyof Flags)[]).some(
      (key) => (flags[key] || false) !== (deployment.flags[key] || false),
    );
  return (trace.deployer.options ?? [])
    .filter(({ rules, flags }) => rules.includes(rule) && changes(flags))
    .map(({ id, title, cost, flags, lastResort, omitsHooks }) => {
      const omits = trace.objects.filter(({ document }) => omitsHooks && hooks.has(document));
      return { id, propose: () => [{ title, cost, flags, lastResort, omits }] };
    });
}
