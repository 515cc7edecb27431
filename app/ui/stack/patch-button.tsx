import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { InputError } from "../../errors/input.ts";
import { askAbout } from "../../worker/client.ts";
import type { RepairStep } from "../../worker/job.ts";
import { Button } from "../controls/button.tsx";
import { download } from "../controls/download.ts";
import { useStore } from "../store/store.ts";

async function savePatch(after: RepairStep | undefined): Promise<void> {
  const { job } = useStore.getState();
  if (!job) return;
  const repairs = after ? [...job.repairs, after] : job.repairs;
  const patch = await askAbout({ ...job, repairs }, (service, sent) => service.stackPatch(sent));
  if (!patch) throw new InputError("Nothing has been changed, so there is no patch.");
  download("fix.patch", patch);
}

/** The user's edits, the fixes applied so far, and `after` on top of them. */
export function PatchButton({ after }: { after?: RepairStep }): ReactNode {
  const busy = useStore((state) => state.busy);
  const takeInput = useStore((state) => state.takeInput);
  return (
    <Button
      icon={Download}
      disabled={busy}
      title="For git apply, in the repository's root"
      onClick={() => takeInput(() => savePatch(after))}
    >
      fix.patch
    </Button>
  );
}
