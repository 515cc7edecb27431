import { Presentation } from "lucide-react";
import type { ReactNode } from "react";
import type { Report } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { FlagsBox } from "../scenario/flags-box.tsx";
import { Pickers } from "../scenario/pickers.tsx";
import { StackPickers } from "../stack/stack-pickers.tsx";
import { useStore } from "../store/store.ts";
import { ThemeButton } from "../theme/theme-button.tsx";
import { ChartMenu } from "./chart-menu.tsx";
import { ForgetButton } from "./forget-button.tsx";
import { ShareButton } from "./share-button.tsx";

export function Toolbar({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const flagsLine = useStore((state) => state.work.flagsLine);
  const present = useStore((state) => state.present);
  return (
    <header className="toolbar">
      <ChartMenu chart={report.chart} />
      <div className="toolbar-scenario">
        {report.stack ? <StackPickers report={report} /> : <Pickers report={report} />}
        {live && !report.stack && <FlagsBox entered={flagsLine} />}
      </div>
      <div className="toolbar-actions">
        <ForgetButton />
        <ThemeButton />
        <Button icon={Presentation} onClick={() => present(true)}>
          Present
        </Button>
        <ShareButton />
      </div>
    </header>
  );
}
