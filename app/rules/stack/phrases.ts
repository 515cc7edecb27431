import type { PartNeed } from "../../rollout/types.ts";
import type { Part } from "../../stack/types.ts";
import { listed, named } from "../evidence/phrases.ts";

/** `the kind Widget`, to follow "needs". */
export function needed({ kind, subjects, supplies }: PartNeed): string {
  const some = (noun: string, names: string[]): string =>
    `the ${noun}${new Set(names).size > 1 ? "s" : ""} ${listed(names)}`;
  if (kind === "namespace")
    return some(
      "namespace",
      subjects.map(({ ref }) => ref.namespace),
    );
  if (kind === "webhook")
    return some(
      "webhook",
      supplies.map(({ ref }) => ref.name),
    );
  return kind === "object"
    ? named(supplies).names
    : some(
        "kind",
        subjects.map(({ ref }) => ref.kind),
      );
}

export function toolOf({ options }: Part): string {
  if (options.kind === "helmfile") return "helmfile";
  if (options.kind === "manifests") return "kubectl";
  return options.kind === "application" ? "Argo CD" : "Flux";
}
