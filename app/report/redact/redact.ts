import { fromJson } from "../../gotemplate/value.ts";
import { writeYaml } from "../../goyaml/write.ts";
import type { ValueSource } from "../../helm/types.ts";
import { type JsonObject, textAt } from "../../input/json.ts";
import type { Redaction, ShareChoices, SharedReport } from "../shared.ts";
import type { Report, Review } from "../types.ts";
import { Censor } from "./censor.ts";
import { clusterObjects } from "./cluster-content.ts";
import { gatherConfidences } from "./confidences.ts";
import { isSecretValue, withoutSecrets } from "./given-values.ts";
import { type Leaf, leavesOf, pathText } from "./leaves.ts";
import { mapTexts, textsOf } from "./map-texts.ts";
import { mergedValues, type Origin, releaseObjects } from "./origin.ts";
import { dataOfSecrets } from "./secret-data.ts";
import { smallChart } from "./small-chart.ts";
import { Corpus, phraseOf } from "./words.ts";

const NOTHING_MORE: ShareChoices = { values: false, chart: false };

/** The one step between a report and anybody else: every link and export is made from its result. */
export function redact(draft: SharedReport, origin: Origin, choices = NOTHING_MORE): Redaction {
  const { scenario } = origin;
  const cluster = clusterObjects(scenario.cluster);
  const secretData = dataOfSecrets([...releaseObjects(origin).map(({ object }) => object), ...cluster]);
  const valueTrees = [...scenario.values, ...scenario.previousValues].map((source) =>
    mergedValues(origin, [source]),
  );
  const privateValues = valueTrees.flatMap((tree) =>
    leavesOf(tree).filter((leaf) => !choices.values || isSecretValue(tree, leaf, secretData)),
  );

  const valuesText = (sources: ValueSource[]): string =>
    sources.length > 0 ? writeYaml(fromJson(withoutSecrets(mergedValues(origin, sources), secretData))) : "";
  const values = choices.values
    ? { current: valuesText(scenario.values), previous: valuesText(scenario.previousValues) }
    : undefined;

  const given = {
    valueTrees,
    privateValues,
    includedValues: Object.values(values ?? {}),
    cluster,
    secretData,
  };
  const censor = new Censor(gatherConfidences(draft.report, origin, given), textsOf(draft.report).join("\n"));
  const report = mapTexts(draft.report, (text) => censor.censor(text));
  const { chartFiles, chartObstacle } = smallChart(origin);
  const remaining = new Corpus(() => textsOf(report));

  return {
    shared: {
      report,
      hidden: censor.hiddenCount,
      review: reviewOf(draft, report),
      view: draft.view,
      selection: draft.selection && { kind: draft.selection.kind, id: censor.censor(draft.selection.id) },
      values,
      chartFiles: choices.chart ? chartFiles : undefined,
      omitted: [],
    },
    valuesShown: valuesShown(privateValues, remaining),
    clusterShown: clusterShown(cluster, remaining),
    chartObstacle,
  };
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

function valuesShown(leaves: Leaf[], remaining: Corpus): string[] {
  const shown = leaves.filter(({ text }) => phraseOf(text) && remaining.has(phraseOf(text)));
  return [...new Set(shown.map(({ path }) => pathText(path)))];
}

function clusterShown(objects: JsonObject[], remaining: Corpus): string[] {
  const labels = objects.map((object) => `${textAt(object, "kind")}/${textAt(object, "metadata", "name")}`);
  const shown = labels.filter((label) =>
    remaining.has(phraseOf(label.replace(/^CustomResourceDefinition/, ""))),
  );
  return [...new Set(shown)];
}
