import { groupBy } from "../../input/group-by.ts";
import type { Column, LayoutEdge, LayoutNode } from "../layout-types.ts";
import { layoutReport } from "../layout.ts";
import type { Report } from "../types.ts";

/** Beyond this a flowchart swamps a comment. */
const MOST_NODES_IN_STEP = 5;

const STYLES = [
  "classDef error stroke:#d1242f,stroke-width:2px",
  "classDef warning stroke:#bf8700,stroke-width:2px",
  "classDef unreached stroke-dasharray:4 3,opacity:0.7",
];

/** Helm's steps from left to right, with the nodes that matter most and what they need. */
export function toMermaid(report: Report): string {
  const layout = layoutReport(report);
  const cards = layout.nodes.filter(({ type }) => type !== "gate" && type !== "empty");
  const linked = new Set(layout.edges.flatMap(({ from, to }) => [from, to]));
  const weight = (node: LayoutNode): number =>
    8 * Number(Boolean(node.tag?.alarming)) +
    4 * Number(isFlagged(node)) +
    2 * Number(linked.has(node.id)) +
    Number(node.role !== "other");
  const byStep = groupBy(cards, (node) => (node.type === "outside" ? "outside" : node.step));
  const kept = new Set(
    [...byStep.values()].flatMap((nodes) =>
      nodes.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_NODES_IN_STEP),
    ),
  );
  const names = new Map([...kept].map(({ id }, index) => [id, `n${index}`]));
  const draw = (node: LayoutNode): string[] =>
    kept.has(node) ? [nodeLine(names.get(node.id) ?? "", node)] : [];

  const columns = layout.columns.filter(
    ({ step, status, gate }) =>
      byStep.has(step) || status === "failed" || (gate && report.steps[step]?.phase === "check"),
  );
  const steps = columns.flatMap((column) => {
    const nodes = byStep.get(column.step) ?? [];
    const rest = nodes.filter((node) => !kept.has(node)).flatMap(({ objects }) => objects).length;
    return stepLines(column, [...nodes.flatMap(draw), ...(rest ? [`r${column.step}["${rest} more"]`] : [])]);
  });

  const lines = [
    ...steps,
    ...(byStep.get("outside") ?? []).flatMap(draw),
    columns.map(({ step }) => `s${step}`).join(" ==> "),
    ...layout.edges.flatMap((edge) => edgeLine(edge, names)),
    ...STYLES,
  ];
  return ["flowchart LR", ...lines.filter(Boolean).map((line) => `  ${line}`)].join("\n");
}

function isFlagged({ severity, tag }: LayoutNode): boolean {
  return severity === "error" || severity === "warning" || Boolean(tag?.alarming);
}

function stepLines({ step, title, note, status }: Column, members: string[]): string[] {
  if (members.length === 0)
    return [`s${step}{{${label(title, note)}}}${status === "failed" ? ":::error" : ""}`];
  return [`subgraph s${step}[${label(`${title}: ${note}`)}]`, ...members.map((line) => `  ${line}`), "end"];
}

function nodeLine(name: string, node: LayoutNode): string {
  const alarm = isFlagged(node) && (node.severity === "warning" ? "warning" : "error");
  const style = alarm || (node.status === "unreached" && "unreached");
  const title = node.tag ? `${node.title} (${node.tag.text})` : node.title;
  return `${name}[${label(title, node.caption)}]${style ? `:::${style}` : ""}`;
}

function edgeLine({ from, to, state, broken }: LayoutEdge, names: Map<string, string>): string[] {
  if (!names.has(from) || !names.has(to)) return [];
  const arrow = broken ? `-.->|${state === "late" ? "needs, too late" : "needs, missing"}|` : "-->|needs|";
  return [`${names.get(from)} ${arrow} ${names.get(to)}`];
}

/** Anything that Mermaid could take for syntax or markup becomes a character code. */
function label(...lines: string[]): string {
  const escaped = lines.filter(Boolean).map((line) => {
    const short = line.length > 44 ? `${line.slice(0, 43)}…` : line;
    return short.replace(/[^\p{L}\p{N} .,/()×…-]/gu, (char) => `#${char.codePointAt(0)};`);
  });
  return `"${escaped.join("<br>") || " "}"`;
}
