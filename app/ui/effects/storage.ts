import { clear, createStore, getMany, setMany } from "idb-keyval";
import { shallow } from "zustand/shallow";
import { messageOf } from "../../worker/failure.ts";
import type { State } from "../store/state.ts";
import { useStore } from "../store/store.ts";
import type { Work } from "../store/work.ts";

/** Raise it when a stored type changes: what another version stored is passed over. */
const VERSION = 1;

const database = createStore("stowage", "work");

/** In records of their own, so that typing a note does not write the chart again. */
const RECORDS = {
  charts: (state: State) => ({ charts: keptWork(state).charts }),
  scenario: (state: State) => {
    const { charts: _charts, ...scenario } = keptWork(state);
    return scenario;
  },
  shared: ({ shared }: State) => ({ shared }),
  progress: ({ review, reviewedChart, shelvedReviews, valuesDraft, view, selection }: State) => ({
    review,
    reviewedChart,
    shelvedReviews,
    valuesDraft,
    view,
    selection,
  }),
};

type RecordName = keyof typeof RECORDS;
export type Stored = { [Name in RecordName]: ReturnType<(typeof RECORDS)[Name]> };

const NAMES = Object.keys(RECORDS) as RecordName[];

/** Work that has not given a report is not kept, so a chart that hangs the tab cannot do so again on reload. */
function keptWork({ work, goodWork }: State): Work {
  return work.charts.chart ? goodWork : work;
}

/** Work on a link has its own place, so that opening one leaves the user's own work alone. */
function keyOf(link: string, name: string): string {
  return `${link ? "link" : "own"}/${name}`;
}

/** `link` is the address's fragment, or "" for the user's own work. */
export async function readStored(link: string): Promise<Stored | undefined> {
  const keys = ["stamp", ...NAMES].map((name) => keyOf(link, name));
  const [stamp, ...records] = await getMany(keys, database);
  if (stamp?.version !== VERSION || stamp.link !== link) return undefined;
  return Object.fromEntries(NAMES.map((name, index) => [name, records[index]])) as Stored;
}

let stopKeeping = (): void => undefined;

/** Stores each change from now on. */
export function keepWork(link: string): void {
  let written: Partial<Record<RecordName, object>> = {};
  // Another tab may have stored its work meanwhile, and half of each would make no sense.
  addEventListener("focus", () => (written = {}));
  stopKeeping = useStore.subscribe((state) => {
    const changed = NAMES.map((name) => [name, RECORDS[name](state)] as const).filter(
      ([name, record]) => !shallow<object | undefined>(record, written[name]),
    );
    if (!changed.length) return;
    written = { ...written, ...Object.fromEntries(changed) };
    const entries = [["stamp", { version: VERSION, link }] as const, ...changed];
    setMany(
      entries.map(([name, record]) => [keyOf(link, name), record]),
      database,
    ).catch(giveUp);
  });
}

export function giveUp(error: unknown): void {
  stopKeeping();
  useStore.setState({ notice: `This browser will not keep your work over a reload: ${messageOf(error)}` });
}

export async function forgetEverything(): Promise<void> {
  stopKeeping();
  await clear(database).catch(giveUp);
  location.replace(location.pathname + location.search);
}
