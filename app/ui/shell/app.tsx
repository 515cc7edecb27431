import type { ReactNode } from "react";
import { DropTarget } from "../intake/drop-target.tsx";
import { FileInputs } from "../intake/file-inputs.tsx";
import { WhichChart } from "../intake/which-chart.tsx";
import { useStore } from "../store/store.ts";
import { Boundary } from "./boundary.tsx";
import { Messages } from "./messages.tsx";
import { Workspace } from "./preload.ts";
import { Welcome } from "./welcome.tsx";
import "./app.css";

export function App(): ReactNode {
  const report = useStore((state) => state.report);
  const starting = useStore((state) => state.starting);
  return (
    <>
      <Boundary resetKey={report}>
        {report ? <Workspace report={report} /> : !starting && <Welcome />}
      </Boundary>
      <Messages />
      <FileInputs />
      <WhichChart />
      <DropTarget />
    </>
  );
}
