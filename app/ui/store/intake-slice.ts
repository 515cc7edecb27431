import { yamlFile } from "../../goyaml/file.ts";
import { InputError } from "../../input/errors.ts";
import type { TextFile } from "../../input/text.ts";
import { emptyDumpRemark } from "../../kube/empty-dump.ts";
import { Cancelled, openInWorker } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import type { HeldChart } from "../../worker/job.ts";
import { checkSize, holdChart, readChart } from "../intake/read-chart.ts";
import { sortFiles } from "../intake/sort-files.ts";
import { workFromShared } from "./shared-work.ts";
import type { FocusSlice } from "./focus-slice.ts";
import type { ReportSlice } from "./report-slice.ts";
import type { SharedSlice } from "./shared-slice.ts";
import type { Slice } from "./slice.ts";
import type { WorkSlice } from "./work-slice.ts";
import { NO_WORK, withFiles, type Work } from "./work.ts";

/** An upload holds several charts, and the user is asked which. */
export interface Question {
  upload: string;
  choices: string[];
  answer(choice: string | undefined): void;
}

/** For a chart, `files` is one archive or the files of one folder. */
export interface IntakeSlice {
  /** How many inputs are being read. The verdict is busy meanwhile. */
  reading: number;
  question?: Question;
  /** Runs `read`; what it throws becomes the alert, and the report on screen stays. */
  takeInput(read: () => Promise<void>): Promise<void>;
  /** A chart, or a saved report. */
  loadChart(files: File[]): Promise<void>;
  loadPrevious(files: File[]): Promise<void>;
  loadBuiltFrom(files: File[]): Promise<void>;
  loadValues(files: File[]): Promise<void>;
  loadCluster(files: File[]): Promise<void>;
  /** Any of the above, told apart by name and content. */
  loadDropped(files: File[]): Promise<void>;
}

export const intakeSlice: Slice<IntakeSlice, WorkSlice & SharedSlice & ReportSlice & FocusSlice> = (
  set,
  get,
) => {
  async function takeInput(read: () => Promise<void>): Promise<void> {
    set(({ reading }) => ({ reading: reading + 1, alert: undefined, notice: undefined }));
    try {
      await read();
    } catch (error) {
      if (!(error instanceof Cancelled)) set({ alert: messageOf(error) });
    } finally {
      set(({ reading }) => ({ reading: reading - 1 }));
    }
  }

  async function open(held: HeldChart): Promise<{ held: HeldChart; name: string }> {
    const opened = await openInWorker(held);
    if ("name" in opened) return { held, name: opened.name };
    get().question?.answer(undefined);
    const choice = await new Promise<string | undefined>((answer) =>
      set({ question: { upload: held.upload.name, choices: opened.choices, answer } }),
    );
    set({ question: undefined });
    if (choice === undefined) throw new Cancelled();
    return open(holdChart(held.upload, choice));
  }

  async function takeChart(files: File[]): Promise<void> {
    const { held, name } = await open(await readChart(files));
    const { work, report, shared } = get();

    if (shared) return get().goLive(workFromShared(shared, held));
    if (work.example) set({ valuesDraft: "" });
    const sameChart = !report || report.chart.name === name;

    get().changeWork(withChart(work, held, sameChart));
  }

  async function takeOther(role: "previous" | "builtFrom", files: File[]): Promise<void> {
    needLive();
    const { held } = await open(await readChart(files));
    const { charts, picks } = get().work;
    const operation = role === "previous" ? "upgrade" : picks.operation;
    get().changeWork({ charts: { ...charts, [role]: held }, picks: { ...picks, operation } });
  }

  async function takeTexts(list: "valuesFiles" | "cluster", files: File[]): Promise<void> {
    if (!files.length) return;
    needLive();
    const added = await Promise.all(files.map(readText));
    if (list === "cluster") set({ notice: emptyDumpRemark(added) });
    get().changeWork({ [list]: withFiles(get().work[list], added) });
  }

  async function takeSaved(file: File): Promise<void> {
    const { readSavedReport } = await import("../../report/saved.ts");
    get().openShared(readSavedReport((await readText(file)).text));
  }

  async function takeDropped(files: File[]): Promise<void> {
    const { charts, values, cluster, saved } = await sortFiles(files);
    const [newest, older] = charts.toReversed();
    if (saved) await takeSaved(saved);
    const { view, report, live } = get();
    const comparing = view === "compare" && report && live && !older;
    if (newest) await (comparing ? takeOther("previous", newest) : takeChart(newest));
    if (older) await takeOther("previous", older);
    await takeTexts("valuesFiles", values);
    await takeTexts("cluster", cluster);
  }

  function needLive(): void {
    if (!get().live) throw new InputError("This report has no chart to try that on. Drop the chart first.");
  }

  return {
    reading: 0,
    takeInput,
    loadChart(files) {
      const [only] = files;
      const isReport = only?.name.endsWith(".json") && files.length === 1;
      return takeInput(() => (only && isReport ? takeSaved(only) : takeChart(files)));
    },
    loadPrevious: (files) => takeInput(() => takeOther("previous", files)),
    loadBuiltFrom: (files) => takeInput(() => takeOther("builtFrom", files)),
    loadValues: (files) => takeInput(() => takeTexts("valuesFiles", files)),
    loadCluster: (files) => takeInput(() => takeTexts("cluster", files)),
    loadDropped: (files) => takeInput(() => takeDropped(files)),
  };
};

/** A new build of the same chart keeps the scenario. Another chart keeps what was typed or dropped. */
function withChart(work: Work, chart: HeldChart, sameChart: boolean): Work {
  if (work.example) return { ...NO_WORK, charts: { chart }, example: undefined };
  if (sameChart) return { ...work, charts: { ...work.charts, chart }, trial: [], repairs: [] };
  const picks = { ...work.picks, operation: NO_WORK.picks.operation };
  return { ...work, charts: { chart }, picks, sets: [], trial: [], repairs: [] };
}

async function readText(file: File): Promise<TextFile> {
  checkSize(file.name, [file]);
  return yamlFile(file.name, new Uint8Array(await file.arrayBuffer()));
}
