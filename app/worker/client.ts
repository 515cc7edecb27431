import { type Remote, wrap } from "comlink";
import { type HeldChart, heldBy, type Job, mapCharts, type SentJob } from "./job.ts";
import type { Service } from "./service.ts";
import type { Opened } from "./open-charts.ts";

/** A call ended because the user cancelled it. */
export class Cancelled extends Error {}

class Crashed extends Error {}

/** One worker, from its start to its end. */
class Connection {
  private readonly worker = new Worker(new URL("./main.ts", import.meta.url), { type: "module" });
  private readonly service = wrap<Service>(this.worker);
  private readonly waiting = new Set<(reason: Error) => void>();
  readonly opened = new Map<string, Promise<Opened>>();
  ending: Error | undefined;

  constructor() {
    this.worker.addEventListener("error", ({ message = "its code could not be loaded" }) =>
      this.end(new Crashed(`The analysis stopped: ${message}`)),
    );
  }

  /** Comlink alone would wait for ever on a worker that has ended. */
  call<Result>(ask: (service: Remote<Service>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.ending) return reject(this.ending);
      this.waiting.add(reject);
      ask(this.service)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  open(chart: HeldChart): Promise<Opened> {
    const opened = this.opened.get(chart.id) ?? this.call<Opened>((service) => service.open(chart));
    this.opened.set(chart.id, opened);
    return opened;
  }

  end(reason: Error): void {
    this.ending = reason;
    this.worker.terminate();
    for (const reject of this.waiting) reject(reason);
  }
}

let current: Connection | undefined;

/** After a crash, tries once more in a new worker. */
async function connected<Result>(task: (connection: Connection) => Promise<Result>): Promise<Result> {
  const attempt = (): Promise<Result> => {
    if (!current || current.ending) current = new Connection();
    return task(current);
  };
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Crashed) return attempt();
    throw error;
  }
}

export function callWorker<Result>(ask: (service: Remote<Service>) => Promise<Result>): Promise<Result> {
  return connected((connection) => connection.call(ask));
}

export function openInWorker(chart: HeldChart): Promise<Opened> {
  return connected((connection) => connection.open(chart));
}

/** Asks about a job, after handing over those of its charts that this worker has not seen. */
export function askAbout<Result>(
  job: Job,
  ask: (service: Remote<Service>, job: SentJob) => Promise<Result>,
): Promise<Result> {
  return connected(async (connection) => {
    await Promise.all(heldBy(job).map((chart) => connection.open(chart)));
    const stack = job.stack && { ...job.stack, given: job.stack.given.map(({ id }) => id) };
    return connection.call((service) =>
      ask(service, { ...job, stack, charts: mapCharts(job.charts, ({ id }) => id) }),
    );
  });
}

/** Frees a chart's memory in the worker. */
export function closeInWorker({ id }: HeldChart): void {
  // A worker that has ended holds nothing, so its refusal does not matter.
  if (current?.opened.delete(id)) current.call((service) => service.close(id)).catch(() => undefined);
}

/** Ends the worker: nothing else interrupts a template that runs away. The next call starts a new one. */
export function cancelWorker(): void {
  current?.end(new Cancelled("Cancelled."));
}
