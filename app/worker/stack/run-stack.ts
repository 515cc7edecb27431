import { type StackDiagnosis, diagnoseStack } from "../../analysis/stack.ts";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import { changesBetween } from "../../fixes/output/diff.ts";
import { plainPatch } from "../../fixes/output/patch.ts";
import type { StackRepair } from "../../repair/stack.ts";
import { withFiles } from "../../repository/edited.ts";
import { bestMatch, chartIdentity } from "../../repository/given-charts.ts";
import type { Repository } from "../../repository/repository.ts";
import type { SuppliedStack } from "../../rollout/types.ts";
import type { ChartSupply } from "../../stack/charts.ts";
import { readStack } from "../../stack/read.ts";
import { glimpse } from "../../stack/recognise.ts";
import { toBytes } from "../../text/encoding.ts";
import type { SentJob, StackJob } from "../job.ts";
import { repositoryById, sourceOf } from "../open-charts.ts";

export type SentStackJob = SentJob & { charts: { chart: string }; stack: StackJob<string> };

export interface StackRun extends StackRepair {
  /** Without the fixes; the same object as `diagnosis` if none is applied. */
  standing: StackDiagnosis;
  lapsed: string[];
}

/** The runs of the last inputs, by their repair steps. Apply adds one step, and Undo none. */
let memory = { inputs: "", bySteps: new Map<string, Promise<StackRun>>() };

export function runStack(job: SentStackJob): Promise<StackRun> {
  const inputs = JSON.stringify([job.charts, job.stack, job.settings]);
  if (inputs !== memory.inputs) memory = { inputs, bySteps: new Map() };
  const { bySteps } = memory;
  const steps = JSON.stringify(job.repairs);
  return getOrInsert(bySteps, steps, () => startRun(job));
}

async function startRun(job: SentStackJob): Promise<StackRun> {
  const step = job.repairs.at(-1);
  if (!step) {
    const standing = await diagnoseAsGiven(job);
    return { standing, diagnosis: standing, applied: [], lapsed: [], patch: patchOfEdits(job) };
  }
  const before = await runStack({ ...job, repairs: job.repairs.slice(0, -1) });
  const { fixStack } = await import("../../repair/stack.ts");
  const only = step.kind === "one" ? step.findingId : undefined;
  const { applied, diagnosis, patch } = await fixStack(before.diagnosis, undefined, only);
  if (applied.length === 0) return { ...before, lapsed: [...before.lapsed, step.title] };
  // `git apply` takes several changes to one file in turn.
  return { ...before, diagnosis, applied: [...before.applied, ...applied], patch: before.patch + patch };
}

async function diagnoseAsGiven(job: SentStackJob): Promise<StackDiagnosis> {
  const { charts, stack, settings } = job;
  const { helm, kubeVersion, apiVersions, cluster: files } = settings;
  const find = finderAmong(stack.given);
  const read = async (
    repository: Repository,
    { path, environment } = stack.choice,
  ): Promise<SuppliedStack> => ({
    stack: await readStack(repository, path, environment),
    supply: { repository, find },
  });
  const earlier =
    charts.previous === undefined ? undefined : await read(repositoryById(charts.previous), stack.earlier);
  const now = await read(withFiles(repositoryById(charts.chart), editsOf(job)));
  return diagnoseStack({ ...now, earlier, helm, cluster: { kubeVersion, apiVersions, files } });
}

let finder: { ids: string; find: ChartSupply["find"] } | undefined;

/** The same one while the charts are: what is known of the repository's own charts goes with it. */
function finderAmong(ids: string[]): ChartSupply["find"] {
  if (finder?.ids !== ids.join()) {
    const given = ids.map(sourceOf).map((source) => ({ ...chartIdentity(source), source }));
    finder = { ids: ids.join(), find: async (wanted) => bestMatch(given, wanted)?.source };
  }
  return finder.find;
}

/** Where a new copy of the repository has changed a file, the file wins over its edit. */
function editsOf({ charts, stack }: SentStackJob): Map<string, Uint8Array> {
  const repository = repositoryById(charts.chart);
  const current = stack.edits.filter(({ name, base }) => glimpse(repository, name) === base);
  return new Map(current.map(({ name, text }) => [name, toBytes(text)]));
}

function patchOfEdits(job: SentStackJob): string {
  const [repository, edited] = [repositoryById(job.charts.chart), editsOf(job)];
  const original = [...edited.keys()].flatMap((path) => {
    const bytes = repository.read(path);
    return bytes ? [[path, bytes] as const] : [];
  });
  return plainPatch(changesBetween(new Map(original), edited));
}
