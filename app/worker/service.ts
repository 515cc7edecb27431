import type { ObjectDetail } from "../analysis/detail.ts";

import type { Sweep, Sweeper, SweepOptions } from "../explore/explore.ts";
import { listReleases, type ReleaseListing } from "../release/secrets.ts";
import type { RepairContents } from "../repair/contents.ts";
import type { Files } from "../archive/types.ts";
import type { DroppedConfig } from "../config/dropped.ts";
import type { Declaration } from "../flags/settings.ts";
import type { HelmVersion } from "../helm/types.ts";
import { readGivenValues } from "../helm/values/given-values.ts";
import { savedText, type TextFile } from "../text/encoding.ts";
import { readClusterFiles } from "../kube/objects.ts";
import type { OpenPart, Redaction, ShareChoices, SharedReport } from "../report/shared.ts";
import type { Finding, Report } from "../report/types.ts";
import type { AppliedFixes, HeldChart, SentJob } from "./job.ts";
import { knownClusterFiles, repairOf, runJob } from "./run-job.ts";
import { close, open } from "./open-charts.ts";
import type { SentStackJob } from "./stack/run-stack.ts";
import { warmUp } from "./warm-up/warm-up.ts";

let completion = new AbortController();
let sweep = new AbortController();
/** The last sweep, once it has ended. */
let lastSweeper: Promise<Sweeper | undefined> | undefined;

const isStack = (job: SentJob): job is SentStackJob => job.stack !== undefined;
const ofStack = (): Promise<typeof import("./stack/answers.ts")> => import("./stack/answers.ts");

/** What the page may ask of the worker. */
export const service = {
  open,
  close,
  warmUp,

  /** Each throws what an analysis would throw for the file. */
  checkValuesFile: (file: TextFile, helm: HelmVersion): void =>
    void readGivenValues([{ kind: "file", ...file }], helm),
  checkClusterFile: (file: TextFile): void => void readClusterFiles([file]),

  droppedConfig: async (held: HeldChart, kubeVersion: string): Promise<DroppedConfig | undefined> =>
    (await import("./dropped-config.ts")).droppedConfig(held, kubeVersion),

  /** The releases whose Secrets the files hold. */
  listReleases: (files: TextFile[]): ReleaseListing[] =>
    listReleases(readClusterFiles(knownClusterFiles(files))),

  async readDeclaration(file: TextFile): Promise<Declaration> {
    return (await import("../rollout/declaration.ts")).readDeclaration(file);
  },

  /** The verdict, the findings and the graph. */
  async diagnose(job: SentJob): Promise<{ report: Report; fixes: AppliedFixes }> {
    completion.abort();
    if (isStack(job)) return (await ofStack()).diagnose(job);
    const { diagnosis, fixes } = await runJob(job);
    return { report: diagnosis.report, fixes };
  },

  /** The whole report, or nothing if a later job came first. */
  async complete(job: SentJob): Promise<Report | undefined> {
    const { signal } = (completion = new AbortController());
    try {
      const report = isStack(job)
        ? await (await ofStack()).complete(job, signal)
        : await (
            await import("../analysis/complete.ts")
          ).completeReport((await runJob(job)).diagnosis, signal);
      return signal.aborted ? undefined : report;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  },

  /** With `goOn`, tries all that the last sweep left. */
  async sweep(job: SentJob, goOn: boolean, onProgress: SweepOptions["onProgress"]): Promise<Sweep> {
    sweep.abort();
    const { signal } = (sweep = new AbortController());
    const sweeper = sweeperFor(job, goOn ? lastSweeper : undefined);
    const swept = sweeper.then((ready) =>
      ready.run({ signal, onProgress, most: goOn ? Infinity : undefined }),
    );
    lastSweeper = swept.then(
      () => sweeper,
      () => undefined,
    );
    return swept;
  },

  stopSweep(): void {
    sweep.abort();
  },

  async describe(job: SentJob, objectId: string, part?: OpenPart): Promise<ObjectDetail | undefined> {
    if (isStack(job)) return part && (await ofStack()).describe(job, objectId, part);
    const { describeObject } = await import("../analysis/detail.ts");
    return describeObject((await runJob(job)).diagnosis, objectId);
  },

  /** A file of the chart, with the fixes applied. */
  async readFile(job: SentJob, path: string, part?: OpenPart): Promise<string | undefined> {
    if (isStack(job)) return part && (await ofStack()).readChartFile(job, path, part);
    const bytes = (await runJob(job)).diagnosis.deployment.source.files.get(path);
    return bytes && savedText(bytes);
  },

  async readRepositoryFile(job: SentJob, path: string): Promise<string | undefined> {
    return isStack(job) ? (await ofStack()).readRepositoryFile(job, path) : undefined;
  },

  async filesByPart(job: SentJob): Promise<[part: string, files: string[]][]> {
    return isStack(job) ? (await ofStack()).filesByPart(job) : [];
  },

  async stackPatch(job: SentJob): Promise<string> {
    return isStack(job) ? (await ofStack()).patch(job) : "";
  },

  async repairContents(job: SentJob): Promise<RepairContents> {
    const { repairContents } = await import("../repair/contents.ts");
    return repairContents((await repairOf(job)).repair);
  },

  async repairFiles(job: SentJob): Promise<Files> {
    const { repairFiles } = await import("../repair/repair.ts");
    return repairFiles((await repairOf(job)).repair);
  },

  async redact(job: SentJob, draft: SharedReport, choices?: ShareChoices): Promise<Redaction> {
    if (isStack(job)) return (await ofStack()).redact(job, draft);
    const { redact } = await import("../redact/redact.ts");
    return redact(await asItStands(job, draft), (await runJob(job)).standing, choices);
  },

  /** For the minutes, which outlast the job that knows what is secret in them. */
  async redactFindings(job: SentJob, findings: Finding[]): Promise<Finding[]> {
    if (isStack(job)) return (await ofStack()).redactFindings(job, findings);
    const { redact } = await import("../redact/redact.ts");
    const { standing } = await runJob(job);
    const draft = { report: { ...standing.report, findings }, review: {}, omitted: [] };
    return redact(draft, standing).shared.report.findings;
  },
};

async function sweeperFor(job: SentJob, earlier: typeof lastSweeper): Promise<Sweeper> {
  const { Sweeper } = await import("../explore/explore.ts");
  return (await earlier) ?? new Sweeper((await runJob(job)).diagnosis);
}

/** Whoever gets a report has the chart without the sender's fixes, so that is what the report must be about. */
async function asItStands(job: SentJob, draft: SharedReport): Promise<SharedReport> {
  const { diagnosis, standing } = await runJob(job);
  if (diagnosis === standing) return draft;
  const { reportWithFixes } = await import("../repair/with-fixes.ts");
  const report = await reportWithFixes(standing, (await repairOf(job)).repair, draft.report);
  const [first] = report.findings;
  return { ...draft, report, selection: draft.selection ?? (first && { kind: "finding", id: first.id }) };
}

export type Service = typeof service;
