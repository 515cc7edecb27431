import { groupBy } from "../../collections/group-by.ts";
import type { Report } from "../../report/types.ts";
import { isBar } from "../layout/stacks.ts";
import { overviewOf } from "../overview/overview.ts";
import { stackGraph } from "../stack/stack-graph.ts";
import type { GroupCard } from "../types.ts";

const STYLES = [
  "classDef error stroke:#d1242f,stroke-width:2px",
  "classDef warning stroke:#bf8700,stroke-width:2px",
  "classDef unreached stroke-dasharray:4 3,opacity:0.7",
];

/** The overview's columns, cards and edges. Mermaid has no lanes, so a subchart's cards name it. */
export function toMermaid(report: Report): string {
  const { columns, lanes, cards, edges } = report.stack
    ? stackGraph(report, report.stack)
    : overviewOf(report);
  const names = new Map(cards.map(({ id }, index) => [id, `n${index}`]));
  const subcharts = new Map(
    lanes.filter(({ depth }) => depth > 0).map(({ id, title }) => [id, `from ${title}`]),
  );
  const byColumn = groupBy(cards, (card) => card.column);

  function cardLine({ id, lane, title, lines, marks, trouble, status }: GroupCard): string {
    const style = trouble ?? ((status === "unreached" || status === "unchecked") && "unreached");
    const marked = marks.length > 0 ? `${title} (${marks.map(({ text }) => text).join(", ")})` : title;
    return `  ${names.get(id)}[${label(marked, ...lines, subcharts.get(lane) ?? "")}]${style ? `:::${style}` : ""}`;
  }

  const lines = [
    ...columns.flatMap((column, index) => {
      const own = isBar(column) ? undefined : byColumn.get(column.id);
      if (!own)
        return `s${index}{{${label(column.label, column.note)}}}${column.status === "failed" ? ":::error" : ""}`;
      return [
        `subgraph s${index}[${label([column.label, column.note].filter(Boolean).join(": "))}]`,
        ...own.map(cardLine),
        "end",
      ];
    }),
    columns.map((_, index) => `s${index}`).join(" ==> "),
    ...edges.map(
      (edge) =>
        `${names.get(edge.from)} ${edge.broken ? "-.->" : "-->"}|${label(edge.label)}| ${names.get(edge.to)}`,
    ),
    ...STYLES,
  ];
  return ["flowchart LR", ...lines.map((line) => `  ${line}`)].join("\n");
}

/** Anything that Mermaid could take for syntax or markup becomes a character code. */
function label(...lines: string[]): string {
  const escaped = lines.filter(Boolean).map((line) => {
    const short = line.length > 44 ? `${line.slice(0, 43)}…` : line;
    return short
      .replaceAll("\u00a0", " ")
      .replace(/[^\p{L}\p{N} .,/()×…-]/gu, (char) => `#${char.codePointAt(0)};`);
  });
  return `"${escaped.join("<br>") || " "}"`;
}
