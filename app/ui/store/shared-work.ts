import { quote } from "shlex";
import { flagWords } from "../../deployment/flags.ts";
import type { SharedReport } from "../../report/shared.ts";
import type { HeldChart } from "../../worker/job.ts";
import { listOf } from "../controls/list-of.ts";
import { NO_WORK, type Work } from "./work.ts";

const PREVIOUS_VALUES = "previous-values.yaml";

/** As much of the sender's scenario as a shared report tells. */
export function workFromShared({ report, values }: SharedReport, chart: HeldChart): Work {
  const {
    deployer = "helm",
    operation,
    helm,
    kubeVersion,
    release,
    namespace,
    flags,
    apiVersions,
  } = report.scenario;
  const words = [
    `--release=${release}`,
    `--namespace=${namespace}`,
    ...flagWords(flags),
    ...(values?.previous ? ["--upgrade-from-values", PREVIOUS_VALUES] : []),
  ];
  return {
    ...NO_WORK,
    charts: { chart },
    picks: { deployer, operation, helm, kubeVersion },
    flagsLine: words.map(quote).join(" "),
    valuesFiles: values?.previous ? [{ name: PREVIOUS_VALUES, text: values.previous }] : [],
    editedValues: values?.current ?? "",
    assumed: apiVersions,
  };
}

/** How the report of a dropped chart may differ from the shared one, in sentences. */
export function differences(shared: SharedReport, chart: SharedReport["report"]["chart"]): string[] {
  const { chart: sent, previousChart, scenario } = shared.report;
  const describe = ({ name, version, sha256 }: typeof chart): string =>
    `${name} ${version}, digest ${sha256.slice(0, 12)}`;
  const missing = [
    scenario.valueSources > 0 && !shared.values && "values",
    scenario.clusterFiles > 0 && "cluster files",
    shared.report.stack && scenario.operation === "upgrade" && "repository before the change",
    previousChart && `previous chart (${previousChart.name} ${previousChart.version})`,
  ].filter((part) => typeof part === "string");
  return [
    !shared.chartFiles &&
      chart.sha256 !== sent.sha256 &&
      `This is a different chart (${describe(chart)}) from the one in the shared report (${describe(sent)}).`,
    missing.length > 0 && `The sender's ${listOf(missing)} did not come with the report.`,
  ].filter((sentence) => typeof sentence === "string");
}
