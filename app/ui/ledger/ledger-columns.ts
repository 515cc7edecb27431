import type { CrdFate, LedgerEntry } from "../../report/types.ts";

export const EVENTS = {
  install: "Install",
  upgrade: "Upgrade",
  skipCrds: "--skip-crds",
  uninstall: "Uninstall",
} as const;
export type LifeEvent = keyof typeof EVENTS;

/** The worst first, so that one click on a heading brings the trouble to the top. */
const FATES: CrdFate[] = ["deleted", "refused", "skipped", "left", "kept", "updated", "created"];

interface LedgerColumn {
  title: string;
  keyOf(entry: LedgerEntry): string | number;
}

export const COLUMNS: LedgerColumn[] = [
  { title: "Kind", keyOf: ({ kind, name }) => `${kind} ${name}` },
  {
    title: "Supplied by",
    keyOf: ({ suppliers }) => suppliers.map(({ chart, delivery }) => `${chart} ${delivery}`).join(),
  },
  { title: "Versions", keyOf: ({ versions }) => versions.map(({ name }) => name).join() },
  { title: "Users", keyOf: ({ usedBy }) => -usedBy.length },
  ...Object.entries(EVENTS).map(([event, title]) => ({
    title,
    keyOf: ({ life }: LedgerEntry) => (life ? FATES.indexOf(life[event as LifeEvent]) : 0),
  })),
];

export function sortLedger(
  entries: LedgerEntry[],
  { keyOf }: LedgerColumn,
  reversed: boolean,
): LedgerEntry[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return entries.toSorted((first, second) => {
    const [a, b] = reversed ? [keyOf(second), keyOf(first)] : [keyOf(first), keyOf(second)];
    return typeof a === "number" && typeof b === "number" ? a - b : compare(`${a}`, `${b}`);
  });
}
