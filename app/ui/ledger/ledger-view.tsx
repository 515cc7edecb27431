import { ArrowDown, ArrowUp, Shapes } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { CrdFate, LedgerEntry, Report, Severity } from "../../report/types.ts";
import { EmptyState } from "../controls/empty-state.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { Sheet } from "../controls/sheet.tsx";
import { selectedObjectIds } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { COLUMNS, sortLedger } from "./ledger-columns.ts";
import { FATE_LOOKS, Fate, LedgerRow } from "./ledger-row.tsx";
import { OutsideKinds, outsideNeeds } from "./outside-kinds.tsx";
import { summarise } from "./summary.ts";
import "./ledger.css";

export default function LedgerView(): ReactNode {
  const report = useStore((state) => state.report);
  const [query, setQuery] = useState("");
  if (!report) return null;
  if (report.ledger.length === 0 && outsideNeeds(report).length === 0) {
    return (
      <EmptyState icon={Shapes} title="No CRDs">
        With these values the chart neither supplies a CRD nor uses a custom kind.
      </EmptyState>
    );
  }
  const bar = (
    <>
      <p className="sheet-summary">{summarise(report)}</p>
      {report.ledger.length > 1 && (
        <SearchField
          label="Find a CRD"

          value={query}
          onQuery={setQuery}
        />
      )}
    </>
  );
  return (
    <Sheet label="CRD ledger" bar={bar}>
      {report.ledger.length > 0 && <Ledger report={report} query={report.ledger.length > 1 ? query : ""} />}
      <OutsideKinds report={report} />
    </Sheet>
  );
}

/** The worst error or warning on each object. */
function severitiesOf(report: Report): Map<string, Severity> {
  const serious = report.findings.filter(({ severity, when }) => severity !== "note" && !when);
  return new Map(
    serious.toReversed().flatMap(({ objectIds, severity }) => objectIds.map((id) => [id, severity] as const)),
  );
}

function Ledger({ report, query }: { report: Report; query: string }): ReactNode {
  const selection = useStore((state) => state.selection);
  const select = useStore((state) => state.select);
  const [order, setOrder] = useState({ by: 0, reversed: false });
  const severities = useMemo(() => severitiesOf(report), [report]);
  const entries = useMemo(() => {
    const wanted = query.trim().toLowerCase();
    const matching = report.ledger.filter(({ kind, name }) =>
      `${kind} ${name}`.toLowerCase().includes(wanted),
    );
    const column = COLUMNS[order.by];
    return column ? sortLedger(matching, column, order.reversed) : matching;
  }, [report, query, order]);

  const ids = new Set(selectedObjectIds(report, selection));
  const objectsOf = ({ suppliers, usedBy }: LedgerEntry): string[] => [
    ...suppliers.map(({ object }) => object),
    ...usedBy,
  ];
  const isSelected = (entry: LedgerEntry): boolean =>
    selection?.kind === "crd" ? selection.id === entry.name : objectsOf(entry).some((id) => ids.has(id));
  const [shown, more] = useLongList(entries, 100, entries.findIndex(isSelected) + 1);

  const body = useRef<HTMLTableSectionElement>(null);
  useEffect(() => {
    if (selection) body.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  const fates = new Set(report.ledger.flatMap(({ life }) => Object.values(life ?? {})));
  return (
    <>
      <table className="ledger" aria-label="CRDs">
        <thead>
          <tr>
            {COLUMNS.map(({ title }, by) => {
              const sorted = by === order.by;
              const Arrow = sorted && order.reversed ? ArrowUp : ArrowDown;
              return (
                <th
                  key={title}
                  scope="col"
                  aria-sort={sorted ? (order.reversed ? "descending" : "ascending") : undefined}
                >
                  <button type="button" onClick={() => setOrder({ by, reversed: sorted && !order.reversed })}>
                    {title}
                    <Arrow size={11} aria-hidden />
                  </button>
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody ref={body}>
          {shown.map((entry) => {
            const marks = entry.suppliers.map(({ object }) => severities.get(object));
            return (
              <LedgerRow
                key={entry.name}
                entry={entry}
                severity={marks.includes("error") ? "error" : marks.find(Boolean)}
                selected={isSelected(entry)}
                onSelect={() => select({ kind: "crd", id: entry.name })}
              />
            );
          })}
        </tbody>
      </table>
      {entries.length === 0 && <p className="sheet-note muted">No CRD matches “{query}”.</p>}
      {more}
      <ul className="ledger-key muted" aria-label="Key">
        {Object.entries(FATE_LOOKS)
          .filter(([fate]) => fates.has(fate as CrdFate))
          .map(([fate, { means }]) => (
            <li key={fate}>
              <Fate fate={fate as CrdFate} /> {means}
            </li>
          ))}
      </ul>
    </>
  );
}
