import { ChevronDown, FileArchive, FolderOpen, House } from "lucide-react";
import type { ReactNode } from "react";
import type { ChartIdentity } from "../../report/types.ts";
import { Menu, MenuGroup, MenuItem } from "../controls/menu.tsx";
import { pickFiles } from "../intake/file-inputs.tsx";
import { useStore } from "../store/store.ts";
import { Logo } from "./logo.tsx";

export function ChartMenu({ chart }: { chart: ChartIdentity }): ReactNode {
  const live = useStore((state) => state.live);
  const isStack = useStore((state) => state.report?.stack !== undefined);
  const closeChart = useStore((state) => state.closeChart);
  const trigger = (
    <button type="button" title={isStack ? undefined : `SHA-256 ${chart.sha256}`}>
      <span className="chart-name">{chart.name}</span> <span className="muted">{chart.version}</span>
      <ChevronDown size={14} className="muted" aria-hidden />
    </button>
  );
  return (
    <div className="chart-menu">
      <Logo />
      <Menu trigger={trigger}>
        <MenuGroup label="Open">
          <MenuItem icon={FileArchive} onSelect={() => pickFiles("chart")}>
            A .tgz, .zip or saved report…
          </MenuItem>
          <MenuItem icon={FolderOpen} onSelect={() => pickFiles("folder")}>
            A chart folder or a repository…
          </MenuItem>
        </MenuGroup>
        {live && !isStack && (
          <MenuGroup label="Find CRDs lost in packaging">
            <MenuItem icon={FileArchive} onSelect={() => pickFiles("source")}>
              Check against the source archive…
            </MenuItem>
            <MenuItem icon={FolderOpen} onSelect={() => pickFiles("sourceFolder")}>
              Check against the source folder…
            </MenuItem>
          </MenuGroup>
        )}
        <MenuItem icon={House} onSelect={closeChart}>
          Close this {isStack ? "stack" : "chart"}, and see recent work
        </MenuItem>
      </Menu>
    </div>
  );
}
