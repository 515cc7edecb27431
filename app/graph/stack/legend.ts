import type { StackSummary } from "../../report/types.ts";
import type { Edge, Layout } from "../types.ts";

type Look = Omit<Edge, "from" | "to">;

/** One edge of each sort that the picture has, labelled with its meaning. */
export function legendOf({ edges }: Layout, { tool }: StackSummary): Look[] {
  const all: Look[] = [
    { broken: false, sort: "crd", label: "supplies CRDs" },
    { broken: false, sort: "operator", label: "meets another need" },
    { broken: true, label: tool === "charts" ? "no order works" : "needed, but not ordered" },
    { broken: false, faint: true, label: "only goes first" },
  ];
  return all.filter(({ broken, sort }) =>
    edges.some((edge) => edge.broken === broken && (broken || edge.sort === sort)),
  );
}
