import type { ObjectDetail } from "../analysis/detail.ts";

import type { Sweep, SweepOptions } from "../analysis/explore.ts";

import type { Files } from "../archive/types.ts";
import { savedText } from "../input/text.ts";

import type { Redaction, ShareChoices, SharedReport } from "../report/shared.ts";
import type { Report } from "../report/types.ts";
import { type AppliedFixes, mapCharts, type SentJob } from "./job.ts";
import { repairOf, runJob } from "./run-job.ts";
import { close, open, sourceOf } from "./shelf.ts";
import { warmUp } from "./warm-up/warm-up.ts";

let completion = new AbortController();
let sweep = new AbortController();

/** What the page may ask of the worker. */
export const service = {
  open,
  close,
  warmUp,

  /** The verdict, the findings and the graph. */
  async diagnose(job: SentJob): Promise<{ report: Report; fixes: AppliedFixes }> {
    completion.abort();
    const { diagnosis, fixes } = await runJob(job);
    return { report: diagnosis.report, fixes };
  },

  /** The whole report, or nothing if a later job came first. */
  async complete(job: SentJob): Promise<Report | undefined> {
    const { signal } = (completion = new AbortController());
    const { completeReport } = await import("../analysis/complete.ts");
    try {
      const report = await completeReport((await runJob(job)).diagnosis, signal);
      return signal.aborted ? undefined : report;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  },

  async sweep(job: SentJob, onProgress: SweepOptions["onProgress"]): Promise<Sweep> {
    sweep.abort();
    const { signal } = (sweep = new AbortController());
    const { explore } = await import("../analysis/explore.ts");
    return explore((await runJob(job)).diagnosis, { signal, onProgress });
  },

  stopSweep(): void {
    sweep.abort();
  },

  async describe(job: SentJob, objectId: string): Promise<ObjectDetail | undefined> {
    const { describeObject } = await import("../analysis/detail.ts");
    return describeObject((await runJob(job)).diagnosis, objectId);
  },

  /** A file of the chart, with the fixes applied. */
  async readFile(job: SentJob, path: string): Promise<string | undefined> {
    const bytes = (await runJob(job)).diagnosis.charts.chart.files.get(path);
    return bytes && savedText(bytes);
  },

  async repairFiles(job: SentJob): Promise<Files> {
    const { repairFiles } = await import("../analysis/repair.ts");
    return repairFiles((await repairOf(job)).repair);
  },

  async redact(job: SentJob, draft: SharedReport, choices?: ShareChoices): Promise<Redaction> {
    const { redact } = await import("../report/redact/redact.ts");
    // A fix can write the user's values into the chart, so what is public is judged by the chart as given.
    const original = mapCharts(job.charts, sourceOf);
    return redact(draft, { ...(await runJob(job)).diagnosis, original }, choices);
  },
};

export type Service = typeof service;
