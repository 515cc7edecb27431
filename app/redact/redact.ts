import type { ValueSource } from "../helm/types.ts";
import { readClusterFiles } from "../kube/objects.ts";
import type { Charts, Scenario } from "../plan/scenario.ts";
import type { Trace } from "../plan/trace.ts";
import type { Redaction, ShareChoices, SharedReport } from "../report/shared.ts";
import type { Report, Review } from "../report/types.ts";
import { Censor } from "./censor.ts";
import { ChartText } from "./chart-text.ts";
import { clusterContent } from "./cluster-content.ts";
import { harmlessValues, type Inclusion, includeValues, mergedValues } from "./given-values.ts";
import { type Leaf, leavesOf, pathText } from "./leaves.ts";
import { mapTexts, textsOf } from "./map-texts.ts";
import { dataOfSecrets } from "./secret-data.ts";
import { smallChart } from "./small-chart.ts";
import { gatherSources, type Material } from "./sources.ts";

/** What a report was made from. No fix is applied to the charts, since a fix may write rendered values into one. */
export interface Inputs {
  charts: Charts;
  scenario: Scenario;
  trace: Pick<Trace, "objects" | "previous">;
}

const NOTHING_MORE: ShareChoices = { values: false, ticked: [], chart: false };

/** The one step between a report and anybody else: every link and export is made from its result. */
export function redact(draft: SharedReport, inputs: Inputs, choices = NOTHING_MORE): Redaction {
  const { material, inclusions } = gatherMaterial(inputs, choices);
  const censor = new Censor(material.chart, gatherSources(draft.report, textsOf(draft.report), material));
  const report = withNamesOfLabels(
    mapTexts(draft.report, (text, place) => censor.censor(text, place)),
    draft.report,
    censor,
  );
  const { chartFiles, chartObstacle } = smallChart(inputs.charts, inputs.scenario.helm);
  const [current, previous] = inclusions;
  return {
    shared: {
      report,
      review: reviewOf(draft, report),
      view: draft.view,
      selection: draft.selection && { kind: draft.selection.kind, id: censor.censor(draft.selection.id) },
      values: current && previous && { current: current.text, previous: previous.text },
      chartFiles: choices.chart ? chartFiles : undefined,
      hidden: censor.hiddenCount,
      omitted: [],
    },
    offered: inclusions.flatMap(({ offered }) => offered),
    chartObstacle,
  };
}

function gatherMaterial(
  { charts, scenario, trace: { objects, previous } }: Inputs,
  choices: ShareChoices,
): { material: Material; inclusions: Inclusion[] } {
  const { helm, values, previousValues } = scenario;
  const sources = [charts.chart, charts.previous, charts.builtFrom, previous?.source];
  const chart = new ChartText([...new Set(sources.filter((source) => source !== undefined))], helm);
  const cluster = readClusterFiles(scenario.cluster);
  const rendered = [...objects, ...(previous?.manifest ?? []), ...(previous?.hooks ?? [])];
  const secretData = new Set([
    ...dataOfSecrets([...rendered.map(({ object }) => object), ...cluster]),
    ...chart.secretData(),
  ]);

  const isHarmless = choices.values && harmlessValues(chart, secretData);
  const ticked = new Set(choices.ticked);
  const inclusions = isHarmless
    ? [
        includeValues(mergedValues(values, helm), isHarmless, ticked),
        includeValues(mergedValues(previousValues, helm), isHarmless, ticked, "earlier: "),
      ]
    : [];
  const included = inclusions.flatMap((inclusion) => inclusion.included);

  // Each source by itself: a value that a later flag overrides can still show in another scenario's message.
  const given = [...new Set([...values, ...previousValues, ...(previous?.scenario.values ?? [])])];
  const leaves = given.flatMap((source) => leavesOf(mergedValues([source], helm)));
  const fileNames = [...given.flatMap(fileNamesIn), ...scenario.cluster.map(({ name }) => name)];
  return {
    inclusions,
    material: {
      chart,
      cluster: clusterContent(cluster),
      values: new Set(without(leaves, included).map(({ text }) => text)),
      fileNames,
      included: included.map(({ text }) => text),
      secretData,
    },
  };
}

function without(leaves: Leaf[], others: Leaf[]): Leaf[] {
  const idOf = ({ path, text }: Leaf): string => `${pathText(path)}=${text}`;
  const ids = new Set(others.map(idOf));
  return ids.size > 0 ? leaves.filter((leaf) => !ids.has(idOf(leaf))) : leaves;
}

function fileNamesIn(source: ValueSource): string[] {
  if (source.kind === "file") return [source.name];
  return source.kind === "set-file" ? source.files.map(({ name }) => name) : [];
}

/** Views join a kind and a name to find the object in a list of labels, so the name must be the label's. */
function withNamesOfLabels(report: Report, plain: Report, censor: Censor): Report {
  const labels = plain.objects.map(({ kind, name }) => censor.censor(`${kind}/${name}`));
  const objects = report.objects.map((object, index) => {
    const label = labels[index] ?? "";
    return label.startsWith(`${object.kind}/`)
      ? { ...object, name: label.slice(object.kind.length + 1) }
      : object;
  });
  return { ...report, objects };
}

/** Under the new ids, and without what was decided on findings of other scenarios. */
function reviewOf(draft: SharedReport, report: Report): Review {
  const decisions = new Map(Object.entries(draft.review));
  return Object.fromEntries(
    draft.report.findings.flatMap(({ id }, index) => {
      const decided = decisions.get(id);
      return decided ? [[report.findings[index]?.id, decided]] : [];
    }),
  );
}
