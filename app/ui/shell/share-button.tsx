import { Link } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../controls/button.tsx";
import { deferred } from "../controls/deferred.tsx";
import { Spinner } from "../controls/spinner.tsx";
import { draftOf, redactor } from "../store/draft.ts";
import { isWorking } from "../store/selected.ts";
import { useStore } from "../store/store.ts";

const ShareDialog = deferred(async () => (await import("../share/share-dialog.tsx")).ShareDialog);

export function ShareButton(): ReactNode {
  const [asked, setAsked] = useState(false);
  // A link made sooner would lack the fixes and the other Helms' verdicts.
  const ready = useStore((state) => state.complete && !isWorking(state));
  const waiting = asked && !ready;
  return (
    <>
      <Button variant="primary" icon={waiting ? undefined : Link} onClick={() => setAsked(true)}>
        {waiting && <Spinner />}
        Share
      </Button>
      {asked && ready && <Snapshot onClose={() => setAsked(false)} />}
    </>
  );
}

/** Shares the report as it is on opening, though a sweep may go on behind the dialog. */
function Snapshot({ onClose }: { onClose(): void }): ReactNode {
  const [props] = useState(() => {
    const state = useStore.getState();
    return state.report && { draft: draftOf(state.report, state), redact: state.job && redactor(state.job) };
  });
  return props && <ShareDialog {...props} onClose={onClose} />;
}
