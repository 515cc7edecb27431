import type { ChartSource } from "../archive/types.ts";
import { HELM_TRAITS, type HelmTraits } from "../helm/versions.ts";
import type { ApiServer } from "../kube/api-server.ts";
import type { Action, Phase } from "./phases.ts";
import type { Renderer } from "./render.ts";
import type { Scenario } from "./scenario.ts";
import type {
  ChartObject,
  Failure,
  Obstacle,
  RuntimeApi,
  SideDeletion,
  Touch,
  TraceStep,
  Unchecked,
  World,
} from "./trace.ts";
import { failurePrefix } from "./wording.ts";

/** An obstacle, and the error that it gives before Helm wraps it. */
export interface Fault {
  obstacle: Obstacle;
  text: string;
  /** Changes the cluster so that the plan can carry on. */
  mend?(): void;
}

/** One operation under way. It goes on past a failure as if that were mended, and remembers where Helm stopped. */
export class Run {
  readonly traits: HelmTraits;
  readonly server: ApiServer;
  readonly steps: TraceStep[] = [];
  readonly failures: Failure[] = [];
  readonly runtimeApis: RuntimeApi[] = [];
  readonly sideDeletions: SideDeletion[] = [];
  readonly unchecked: Unchecked[] = [];
  /** Objects whose pods have had time to start. */
  running: readonly ChartObject[];
  /** The kinds that the chart has CRDs for, by `kindKey`: no pod is taken to register those. */
  shippedKinds: ReadonlySet<string> = new Set();
  serverSide: boolean;
  /** `cause` is the message without Helm's prefix. */
  stopped?: { message: string; cause: string; server: ApiServer };
  undoFailure?: Failure;

  constructor(
    readonly before: World,
    readonly source: ChartSource,
    readonly scenario: Scenario,
    /** For a plan of only a part of the chart. */
    readonly renderer?: Renderer,
  ) {
    this.traits = HELM_TRAITS[scenario.helm];
    this.server = before.server.clone();
    this.running = [...before.releases.values()].flatMap((release) => release.manifest);
    this.serverSide = this.traits.serverSideApply && !scenario.flags.clientSide;
  }

  begin(phase: Phase, action: Action): void {
    this.steps.push({ phase, action, touches: [] });
  }

  record(touch: Omit<Touch, "reached">): void {
    this.steps.at(-1)?.touches.push({ reached: !this.stopped, ...touch });
  }

  /** A point at which Helm gives up if there are faults; `wrap` gives its error from theirs. */
  checkpoint(
    faults: readonly Fault[],
    wrap: (texts: string[]) => string,
    prefix = failurePrefix(this.scenario),
  ): void {
    if (faults.length === 0) return;
    const cause = wrap(faults.map(({ text }) => text));
    this.stopped ??= { message: prefix + cause.trimEnd(), cause, server: this.server.clone() };
    for (const fault of faults) {
      const helmSays = prefix + wrap([fault.text]).trimEnd();
      this.failures.push({ obstacle: fault.obstacle, step: this.steps.length - 1, helmSays });
      fault.mend?.();
    }
  }
}
