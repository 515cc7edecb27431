/** The stages of an operation, in the order that Helm runs them. */
export const PHASES = ["crds", "render", "check", "pre-hooks", "release", "prune", "post-hooks"] as const;
export type Phase = (typeof PHASES)[number];

export type Action = "apply" | "delete" | "check" | "skip";

/** How an object reaches the cluster. `crd-install` is Helm 2's hook. */
export type Delivery = "crds" | "template" | "hook" | "crd-install";
