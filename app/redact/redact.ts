import type { Redaction, ShareChoices, SharedReport } from "../report/shared.ts";
import type { Report, Review } from "../report/types.ts";
import { Censor } from "./censor.ts";
import { mapTexts, textsOf } from "./map-texts.ts";
import { gatherMaterial, type Inputs } from "./material.ts";
import { smallChart } from "./small-chart.ts";
import { gatherSources } from "./sources.ts";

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
  const { chartFiles, chartObstacle } = smallChart(inputs.trace.deployment);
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
