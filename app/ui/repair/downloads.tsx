import { Download, FileArchive, FileDiff, Terminal } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { RepairContents } from "../../repair/contents.ts";
import type { Files } from "../../archive/types.ts";
import { counted } from "../../report/counted.ts";
import { askAbout } from "../../worker/client.ts";
import { messageOf } from "../../worker/failure.ts";
import type { Job, RepairStep } from "../../worker/job.ts";
import { Button } from "../controls/button.tsx";
import { download } from "../controls/download.ts";
import { listOf } from "../controls/list-of.ts";
import { Menu, MenuItem } from "../controls/menu.tsx";
import { PatchButton } from "../stack/patch-button.tsx";
import { useStore } from "../store/store.ts";

function saveOne(files: Files, ending: string): void {
  const [name, bytes] = [...files].find(([path]) => path.endsWith(ending)) ?? [];
  if (name && bytes) download(name, bytes.slice());
}

async function saveAll(files: Files, chart: string): Promise<void> {
  const { zipFiles } = await import("../../archive/zip.ts");
  download(`${chart}-fixes.zip`, zipFiles(files));
}

/** The fixes applied so far, and `after` on top of them. */
export function Downloads({ after }: { after?: RepairStep }): ReactNode {
  const isStack = useStore((state) => state.report?.stack !== undefined);
  if (isStack) return <PatchButton after={after} />;
  return (
    <Menu trigger={<Button icon={Download}>Download</Button>}>
      <Forms after={after} />
    </Menu>
  );
}

/** Mounted when the menu opens. It offers only what is a whole fix by itself. */
function Forms({ after }: { after?: RepairStep }): ReactNode {
  const [job] = useState((): Job | undefined => {
    const { job: shown } = useStore.getState();
    return shown && after ? { ...shown, repairs: [...shown.repairs, after] } : shown;
  });
  const [{ contents, failure }, setAnswer] = useState<{ contents?: RepairContents; failure?: string }>({});
  useEffect(() => {
    if (!job) return;
    askAbout(job, (service, sent) => service.repairContents(sent)).then(
      (answer) => setAnswer({ contents: answer }),
      (error: unknown) => setAnswer({ failure: messageOf(error) }),
    );
  }, [job]);
  if (!contents) return <p className="download-note muted">{failure ?? "Preparing…"}</p>;

  function save(hand: (files: Files, chart: string) => unknown): void {
    const { report, takeInput } = useStore.getState();
    if (!job || !report) return;
    void takeInput(async () => {
      await hand(await askAbout(job, (service, sent) => service.repairFiles(sent)), report.chart.name);
    });
  }
  const { editsChart, hasPatch, alsoNeeds, holdsValues, errors } = contents;
  const alone = alsoNeeds.length === 0;
  const notes = [
    !alone && `The chart alone is no fix: it takes ${listOf(alsoNeeds)}. Run apply.sh from the zip.`,
    errors > 0 && `This leaves ${counted(errors, "error")} to mend.`,
    holdsValues && "The zip holds your values, secrets included.",
  ].filter(Boolean);
  return (
    <>
      {alone && hasPatch && (
        <MenuItem icon={FileDiff} onSelect={() => save((files) => saveOne(files, ".patch"))}>
          Patch, for git apply
        </MenuItem>
      )}
      {alone && editsChart && errors === 0 && (
        <MenuItem icon={FileArchive} onSelect={() => save((files) => saveOne(files, ".tgz"))}>
          Fixed chart (.tgz)
        </MenuItem>
      )}
      <MenuItem icon={Terminal} onSelect={() => save(saveAll)}>
        Commands, with their files{holdsValues && " and your values"} (.zip)
      </MenuItem>
      {notes.length > 0 && <p className="download-note muted">{notes.join(" ")}</p>}
    </>
  );
}
