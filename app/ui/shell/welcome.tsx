import { FileArchive, FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { deferred } from "../controls/deferred.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { VERDICT_LABELS, VerdictIcon } from "../controls/verdict-icon.tsx";
import { EXAMPLES, type Example } from "../examples/examples.ts";
import { pickFiles } from "../intake/file-inputs.tsx";
import { isWorking } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { hasScenario, newWorkspace } from "../store/workspace.ts";
import { ThemeButton } from "../theme/theme-button.tsx";
import { ForgetButton } from "./forget-button.tsx";
import { Logo } from "./logo.tsx";
import { Recent } from "./recent.tsx";

const Waiting = deferred(async () => (await import("./waiting.tsx")).Waiting);

function openExample(example: Example): void {
  const { takeInput, enter } = useStore.getState();
  void takeInput(async () => {
    const { exampleWork } = await import("../examples/example-work.ts");
    enter(newWorkspace({ work: exampleWork(example) }));
  });
}

function DropTitle(): ReactNode {
  const working = useStore(isWorking);
  return (
    <p className="welcome-drop-title">
      {working && <Spinner size={16} />}
      {working ? "Reading the chart…" : "Drop a chart or a repository anywhere"}
    </p>
  );
}

export function Welcome(): ReactNode {
  const isWaiting = useStore(
    ({ work, workspace, busy }) => !busy && (hasScenario(work) || Boolean(workspace.chartName)),
  );
  return (
    <div className="welcome">
      <header>
        <Logo />
        <strong>Stowage</strong>
        <ForgetButton />
        <ThemeButton />
      </header>
      <main>
        <h1>Will this chart install?</h1>
        <p className="welcome-lead">
          See what <code>helm install</code>, <code>upgrade</code> and <code>uninstall</code> will do to a
          chart's CRDs and custom resources: in which order, where Helm stops, what is lost, and how to fix
          it.
        </p>
        <div className="welcome-drop">
          <DropTitle />
          <div className="row">
            <Button variant="primary" icon={FileArchive} onClick={() => pickFiles("chart")}>
              Choose a .tgz or .zip
            </Button>
            <Button icon={FolderOpen} onClick={() => pickFiles("folder")}>
              Choose a folder
            </Button>
          </div>
          <p className="muted">It never leaves this browser, and no cluster is needed.</p>
          {isWaiting && <Waiting />}
        </div>
        <Recent />
        <h2 className="eyebrow" id="examples">
          Or try an example
        </h2>
        <ul className="examples" aria-labelledby="examples">
          {EXAMPLES.map((example) => (
            <li key={example.title}>
              <button type="button" onClick={() => openExample(example)}>
                <strong>{example.title}</strong>
                <span className="muted">{example.story}</span>
                <span className="example-verdict muted">
                  <VerdictIcon outcome={example} size={12} />
                  {VERDICT_LABELS[example.verdict]}
                </span>
              </button>
            </li>
          ))}
        </ul>
      </main>
      <footer className="muted">
        Open source under Apache-2.0.{" "}
        <a href="licenses.txt" target="_blank">
          Third-party licences
        </a>
      </footer>
    </div>
  );
}
