import { diagnose, type Diagnosis } from "../analysis/diagnose.ts";
import { getOrInsert } from "../collections/get-or-insert.ts";
import { InputError } from "../errors/input.ts";
import { DEFAULT_SETTINGS, toScenario } from "../flags/settings.ts";
import type { Repair } from "../repair/repair.ts";
import type { Scenario } from "../sequence/scenario.ts";
import type { TextFile } from "../text/encoding.ts";
import { type AppliedFixes, mapCharts, type RepairStep, type SentJob } from "./job.ts";
import { keepIdentity } from "./keep-identity.ts";
import { sourceOf } from "./open-charts.ts";

interface Run {
  diagnosis: Diagnosis;
  /** Of the same charts and settings without the fixes; the same object if none is applied. */
  standing: Diagnosis;
  fixes: AppliedFixes;
}

interface Repaired {
  repair: Repair;
  lapsed: string[];
}

/** The report on screen and the one on its way. */
const KEPT_RUNS = 2;
const runs = new Map<number, Promise<Run>>();

/** What is known of the last charts and settings, whatever fixes are applied to them. */
interface Memory {
  inputs: string;
  /** Apply adds one step, and Undo none. */
  bySteps: Map<string, Promise<Repaired>>;
  standing?: Promise<Diagnosis>;
}

let memory: Memory = { inputs: "", bySteps: new Map() };
let lastSettings = DEFAULT_SETTINGS;

export function runJob(job: SentJob): Promise<Run> {
  const run = runs.get(job.id) ?? startRun(job);
  runs.delete(job.id);
  runs.set(job.id, run);
  for (const id of [...runs.keys()].slice(0, -KEPT_RUNS)) runs.delete(id);
  return run;
}

async function startRun(job: SentJob): Promise<Run> {
  const standing = await (memoryOf(job).standing ??= diagnose(scenarioOf(job)));
  if (!job.repairs.length) return { diagnosis: standing, standing, fixes: { applied: [], lapsed: [] } };
  const [{ repair, lapsed }, { diagnoseRepair }] = await Promise.all([
    repairOf(job),
    import("../repair/repair.ts"),
  ]);
  const applied = repair.applied.map(({ title }) => title);
  if (!applied.length) return { diagnosis: standing, standing, fixes: { applied, lapsed } };
  const fixes = { applied, lapsed, standing: standing.report.outcome };
  return { diagnosis: await diagnoseRepair(repair), standing, fixes };
}

function memoryOf({ charts, settings }: SentJob): Memory {
  const inputs = JSON.stringify([charts, settings]);
  if (inputs !== memory.inputs) memory = { inputs, bySteps: new Map() };
  return memory;
}

/** The files as they were last given, if they are the same, so that they are parsed once. */
export function knownClusterFiles(files: TextFile[]): TextFile[] {
  lastSettings = { ...lastSettings, cluster: keepIdentity(files, lastSettings.cluster) };
  return lastSettings.cluster;
}

function scenarioOf({ charts, settings }: SentJob): Scenario {
  lastSettings = {
    ...settings,
    values: keepIdentity(settings.values, lastSettings.values),
    previousValues: keepIdentity(settings.previousValues, lastSettings.previousValues),
    cluster: keepIdentity(settings.cluster, lastSettings.cluster),
  };
  return toScenario(mapCharts(charts, sourceOf), lastSettings);
}

export function repairOf(job: SentJob): Promise<Repaired> {
  const { bySteps } = memoryOf(job);
  const steps = JSON.stringify(job.repairs);
  return getOrInsert(bySteps, steps, () => replay(job));
}

async function replay(job: SentJob): Promise<Repaired> {
  const { startRepair } = await import("../repair/repair.ts");
  const step = job.repairs.at(-1);
  if (!step) return { repair: startRepair(scenarioOf(job)), lapsed: [] };
  const before = await repairOf({ ...job, repairs: job.repairs.slice(0, -1) });
  try {
    return { ...before, repair: await takeStep(before.repair, step) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...before, lapsed: [...before.lapsed, step.title] };
  }
}

async function takeStep(repair: Repair, step: RepairStep): Promise<Repair> {
  const { applyFix, fixAll } = await import("../repair/repair.ts");
  return step.kind === "all" ? fixAll(repair) : applyFix(repair, step.findingId, step.fixId);
}
