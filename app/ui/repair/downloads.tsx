import { Download, FileArchive, FileDiff, Terminal } from "lucide-react";
import type { ReactNode } from "react";
import type { Files } from "../../archive/types.ts";
import { askAbout } from "../../worker/client.ts";
import type { RepairStep } from "../../worker/job.ts";
import { Button } from "../controls/button.tsx";
import { download } from "../controls/download.ts";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { useStore } from "../store/store.ts";

function saveOne(files: Files, ending: string): void {
  const [name, bytes] = [...files].find(([path]) => path.endsWith(ending)) ?? [];
  if (name && bytes) download(name, bytes.slice());
  else useStore.setState({ notice: "These fixes leave the chart as it is. Download the commands instead." });
}

/** apply.sh needs the other files beside it. */
async function saveAll(files: Files, chart: string): Promise<void> {
  const { zipSync } = await import("fflate");
  download(`${chart}-fixes.zip`, zipSync(Object.fromEntries(files), { level: 0 }).slice());
}

/** The fixes applied so far, and `after` on top of them. */
export function Downloads({ after }: { after?: RepairStep }): ReactNode {
  function save(hand: (files: Files, chart: string) => unknown): void {
    const { job, report, takeInput } = useStore.getState();
    if (!job || !report) return;
    const repairs = after ? [...job.repairs, after] : job.repairs;
    void takeInput(async () => {
      await hand(
        await askAbout({ ...job, repairs }, (service, sent) => service.repairFiles(sent)),
        report.chart.name,
      );
    });
  }
  return (
    <Menu trigger={<Button icon={Download}>Download</Button>}>
      <MenuItem icon={FileDiff} onSelect={() => save((files) => saveOne(files, ".patch"))}>
        Patch, for git apply
      </MenuItem>
      <MenuItem icon={FileArchive} onSelect={() => save((files) => saveOne(files, ".tgz"))}>
        Fixed chart (.tgz)
      </MenuItem>
      <MenuItem icon={Terminal} onSelect={() => save(saveAll)}>
        Commands, with their files (.zip)
      </MenuItem>
    </Menu>
  );
}
