import { expect } from "vitest";
import { chartFromFiles } from "../../archive/source.ts";
import { chartFiles, yamlOf } from "../../deployment/testing/manifests.ts";
import { toScenario, DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { applyFix, diagnoseRepair, repairFiles, startRepair } from "../../repair/repair.ts";
import { problemId } from "../../rules/all.ts";
import { toText } from "../../text/encoding.ts";
import { offerFixes } from "../offer.ts";
import { textsOf } from "./edited.ts";

const chartOf = (files) => files && chartFromFiles("shop", chartFiles(files));

/** A repair with no fixes yet. A `previous` chart makes it an upgrade. */
export function repairOf(files, { previous, builtFrom, cluster, set = [], ...scenario } = {}) {
  return startRepair(
    toScenario(
      { chart: chartOf(files), previous: chartOf(previous), builtFrom: chartOf(builtFrom) },
      {
        ...DEFAULT_SETTINGS,
        release: "demo",
        namespace: "demo",
        operation: previous ? "upgrade" : "install",
        values: set.map((text) => ({ kind: "set", text })),
        cluster: cluster ? [{ name: "cluster.yaml", text: yamlOf(cluster) }] : [],
        ...scenario,
      },
    ),
  );
}

/** The fixes for the first finding of a rule. */
export async function offered(repair, rule) {
  const diagnosis = await diagnoseRepair(repair);
  const problem = diagnosis.problems.find((each) => each.rule === rule);
  expect(diagnosis.problems.map((each) => each.rule)).toContain(rule);
  return {
    findingId: problemId(problem),
    fixes: (await offerFixes(diagnosis)).get(problemId(problem)) ?? [],
  };
}

/** What a repair leaves: the chart's files, the script's commands, the findings and the cluster. */
export async function outcomeOf(repair) {
  const { problems, trace } = await diagnoseRepair(repair);
  const script = toText((await repairFiles(repair)).get("apply.sh"));
  return {
    files: textsOf(repair.deployment.source),
    commands: script.split("\n\n").at(-1).trimEnd(),
    remaining: problems.filter(({ severity }) => severity !== "note").map(({ rule }) => rule),
    live: (kind, name) =>
      trace.after.server.all().find(({ ref }) => ref.kind === kind && (!name || ref.name === name))?.object,
  };
}

/** Applies a fix that must be on offer as tried, and must leave no finding. */
export async function fixed(repair, rule, id) {
  const { findingId, fixes } = await offered(repair, rule);
  expect(fixes.filter(({ tried }) => tried).map((fix) => fix.id)).toContain(id);
  const outcome = await outcomeOf(await applyFix(repair, findingId, id));
  expect(outcome.remaining).toEqual([]);
  return { ...outcome, fix: fixes.find((fix) => fix.id === id) };
}
