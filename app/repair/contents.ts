import type { Deployment } from "../deployment/deployment.ts";
import { commandsOf } from "../fixes/commands/procedure.ts";
import { gitPatch } from "../fixes/output/patch.ts";
import { lastDeployment } from "../sequence/scenario.ts";
import { diagnoseRepair, type Repair } from "./repair.ts";

/** What a repair is made of, which decides the forms in which it can be handed out. */
export interface RepairContents {
  editsChart: boolean;
  /** False also where the chart is only packed anew. */
  hasPatch: boolean;
  /** What it takes besides the chart. With any of these, the chart or its patch alone is no fix. */
  alsoNeeds: ("a second chart" | "more commands" | "other flags or values")[];
  /** Its script spells out, or reads from files beside it, the values that the user gave. */
  holdsValues: boolean;
  /** How many errors it leaves. */
  errors: number;
}

function commandLineOf({ operation, flags, values }: Deployment): string {
  return JSON.stringify([operation, flags, values]);
}

export async function repairContents(repair: Repair): Promise<RepairContents> {
  const { deployment, before, after } = repair;
  const original = lastDeployment(repair.original);
  const chart = deployment.source;
  const alsoNeeds: RepairContents["alsoNeeds"] = [];
  if (commandsOf(repair).some((command) => command.run === "deploy" && command.deployment.source !== chart))
    alsoNeeds.push("a second chart");
  if (before.length + after.length > 0) alsoNeeds.push("more commands");
  if (commandLineOf(deployment) !== commandLineOf(original)) alsoNeeds.push("other flags or values");
  const { problems } = await diagnoseRepair(repair);
  const editsChart = chart !== original.source;
  return {
    editsChart,
    hasPatch: editsChart && (await gitPatch(original.source, chart)) !== "",
    alsoNeeds,
    holdsValues: original.values.length + original.earlier.values.length > 0,
    errors: problems.filter(({ severity }) => severity === "error").length,
  };
}
