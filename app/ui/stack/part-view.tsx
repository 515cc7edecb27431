import { ArrowLeft, CircleDashed, SquarePen } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { groupBy } from "../../collections/group-by.ts";
import type { ReportPart, ReportPartNeed, StackSummary } from "../../report/types.ts";
import { chartTitle, placeOf } from "../../report/wording.ts";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { listOf } from "../controls/list-of.ts";
import { ShortList } from "../detail/parts.tsx";
import { OrderOf } from "../order/order-view.tsx";
import { ownReport } from "../store/selected.ts";
import { useStore } from "../store/store.ts";

interface Props {
  stack: StackSummary;
  part: ReportPart;
  chart: number;
}

/** One part's own picture, under the way back and what it has to do with the others. */
export function PartView({ stack, part, chart }: Props): ReactNode {
  const { openPart, showView } = useStore.getState();
  const live = useStore((state) => state.live);
  const report = ownReport(part, chart);
  const back = useRef<HTMLButtonElement>(null);
  const { name, namespace, source, reports } = part;

  useEffect(() => {
    back.current?.focus({ preventScroll: true });
    back.current?.scrollIntoView({ block: "nearest" });
  }, []);

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- Escape from any control inside
    <section
      className="stack-part"
      aria-label={name}
      onKeyDown={(event) => {
        const { selection } = useStore.getState();
        const closesMore =
          (selection && selection.kind !== "finding") || event.target instanceof HTMLInputElement;
        if (event.key !== "Escape" || closesMore) return;
        event.preventDefault();
        openPart();
      }}
    >
      <div className="stack-bar">
        <Button ref={back} icon={ArrowLeft} onClick={() => openPart()}>
          Whole stack
        </Button>
        <h2>{name}</h2>
        {reports.length > 1 && (
          <select
            className="field"
            aria-label="Chart of this part"
            value={chart}
            onChange={({ target }) => openPart(name, target.selectedIndex)}
          >
            {reports.map((each, index) => (
              <option key={index} value={index}>
                {chartTitle(each.chart)}
              </option>
            ))}
          </select>
        )}
        <p className="stack-place muted">
          {namespace && `in ${namespace} · `}
          <code>{placeOf(source)}</code>
        </p>
        {live && (
          <Button variant="quiet" icon={SquarePen} onClick={() => showView("values")}>
            Edit its files
          </Button>
        )}
      </div>
      <dl className="stack-needs">
        <Needs title="Needs" needs={stack.needs.filter(({ from }) => from === name)} other="to" />
        <Needs title="Needed by" needs={stack.needs.filter(({ to }) => to === name)} other="from" />
        {report && stack.needs.some(({ from, finding }) => from === name && finding) && (
          <>
            <dt>Below</dt>
            <dd>How it goes once all that it needs is there.</dd>
          </>
        )}
        {report && part.unchecked.length > 0 && (
          <>
            <dt>Not checked</dt>
            <dd>{listOf(part.unchecked.map(({ what }) => what))}</dd>
          </>
        )}
      </dl>
      <div className="stack-own">{report ? <OrderOf report={report} /> : <NoPicture part={part} />}</div>
    </section>
  );
}

function Needs({
  title,
  needs,
  other,
}: {
  title: string;
  needs: ReportPartNeed[];
  other: "from" | "to";
}): ReactNode {
  const isOrdered = useStore(({ report }) => report?.stack?.tool !== "charts");
  if (needs.length === 0) return null;
  return (
    <>
      <dt>{title}</dt>
      <dd>
        <ShortList
          className="stack-need-list"
          items={[...groupBy(needs, (need) => need[other])]}
          show={([name, own]) => (
            <>
              <PartLink name={name} />{" "}
              <span className="muted">for {listOf(own.map(({ what }) => what))}</span>
              {isOrdered && own.some(({ declared }) => !declared) && <strong> not ordered</strong>}
            </>
          )}
        />
      </dd>
    </>
  );
}

function PartLink({ name }: { name: string }): ReactNode {
  return (
    <button type="button" className="link" onClick={() => useStore.getState().openPart(name)}>
      {name}
    </button>
  );
}

function NoPicture({ part: { verdict, unchecked } }: { part: ReportPart }): ReactNode {
  const showView = useStore((state) => state.showView);
  if (verdict === "unchecked") {
    return (
      <EmptyState
        icon={CircleDashed}
        title="Nothing of it could be read"
        action={<Button onClick={() => showView("charts")}>Show all that is not checked</Button>}
      >
        {unchecked.map(({ what, why }) => `Not checked: ${what}. ${why}`).join(" ")}
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={CircleDashed} title="No picture of its own">
      {verdict === "inactive" ? "It deploys nothing." : "The link left it out, to fit."}
    </EmptyState>
  );
}
