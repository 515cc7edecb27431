import type { PartNeed } from "../../rollout/types.ts";
import type { Part } from "../../stack/types.ts";
import { listed, named } from "../evidence/phrases.ts";

/** `the kind Widget`, to follow "needs". */
export function needed({ kind, subjects, supplies }: PartNeed): string {
  if (kind === "object") return named(supplies).names;
  const names =
    kind === "webhook"
      ? supplies.map(({ ref }) => ref.name)
      : subjects.map(({ ref }) => (kind === "namespace" ? ref.namespace : ref.kind));
  return `the ${kind === "capability" ? "kind" : kind}${new Set(names).size > 1 ? "s" : ""} ${listed(names)}`;
}

export function toolOf({ options }: Part): string {
  if (options.kind === "helmfile") return "helmfile";
  if (options.kind === "manifests") return "kubectl";
  return options.kind === "application" ? "Argo CD" : "Flux";
}
