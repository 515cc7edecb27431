import { FilePlus, Plug, Server } from "lucide-react";
import { type ReactNode, useState } from "react";
import { snapshotScript } from "../../cluster/snapshot.ts";
import { counted } from "../../report/counted.ts";
import type { Report } from "../../report/types.ts";
import { Commands } from "../code/listing.tsx";
import { Button } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { pickFiles } from "../intake/file-inputs.tsx";
import { useStore } from "../store/store.ts";
import { AssumeButton } from "./assume-button.tsx";
import { ClusterChips } from "./cluster-chips.tsx";
import { Releases } from "./releases.tsx";
import "./cluster.css";

export function ClusterView(): ReactNode {
  const report = useStore((state) => state.report);
  const live = useStore((state) => state.live);
  if (!report) return null;
  if (!live) {
    const { clusterFiles, apiVersions } = report.scenario;
    return (
      <EmptyState
        icon={Server}
        title={
          clusterFiles ? `Made with ${counted(clusterFiles, "cluster file")}` : "Made without cluster files"
        }
      >
        {apiVersions.length > 0 && `Assumed to be installed: ${apiVersions.join(", ")}. `}
        Drop the chart to try it against your own cluster.
      </EmptyState>
    );
  }
  return (
    <div className="cluster-view">
      <Prerequisites report={report} />
      <Releases />
      <section>
        <h3>Use what your cluster holds</h3>
        <p className="muted">
          Run this, and drop the result anywhere on the page. It stays in your browser. Plain manifests work
          too.
        </p>
        <Commands lines={[snapshotScript()]} />
        <p className="muted">
          It only reads, and <code>stowage snapshot</code> does the same.{" "}
          <strong>The file holds secrets:</strong> the values and Secrets of every release. None of them goes
          into a link or export.
        </p>
        <div className="row">
          <Button icon={FilePlus} onClick={() => pickFiles("cluster")}>
            Add cluster files…
          </Button>
          <ul className="chips" aria-label="Files of the cluster">
            <ClusterChips />
          </ul>
        </div>
      </section>
      <AssumeAny />
    </div>
  );
}

function Prerequisites({ report }: { report: Report }): ReactNode {
  const missing = report.findings.flatMap(({ id, prerequisite }) =>
    prerequisite ? { id, prerequisite } : [],
  );
  return (
    missing.length > 0 && (
      <section>
        <h3>The chart needs these from the cluster</h3>
        <ul className="prerequisites" aria-label="Prerequisites">
          {missing.map(({ id, prerequisite }) => (
            <li key={id}>
              <div>
                {prerequisite.project && <strong>{prerequisite.project}</strong>}
                <code className="muted">{prerequisite.apis.join(", ")}</code>
              </div>
              <AssumeButton prerequisite={prerequisite} />
            </li>
          ))}
        </ul>
      </section>
    )
  );
}

function AssumeAny(): ReactNode {
  const assume = useStore((state) => state.assume);
  const [api, setApi] = useState("");
  return (
    <section>
      <h3>Assume an API</h3>
      <p className="muted">The cluster is taken to serve it, and to accept any object of it.</p>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          assume([api.trim()]);
          setApi("");
        }}
      >
        <input
          className="field"
          aria-label="API to assume"
          placeholder="cert-manager.io/v1/Certificate"
          title="group/version, or group/version/Kind"
          pattern="\s*[^\s\/]+(/[^\s\/]+){1,2}\s*"
          required
          spellCheck={false}
          value={api}
          onChange={({ target }) => setApi(target.value)}
        />
        <Button type="submit" icon={Plug}>
          Assume
        </Button>
      </form>
    </section>
  );
}
