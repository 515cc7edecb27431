import { compareStrings } from "../../gotemplate/bytes.ts";
import type { Hook, Rendering } from "../types.ts";
import type { HelmTraits } from "../versions.ts";
import type { HeadedDocument } from "./documents.ts";

const EVENTS = ["install", "delete", "upgrade", "rollback"].flatMap((step) => [
  `pre-${step}`,
  `post-${step}`,
]);

/** Sets hooks aside and sorts by kind. Documents of one kind stay in the order given. */
export function sortDocuments(
  documents: HeadedDocument[],
  traits: HelmTraits,
): Pick<Rendering, "manifest" | "hooks" | "dropped"> {
  const ranks = new Map(traits.kindOrder.map((kind, rank) => [kind, rank]));
  const rankOf = ({ head }: HeadedDocument): number => ranks.get(head.kind) ?? ranks.size;
  const sorted = documents.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || compareStrings(a.head.kind, b.head.kind),
  );
  const known = new Set([...EVENTS, ...traits.templates.otherHooks]);
  const isHook = ({ head }: HeadedDocument): boolean => head.annotations.has("helm.sh/hook");
  const hooks = sorted.filter(isHook).map((hook) => hookOf(hook, known));
  const runs = (hook: Hook): boolean => hook.events.every((event) => known.has(event));
  return {
    manifest: sorted.filter((entry) => !isHook(entry)).map(({ document }) => document),
    hooks: hooks.filter(runs),
    dropped: hooks.filter((hook) => !runs(hook)),
  };
}

function hookOf({ document, head: { annotations } }: HeadedDocument, known: ReadonlySet<string>): Hook {
  const listed = (key: string): string[] =>
    annotations
      .get(key)
      ?.split(",")
      .map((item) => item.trim().toLowerCase()) ?? [];
  const weight = annotations.get("helm.sh/hook-weight") ?? "";
  return Object.assign(document, {
    events: listed("helm.sh/hook").map((event) =>
      event === "test-success" && known.has("test") ? "test" : event,
    ),
    weight: /^[+-]?\d+$/.test(weight) ? Number(weight) : 0,
    deletePolicies: listed("helm.sh/hook-delete-policy"),
  });
}
