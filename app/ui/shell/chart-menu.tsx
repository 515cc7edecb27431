import { ChevronDown, FileArchive, FolderOpen, House, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ChartIdentity } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Menu, MenuGroup, MenuItem } from "../controls/menu.tsx";
import { forgetEverything } from "../effects/storage.ts";
import { pickFiles } from "../intake/file-inputs.tsx";
import { useStore } from "../store/store.ts";
import { Logo } from "./logo.tsx";

export function ChartMenu({ chart }: { chart: ChartIdentity }): ReactNode {
  const live = useStore((state) => state.live);
  const closeChart = useStore((state) => state.closeChart);
  const [forgetting, setForgetting] = useState(false);
  const trigger = (
    <button type="button" title={`SHA-256 ${chart.sha256}`}>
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
            A chart folder…
          </MenuItem>
        </MenuGroup>
        {live && (
          <MenuGroup label="Find CRDs lost in packaging">
            <MenuItem icon={FileArchive} onSelect={() => pickFiles("source")}>
              Check against the source archive…
            </MenuItem>
            <MenuItem icon={FolderOpen} onSelect={() => pickFiles("sourceFolder")}>
              Check against the source folder…
            </MenuItem>
          </MenuGroup>
        )}
        <MenuGroup label="Your work is kept in this browser">
          {live && (
            <MenuItem icon={House} onSelect={closeChart}>
              Close this chart and its values
            </MenuItem>
          )}
          <MenuItem icon={Trash2} onSelect={() => setForgetting(true)}>
            Forget everything…
          </MenuItem>
        </MenuGroup>
      </Menu>
      {forgetting && (
        <Dialog title="Forget everything?" onClose={() => setForgetting(false)}>
          <p>
            This removes the charts, values, cluster files, decisions and notes that this browser has kept.
          </p>
          <div className="row">
            <Button variant="primary" icon={Trash2} onClick={forgetEverything}>
              Forget everything
            </Button>
            <Button onClick={() => setForgetting(false)}>Keep it</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
