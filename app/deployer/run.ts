import type { Cluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { type ChartObject, crdsAmong, definedKind } from "../deployment/objects.ts";
import type { ChartUse } from "../helm/types.ts";
import { ApiServer } from "../kube/api-server.ts";
import type {
  Touch,
  Cause,
  TraceStep,
  Trace,
  Failure,
  RuntimeApi,
  SideDeletion,
  Presumption,
  RanJob,
  Unchecked,
} from "../trace/trace.ts";
import { uncheckedJobs } from "./unknown-jobs.ts";
/** A failure before it is recorded. `text` is its error before the deployer wraps that. */
export interface NewFailure {
  cause: Cause;
  text: string;
  /** Changes the cluster as if the request had passed, so that the run can carry on. */
  bypass?(): void;
}

export type StepName = Omit<TraceStep, "touches">;

/** What only the deployer can tell of its run. */
type Ending = Pick<
  Trace,
  | "deployer"
  | "chart"
  | "resolved"
  | "rendering"
  | "objects"
  | "previous"
  | "target"
  | "assumptions"
  | "intended"
  | "message"
>;

/** One deployment under way. It carries on past a failure, and remembers where the deployer really stopped. */
export class Run {
  readonly server: ApiServer;
  readonly steps: TraceStep[] = [];
  readonly failures: Failure[] = [];
  readonly retried: Failure[] = [];
  readonly runtimeApis: RuntimeApi[] = [];
  readonly sideDeletions: SideDeletion[] = [];
  readonly unchecked: Unchecked[] = [];
  readonly presumed: Presumption[] = [];
  readonly jobs: RanJob[] = [];
  /** All that the deployment holds, written yet or not. A pod waits for these; whatever else it needs is taken to be there. */
  planned: readonly ChartObject[] = [];
  /** Objects whose pods have had time to start. */
  running: readonly ChartObject[];
  /** The kinds that the chart has CRDs for, by `kindKey`: no pod is taken to register those. */
  shippedKinds: ReadonlySet<string> = new Set();
  /** `error` is the message without its prefix. */
  stopped?: { message: string; error: string; server: ApiServer };
  undoFailure?: Failure;

  constructor(
    readonly before: Cluster,
    readonly deployment: Deployment,
    /** What the deployer prints before any error, and for a kind that is not served. */
    readonly errors: { prefix: string; noSuchKind(subject: ChartObject): string },
  ) {
    this.server = before.server.clone();
    this.running = [...before.releases.values()].flatMap((release) => release.manifest);
  }

  noteShipped(objects: readonly ChartObject[]): void {
    this.shippedKinds = new Set(crdsAmong(objects).map(({ object }) => definedKind(object)));
  }

  begin(step: StepName): void {
    this.steps.push({ ...step, touches: [] });
  }

  record(touch: Omit<Touch, "reached">): void {
    this.steps.at(-1)?.touches.push({ reached: !this.stopped, ...touch });
  }

  /** Records objects that the step passes over. */
  skip(objects: readonly ChartObject[]): void {
    for (const subject of objects)
      this.record({ subject, batch: 0, effect: "skip", before: this.server.get(subject.ref) });
  }

  /** A point at which the deployer gives up if there are failures; `wrap` gives its error from theirs. */
  checkpoint(
    failures: readonly NewFailure[],
    wrap: (texts: string[]) => string,
    prefix = this.errors.prefix,
  ): void {
    if (failures.length === 0) return;
    const error = wrap(failures.map(({ text }) => text));
    this.stopped ??= { message: prefix + error.trimEnd(), error, server: this.server.clone() };
    for (const { cause, text, bypass } of failures) {
      this.failures.push({ cause, step: this.steps.length - 1, message: prefix + wrap([text]).trimEnd() });
      bypass?.();
    }
  }

  /** Takes objects out of the present step, before they are sent again. */
  forget(objects: readonly ChartObject[]): void {
    const step = this.steps.at(-1);
    if (step) step.touches = step.touches.filter(({ subject }) => !objects.includes(subject));
  }

  /** Records failures that a later try got past. */
  passedOnRetry(failures: readonly NewFailure[], wrap: (texts: string[]) => string): void {
    for (const { cause, text } of failures)
      this.retried.push({ cause, step: this.steps.length - 1, message: this.errors.prefix + wrap([text]) });
  }

  /** The ending's `message` is the one for success. */
  finish(ending: Ending): Trace {
    const { deployment, before, stopped, steps, failures, runtimeApis, sideDeletions, undoFailure } = this;
    const after = stopped ? { ...before, server: stopped.server } : ending.intended;
    return {
      ...ending,
      deployment,
      source: deployment.source,
      charts: ending.resolved?.uses ?? [rootUse(ending.chart)],
      steps,
      failures,
      retried: this.retried,
      runtimeApis,
      sideDeletions,
      planned: this.planned,
      presumed: this.presumed,
      jobs: this.jobs,
      unchecked: [
        ...(deployment.unread ?? []),
        ...uncheckedRules(steps),
        ...uncheckedJobs(this),
        ...this.unchecked,
      ],
      undoFailure,
      message: stopped?.message ?? ending.message,
      lost: before.server.custom().filter((stored) => !after.server.get(stored.ref)),
      before,
      after,
    };
  }
}

/** For a chart that is known only by its release. */
function rootUse({ name, version }: Trace["chart"]): ChartUse {
  return { id: name, name, version, library: false, folder: "", enabled: true, tags: [] };
}

function uncheckedRules(steps: TraceStep[]): Unchecked[] {
  if (!steps.some(({ touches }) => touches.some(({ result }) => result?.unchecked.length))) return [];
  return [{ what: "some CEL rules", why: "They use something that only a real API server can work out." }];
}
