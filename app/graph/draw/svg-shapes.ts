// Any layout as plain shapes and text, so that any viewer or editor opens it.
import { type Markup, markup } from "../../text/markup.ts";
import { HEADER_HEIGHT, LANE_INDENT, hasCards } from "../layout/layout.ts";
import { arrowPath, edgePath } from "../layout/route.ts";
import { isBar } from "../layout/stacks.ts";
import { LABEL_SIZE, textWidth } from "../layout/text.ts";
import type { Box, CardSort, Column, Edge, Lane, Layout, LayoutEdge, LayoutNode, Mark } from "../types.ts";
import { COLOURS, type Style, fit, label, wrap } from "./svg-text.ts";

const HUES: Partial<Record<CardSort, string>> = {
  crd: "#7233cc",
  custom: "#08737a",
  operator: COLOURS.note,
  webhook: COLOURS.note,
};
const TITLE: Style = { size: 14, bold: true };
const SMALL: Style = { size: 12, colour: COLOURS.neutral };
const DASHES = markup` stroke-dasharray="5 4"`;

export function shapesOf({ lanes, columns, nodes, edges }: Layout): Markup {
  const hues = new Map(nodes.map(({ id, sort }) => [id, HUES[sort]]));
  return markup`${[
    lanes.filter(hasCards).map((lane) => band(lane, columns[0]?.x ?? 0)),
    columns.map(heading),
    // Their words run on, and would be struck through by a bar.
    lanes.filter((lane) => !hasCards(lane)).map((lane) => band(lane, 0)),
    edges.map((edge) => arrow(edge, edge.sort ? HUES[edge.sort] : hues.get(edge.from))),
    nodes.map((node) => (node.sort === "gate" ? gate(node) : card(node))),
  ]}`;
}

/** A short edge of each sort, with what it means. */
export function legendShapes(entries: Omit<Edge, "from" | "to">[], y: number): Markup[] {
  let right = 0;
  return entries.map((entry) => {
    const x = right + 18;
    right = x + 40 + textWidth(entry.label, SMALL.size);
    const points = [x, x + 30].map((at) => ({ x: at, y }));
    const line = arrow({ ...entry, from: "", to: "", points }, entry.sort && HUES[entry.sort]);
    return markup`${line}${label(entry.label, x + 36, y + 4, SMALL)}`;
  });
}

function band(lane: Lane & Box, namesWidth: number): Markup {
  const { y, width, height, title, note, depth, muted } = lane;
  const x = 10 + depth * LANE_INDENT;
  const style = { ...TITLE, colour: muted ? COLOURS.neutral : undefined };
  const room = namesWidth - x - 2;
  const lines = wrap(title, room, style, 3);
  const top = y + 46 - lines.length * 8;
  const after = x + textWidth(title, TITLE.size, true) + 8;
  const name = hasCards(lane)
    ? [
        ...lines.map((line, index) => label(line, x, top + index * 16, style)),
        label(fit(note, room, SMALL), x, top + lines.length * 16, SMALL),
      ]
    : [label(title, x, y + 19, style), label(fit(note, width - after, SMALL), after, y + 19, SMALL)];
  return markup`<rect y="${y}" width="${width}" height="${height}" rx="10" fill="${COLOURS.lane}"/>${name}\n`;
}

function heading(column: Column & Box): Markup {
  const { x, width, height, status } = column;
  const colour = { done: COLOURS.text, failed: COLOURS.error, unreached: COLOURS.neutral }[status];
  const failed = status === "failed";
  const rule = (path: string): Markup =>
    markup`<path d="${path}" stroke="${failed ? colour : COLOURS.line}" stroke-width="${failed ? 3 : 2}"${status === "unreached" && DASHES}/>\n`;
  if (isBar(column)) {
    const middle = x + width / 2;
    return markup`${label(column.label, middle, 16, { ...TITLE, colour, centred: true })}${rule(`M${middle} ${HEADER_HEIGHT - 4}V${height}`)}`;
  }
  const note = label(column.note, x, 33, failed ? { ...SMALL, colour } : SMALL);
  return markup`${label(column.label, x, 16, { ...TITLE, colour })}${note}${rule(`M${x} ${HEADER_HEIGHT - 7}h${width}`)}`;
}

function arrow({ points, broken, faint, label: text, labelAt }: LayoutEdge, hue = COLOURS.neutral): Markup {
  const colour = broken ? COLOURS.error : faint ? COLOURS.line : hue;
  const words =
    labelAt &&
    label(text, labelAt.x, labelAt.y + 4, { size: LABEL_SIZE, colour, bold: broken, centred: true });
  return markup`<path d="${edgePath(points)}" fill="none" stroke="${colour}" stroke-width="${broken ? 2.5 : 1.5}"${broken && DASHES}/><path d="${arrowPath(points)}" fill="${colour}"/>${words}\n`;
}

function gate({ x, y, width, status, title, lines }: LayoutNode): Markup {
  const [colour, sign] =
    status === "done"
      ? [COLOURS.ok, "M-5 0L-1.5 4L5 -4"]
      : status === "refused"
        ? [COLOURS.error, "M-4 -4L4 4M4 -4L-4 4"]
        : [COLOURS.neutral, "M-4 0H4"];
  return markup`<g transform="translate(${x + width / 2} ${y + width / 2})" stroke="${colour}" stroke-width="2" stroke-linecap="round"><title>${title}: ${lines}</title><circle r="${width / 2 - 1}" fill="#ffffff"/><path d="${sign}" fill="none"/></g>\n`;
}

function card({ x, y, width, height, name, title, lines, sort, status, trouble, marks }: LayoutNode): Markup {
  const hue = trouble ? COLOURS[trouble] : HUES[sort];
  const room = width - 18;
  const shown = lines.flatMap((line) => wrap(line, room, SMALL, lines.length === 1 && height > 50 ? 2 : 1));
  const top = (height - shown.length * 15) / 2 + 5;
  const box = markup`width="${width}" height="${height}" rx="8"`;
  const dashed = status === "unreached" || status === "unchecked" || sort === "outside";
  return markup`<g transform="translate(${x} ${y})"><title>${name ?? [title, ...lines].join(", ")}</title><rect ${box} fill="#ffffff"/><rect ${box} fill="${hue ?? "none"}" fill-opacity="0.08" stroke="${hue ?? COLOURS.line}" stroke-width="${trouble ? 2 : 1}"${dashed && DASHES}/>${[
    label(fit(title, room, TITLE), 10, top, TITLE),
    shown.map((line, index) => label(line, 10, top + 16 + index * 15, SMALL)),
    pills(marks, width - 6),
  ]}</g>\n`;
}

function pills(marks: Mark[], end: number): Markup[] {
  const style: Style = { size: 11, bold: true, centred: true, colour: "#ffffff" };
  let right = end;
  return marks.toReversed().map(({ text, tone }) => {
    const width = textWidth(text, style.size, true) + 12;
    const left = right - width;
    right = left - 3;
    return markup`<rect x="${left}" y="-9" width="${width}" height="15" rx="7.5" fill="${COLOURS[tone]}"/>${label(text, left + width / 2, 2.5, style)}`;
  });
}
