import type { ReactNode } from "react";
import { type Cell, cellsOf } from "../../report/deployers.ts";
import type { Report } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { VerdictIcon } from "../controls/verdict-icon.tsx";
import { useStore } from "../store/store.ts";

export function DeployerTable({ report, onClose }: { report: Report; onClose(): void }): ReactNode {
  const live = useStore((state) => state.live);
  const complete = useStore((state) => state.complete);

  function show({ deployer, helm }: Cell): void {
    useStore.getState().pick({ deployer, helm });
    onClose();
  }

  return (
    <Dialog title={`${report.chart.name} under each deployer`} onClose={onClose}>
      <table className="deployer-table">
        <tbody>
          {cellsOf(report).map((cell) => (
            <tr key={cell.title} aria-current={cell.isOwn || undefined}>
              <th scope="row">
                <VerdictIcon outcome={cell} size={15} />
                {cell.title}
              </th>
              <td>{cell.headline}</td>
              <td>
                {cell.isOwn ? (
                  <span className="muted">On show</span>
                ) : (
                  live && (
                    <Button aria-label={`Show ${cell.title}`} onClick={() => show(cell)}>
                      Show
                    </Button>
                  )
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        {live && !complete && <Spinner size={13} />} Each has the same chart, values and cluster, and those of
        the options that it has a place for. For kubectl it is <code>helm template | kubectl apply</code>.
      </p>
    </Dialog>
  );
}
