// The overview as a picture that stands alone.
import { markup } from "../../text/markup.ts";
import type { Outcome, Report } from "../../report/types.ts";
import { toneOf } from "../../report/tone.ts";
import { chartTitle, fixedHeadline, scenarioFacts, standingHeadline } from "../../report/wording.ts";
import { layOut } from "../layout/layout.ts";
import { layOutStages } from "../layout/stages.ts";
import { overviewOf } from "../overview/overview.ts";
import { legendOf } from "../stack/legend.ts";
import { stackGraph } from "../stack/stack-graph.ts";
import type { Size } from "../types.ts";
import { legendShapes, shapesOf } from "./svg-shapes.ts";
import { COLOURS, type Style, label, wrap } from "./svg-text.ts";

export interface Picture extends Size {
  svg: string;
}

const FONT = "-apple-system, 'Segoe UI', Inter, Roboto, Helvetica, Arial, sans-serif";
const MARGIN = 24;
const LINE_HEIGHT = 22;
const MIN_WIDTH = 640;

/** With `titled`, the chart, verdict and scenario stand above the graph. */
export function toSvg(report: Report, { titled = true } = {}): Picture {
  const layout = report.stack ? layOutStages(stackGraph(report, report.stack)) : layOut(overviewOf(report));
  const legend = report.stack ? legendOf(layout, report.stack) : [];
  const inner = Math.max(layout.width, titled || legend.length > 0 ? MIN_WIDTH : 0);
  const title = (titled ? titleOf(report) : []).flatMap(([text, style]) =>
    wrap(text, inner, style).map((line) => ({ line, style })),
  );
  const top = MARGIN + title.length * LINE_HEIGHT + (titled ? 12 : 0);
  const [width, height] = [
    inner + 2 * MARGIN,
    top + layout.height + (legend.length > 0 ? LINE_HEIGHT : 0) + MARGIN,
  ];

  const svg = markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" role="img">
<title>${chartTitle(report.chart)}, in ${report.stack ? "stages" : "install order"}. ${report.outcome.headline}</title>
<rect width="${width}" height="${height}" fill="#ffffff"/>
${title.map(({ line, style }, index) => label(line, MARGIN, MARGIN + 12 + index * LINE_HEIGHT, style))}
<g transform="translate(${MARGIN} ${top})">
${shapesOf(layout)}${legendShapes(legend, layout.height + LINE_HEIGHT / 2)}</g>
</svg>`;
  return { svg: svg.text, width, height };
}

function titleOf(report: Report): [string, Style][] {
  const { chart, outcome, withFixes } = report;
  const toned = (judged: Outcome): Style => ({
    size: 15,
    bold: true,
    colour: COLOURS[toneOf(judged)],
  });
  const fixed: [string, Style][] = withFixes ? [[fixedHeadline(withFixes), toned(withFixes.outcome)]] : [];
  return [
    [chartTitle(chart), { size: 19, bold: true }],
    [standingHeadline(report), toned(outcome)],
    ...fixed,
    ...(withFixes?.fixes ?? []).map(({ title }, index): [string, Style] => [
      `${index + 1}. ${title}`,
      { size: 12 },
    ]),
    [scenarioFacts(report).join(" · "), { size: 12, colour: COLOURS.neutral }],
  ];
}
