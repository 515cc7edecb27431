import { FileArchive, FolderOpen, Server, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { VERDICT_LOOKS, VerdictIcon } from "../controls/verdict-icon.tsx";
import { EXAMPLES, type Example } from "../examples/examples.ts";
import { pickFiles } from "../intake/file-inputs.tsx";
import { isWorking } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { ThemeButton } from "../theme/theme-button.tsx";
import { FileChips } from "./file-chips.tsx";
import { ForgetButton } from "./forget-button.tsx";
import { Logo } from "./logo.tsx";

function openExample(example: Example): void {
  const { takeInput, changeWork } = useStore.getState();
  void takeInput(async () => changeWork((await import("../examples/example-work.ts")).exampleWork(example)));
}

function DropTitle(): ReactNode {
  const working = useStore(isWorking);
  return (
    <p className="welcome-drop-title">
      {working && <Spinner size={16} />}
      {working ? "Reading the chart…" : "Drop a chart anywhere"}
    </p>
  );
}

export function Welcome(): ReactNode {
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
          <ul className="chips">
            <FileChips list="valuesFiles" icon={SlidersHorizontal} />
            <FileChips list="cluster" icon={Server} />
          </ul>
        </div>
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
                  <VerdictIcon verdict={example.verdict} size={12} />
                  {VERDICT_LOOKS[example.verdict].label}
                </span>
              </button>
            </li>
          ))}
        </ul>
      </main>
    </div>
  );
}
