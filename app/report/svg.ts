// The swimlane as a picture that stands alone: plain shapes and text, so that any viewer or editor opens it.
import { type Content, type Markup, markup } from "./html/markup.ts";
import { edgePath } from "./layout-edges.ts";
import type { Column, Lane, Layout, LayoutEdge, LayoutNode } from "./layout-types.ts";
import { LANE_STRIP, layoutReport } from "./layout.ts";
import type { Outcome, Report } from "./types.ts";
import { chartTitle, fixedHeadline, scenarioFacts, standingHeadline, TONES } from "./wording.ts";

export interface Picture {
  svg: string;
  width: number;
  height: number;
}

const COLOURS = {
  text: "#1b1d23",
  muted: "#5a5f6d",
  line: "#c4c7d0",
  faint: "#e2e3e8",
  band: "#f3f4f6",
  accent: "#3f4bc9",
  error: "#bb1f2c",
  warning: "#8a5300",
  note: "#1b62a8",
  ok: "#156f3d",
};
const TINTS = { error: "#fdeeee", warning: "#fdf4df", note: "#ffffff" };
const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif";
const CARD_WIDTH = 224;
const MARGIN = 24;
const HEADER_HEIGHT = 44;
const LINE_HEIGHT = 20;
const MIN_WIDTH = 640;
const LEGEND =
  "#N: turn within the step. Arrow: needs; red if late or missing. Dashed card: never reached, or outside the chart.";

/** With `titled`, the chart, verdict and scenario stand above the graph. */
export function toSvg(report: Report, { titled = true } = {}): Picture {
  const layout = layoutReport(report, new Set(), { cardWidth: CARD_WIDTH });
  const inner = Math.max(layout.width, MIN_WIDTH);
  const title = titled ? titleLines(report, inner) : [];
  const top = MARGIN + title.length * LINE_HEIGHT + (titled ? 12 : 0) + HEADER_HEIGHT;
  const [width, height] = [inner + 2 * MARGIN, top + layout.height + LINE_HEIGHT + MARGIN];

  const svg = markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" role="img">
<title>${chartTitle(report.chart)}, in Helm's order. ${report.outcome.headline}</title>
<defs>${arrowHead("needs", COLOURS.muted)}${arrowHead("broken", COLOURS.error)}</defs>
<rect width="${width}" height="${height}" fill="#ffffff"/>
${title.map((line, index) => label(line.text, MARGIN, MARGIN + 12 + index * LINE_HEIGHT, line))}
<g transform="translate(${MARGIN} ${top})">
${layout.lanes.map((lane) => laneBand(lane, inner))}
${layout.columns.map((column) => columnMarks(column, layout))}
${layout.edges.filter(({ quiet }) => !quiet).map(arrow)}
${layout.lanes.map(laneName)}
${layout.nodes.map((node) => (node.type === "gate" ? gateMark(node) : card(node)))}
${label(LEGEND, 0, layout.height + LINE_HEIGHT, { size: 10, colour: COLOURS.muted })}
</g>
</svg>`;
  return { svg: svg.text, width, height };
}

interface Style {
  size: number;
  colour?: string;
  bold?: boolean;
  anchor?: "middle" | "end";
}

/** Fonts differ between viewers, so widths are generous estimates. */
function widthOf(text: string, { size, bold }: Style): number {
  const ems = [...text].map((char) => {
    if (/[ilj.,:;'|!tfr/() -]/.test(char)) return 0.36;
    return /[mwMW]|[^ -~]/.test(char) ? 0.95 : /[A-Z]/.test(char) ? 0.72 : 0.61;
  });
  return ems.reduce((sum, em) => sum + em, 0) * size * (bold ? 1.1 : 1);
}

/** Cuts the middle: names in one release tend to start alike. */
function fit(text: string, room: number, style: Style): string {
  const width = widthOf(text, style);
  if (width <= room) return text;
  const chars = [...text];
  const half = Math.max(1, Math.floor((chars.length * room) / width / 2) - 1);
  return `${chars.slice(0, half).join("")}…${chars.slice(-half).join("")}`;
}

function wrap(text: string, room: number, style: Style): (Style & { text: string })[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} ${word}`, style) <= room)
      lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(fit(word, room, style));
  }
  return lines.map((line) => ({ ...style, text: line }));
}

function titleLines(report: Report, room: number): (Style & { text: string })[] {
  const { chart, outcome, withFixes } = report;
  const toned = ({ verdict }: Outcome): Style => ({ size: 13, bold: true, colour: COLOURS[TONES[verdict]] });
  return [
    ...wrap(chartTitle(chart), room, { size: 16, bold: true }),
    ...wrap(standingHeadline(report), room, toned(outcome)),
    ...(withFixes ? wrap(fixedHeadline(withFixes), room, toned(withFixes.outcome)) : []),
    ...(withFixes?.fixes ?? []).flatMap(({ title }, index) =>
      wrap(`${index + 1}. ${title}`, room, { size: 11 }),
    ),
    ...wrap(scenarioFacts(report).join(" · "), room, { size: 11, colour: COLOURS.muted }),
  ];
}

function label(
  text: Content,
  x: number,
  y: number,
  { size, colour = COLOURS.text, bold, anchor }: Style,
): Markup {
  const extras = [bold && markup` font-weight="600"`, anchor && markup` text-anchor="${anchor}"`];
  return markup`<text x="${x}" y="${y}" font-size="${size}" fill="${colour}"${extras}>${text}</text>`;
}

function arrowHead(id: string, colour: string): Markup {
  return markup`<marker id="${id}" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L8 4L0 8z" fill="${colour}"/></marker>`;
}

function arrow({ points, broken }: LayoutEdge): Markup {
  const look = broken
    ? markup`stroke="${COLOURS.error}" stroke-width="1.6" stroke-dasharray="5 3" marker-end="url(#broken)"`
    : markup`stroke="${COLOURS.muted}" marker-end="url(#needs)"`;
  return markup`<path d="${edgePath(points)}" fill="none" ${look}/>\n`;
}

function laneBand({ y, height }: Lane, width: number): Markup {
  return markup`<rect y="${y}" width="${width}" height="${LANE_STRIP}" fill="${COLOURS.band}"/><rect y="${y}" width="${width}" height="${height}" fill="none" stroke="${COLOURS.faint}"/>\n`;
}

/** On a patch of the band's colour, since gates and arrows pass beneath. */
function laneName({ title, note, depth, enabled, y }: Lane): Markup {
  const x = 10 + depth * 14;
  const style = { size: 12, bold: enabled, colour: enabled ? COLOURS.text : COLOURS.muted };
  const width = widthOf(title, style) + widthOf(note, { size: 11 }) + 12;
  const text = markup`${title}<tspan dx="8" font-size="11" font-weight="400" fill="${COLOURS.muted}">${note}</tspan>`;
  return markup`<rect x="${x - 4}" y="${y + 3}" width="${Math.round(width)}" height="${LANE_STRIP - 6}" fill="${COLOURS.band}"/>${label(text, x, y + 17, style)}\n`;
}

function columnMarks({ title, note, status, gate, x, width }: Column, { height }: Layout): Markup {
  const middle = x + width / 2;
  const colour = { done: COLOURS.text, failed: COLOURS.error, unreached: COLOURS.muted }[status];
  const bar =
    gate &&
    markup`<rect x="${middle - 1.5}" width="3" height="${height}" fill="${status === "failed" ? colour : COLOURS.line}"/>`;
  return markup`${label(title, middle, -26, { size: 12, bold: true, anchor: "middle", colour })}${label(note, middle, -11, { size: 10, anchor: "middle", colour: status === "failed" ? colour : COLOURS.muted })}${bar}\n`;
}

function gateMark({ x, y, width, status, title, caption }: LayoutNode): Markup {
  const [colour, sign] = {
    done: [COLOURS.ok, "M-5 0L-1.5 4L5 -4"],
    refused: [COLOURS.error, "M-4 -4L4 4M4 -4L-4 4"],
    unreached: [COLOURS.muted, "M-4 0H4"],
  }[status];
  return markup`<g transform="translate(${x + width / 2} ${y + width / 2})" stroke="${colour}" stroke-width="2" stroke-linecap="round"><title>${title}: ${caption}</title><circle r="${width / 2 - 1}" fill="#ffffff"/><path d="${sign}" fill="none"/></g>\n`;
}

function card(node: LayoutNode): Markup {
  const { x, y, width, height, title, caption, turn, role, status, tag } = node;
  const severity = node.severity ?? (tag?.alarming ? "error" : undefined);
  const edge = severity ? COLOURS[severity] : role === "other" ? COLOURS.line : COLOURS.accent;
  const dashes = (status === "unreached" || node.type === "outside") && markup` stroke-dasharray="4 3"`;
  const titleStyle = {
    size: 12,
    bold: true,
    colour: status === "unreached" && !severity ? COLOURS.muted : COLOURS.text,
  };
  const captionStyle = { size: 10.5, colour: COLOURS.muted };
  const word = tag?.text ?? severity;
  return markup`<g transform="translate(${x} ${y})"><title>${title} ${caption}</title><rect width="${width}" height="${height}" rx="6" fill="${severity ? TINTS[severity] : "#ffffff"}" stroke="${edge}"${dashes}/>${[
    label(fit(title, width - 20, titleStyle), 10, 18, titleStyle),
    turn && label(`#${turn}`, width - 8, 32, { ...captionStyle, anchor: "end" }),
    label(
      fit(caption, width - 20 - (turn ? widthOf(` #${turn}`, captionStyle) : 0), captionStyle),
      10,
      32,
      captionStyle,
    ),
    word && pill(word, width - 8, severity ? COLOURS[severity] : COLOURS.muted),
  ]}</g>\n`;
}

function pill(text: string, right: number, colour: string): Markup {
  const style: Style = { size: 9, bold: true, anchor: "middle", colour: "#ffffff" };
  const width = Math.round(widthOf(text, style)) + 10;
  return markup`<rect x="${right - width}" y="-8" width="${width}" height="13" rx="6.5" fill="${colour}"/>${label(text, right - width / 2, 1.5, style)}`;
}
