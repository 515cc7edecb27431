import { Table2 } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import type { HelmVersion } from "../../helm/types.ts";
import { cellsOf, verdictWords } from "../../report/deployers.ts";
import type { Report } from "../../report/types.ts";
import { Spinner } from "../controls/spinner.tsx";
import { VERDICT_LABELS, VerdictIcon } from "../controls/verdict-icon.tsx";
import { useStore } from "../store/store.ts";
import { DeployerTable } from "./deployer-table.tsx";

const ALWAYS_SHOWN: HelmVersion[] = [3, 4];

/** Each Helm's verdict, and the way to those of the other deployers. Those still being worked out hold their place. */
export function OtherVerdicts({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const complete = useStore((state) => state.complete);
  const pick = useStore((state) => state.pick);
  const [showsTable, setShowsTable] = useState(false);
  const cells = cellsOf(report);
  const ofHelm = cells.filter(({ deployer }) => deployer === "helm");
  const others = cells.filter(({ deployer }) => deployer !== "helm");
  const helms = new Set([...ofHelm.map(({ helm }) => helm), ...(complete ? [] : ALWAYS_SHOWN)]);
  return (
    <>
      <span className="helm-verdicts">
        {[...helms].toSorted().map((helm) => {
          const cell = ofHelm.find((other) => other.helm === helm);
          return (
            <button
              key={helm}
              type="button"
              title={cell?.headline}
              aria-pressed={!!cell?.isOwn}
              disabled={!live}
              onClick={() => pick({ deployer: "helm", helm })}
            >
              {cell ? <VerdictIcon outcome={cell} size={13} /> : <Spinner size={13} />}
              Helm {helm} {cell ? VERDICT_LABELS[cell.verdict].toLowerCase() : "…"}
            </button>
          );
        })}
        {!report.stack && (others.length > 0 || !complete) && (
          <button
            type="button"
            aria-haspopup="dialog"
            aria-label="Compare deployers"
            title={others.map((cell) => `${cell.title} ${verdictWords(cell)}`).join(", ")}
            onClick={() => setShowsTable(true)}
          >
            {complete ? (
              others.map(({ title, isOwn, ...outcome }) => (
                <Fragment key={title}>
                  <VerdictIcon outcome={outcome} size={13} />
                  {isOwn ? <strong>{title}</strong> : <span>{title}</span>}
                </Fragment>
              ))
            ) : (
              <>
                <Spinner size={13} /> Other deployers …
              </>
            )}
            <Table2 size={13} aria-hidden />
          </button>
        )}
      </span>
      {showsTable && <DeployerTable report={report} onClose={() => setShowsTable(false)} />}
    </>
  );
}
