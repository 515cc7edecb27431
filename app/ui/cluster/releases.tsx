import { type ReactNode, useEffect, useState } from "react";
import { quote } from "shlex";
import type { Operation } from "../../deployment/flags.ts";
import type { ReleaseListing } from "../../release/secrets.ts";
import { callWorker, Cancelled } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import { Badge } from "../controls/badge.tsx";
import { Button } from "../controls/button.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { pickFiles } from "../intake/file-inputs.tsx";
import { useStore } from "../store/store.ts";
import "./cluster.css";

/** The release is named after the user's own flags, where it wins, and in place of an earlier choice. */
function choose({ release, namespace }: ReleaseListing, operation: Operation): void {
  const { work, report, changeWork } = useStore.getState();
  const lacksChart = operation === "upgrade" && !work.charts.chart;
  if (lacksChart) pickFiles("chart");
  const own = work.flagsLine.replace(/\s*--release \S+ -n \S+\s*$/, "");
  const naming = `--release ${quote(release)} -n ${quote(namespace)}`;
  const flagsLine = [own, naming].filter(Boolean).join(/[#\n]/.test(own) ? "\n" : " ");
  changeWork({
    flagsLine,
    // The report on screen keeps its operation until the chart has come.
    picks: lacksChart && report ? work.picks : { ...work.picks, operation },
    charts: { ...work.charts, previous: undefined },
    repairs: [],
  });
}

function useReleases(): ReleaseListing[] {
  const files = useStore((state) => state.work.cluster);
  const [listed, setListed] = useState<{ files: typeof files; releases: ReleaseListing[] }>();
  useEffect(() => {
    if (files.length === 0) return;
    callWorker((service) => service.listReleases(files)).then(
      (releases) => setListed({ files, releases }),
      (error: unknown) => error instanceof Cancelled || useStore.setState({ alert: messageOf(error) }),
    );
  }, [files]);
  return listed?.files === files ? listed.releases : [];
}

/** The releases that the cluster's files record, each with what can be predicted for it. */
export function Releases(): ReactNode {
  const hasChart = useStore((state) => state.work.charts.chart !== undefined);
  const [shown, more] = useLongList(useReleases(), 8);
  if (shown.length === 0) return null;
  return (
    <section className="releases">
      <h3>Releases in the cluster</h3>
      <ul className="prerequisites" aria-label="Releases">
        {shown.map((listing) => {
          const { release, namespace, revision, status, hasHistory } = listing;
          const action = (operation: Operation, verb: string): ReactNode => (
            <Button
              aria-label={`${verb} ${release} in ${namespace}`}
              onClick={() => choose(listing, operation)}
            >
              {verb}
            </Button>
          );
          return (
            <li key={`${namespace}/${release}`}>
              <div>
                <strong>{release}</strong>
                <span className="muted">
                  in {namespace}, revision {revision}
                </span>
              </div>
              <Badge tone={status === "deployed" ? "ok" : "warning"}>{status}</Badge>
              {hasHistory && action("rollback", "Roll back")}
              {action("upgrade", hasChart ? "Upgrade" : "Upgrade…")}
              {action("uninstall", "Uninstall")}
            </li>
          );
        })}
      </ul>
      {more}
      <p className="muted">These only predict. Stowage never reaches your cluster.</p>
    </section>
  );
}
