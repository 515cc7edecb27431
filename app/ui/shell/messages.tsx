import { X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { cancelWorker } from "../../worker/client.ts";
import { Button } from "../controls/button.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { Spinner } from "../controls/spinner.tsx";
import type { Offer } from "../store/report-slice.ts";
import { isWorking } from "../store/selected.ts";
import { useStore } from "../store/store.ts";

/** Work that ends sooner needs no word. */
const SLOW_MS = 1000;

/** They float over the page, so the report neither moves nor goes. */
export function Messages(): ReactNode {
  const alert = useStore((state) => state.alert);
  const notice = useStore((state) => state.notice);
  const offer = useStore((state) => state.offer);
  const working = useStore((state) => isWorking(state) && !state.question);
  return (
    <div className="messages">
      {alert && (
        <div className="message" data-tone="error" role="alert">
          <SeverityIcon severity="error" size={16} />
          <p>{alert}</p>
          <Dismiss message="alert" />
        </div>
      )}
      <output>
        {notice && (
          <span className="message" data-tone="warning">
            <SeverityIcon severity="warning" size={16} />
            <span>{notice}</span>
            <Dismiss message="notice" />
          </span>
        )}
        {offer && <OfferMessage {...offer} />}
        {working && <SlowWork />}
      </output>
    </div>
  );
}

function Dismiss({ message }: { message: "alert" | "notice" | "offer" }): ReactNode {
  const dismiss = (): void => useStore.setState({ [message]: undefined });
  return <Button variant="quiet" icon={X} aria-label="Dismiss" onClick={dismiss} />;
}

function OfferMessage({ text, label, accept }: Offer): ReactNode {
  return (
    <span className="message" data-tone="note">
      <span>{text}</span>
      <Button
        onClick={() => {
          useStore.setState({ offer: undefined });
          accept();
        }}
      >
        {label}
      </Button>
      <Dismiss message="offer" />
    </span>
  );
}

function SlowWork(): ReactNode {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    slow && (
      <span className="message" data-tone="neutral">
        <Spinner size={16} />
        <span>Still working on the chart…</span>
        <Button onClick={cancelWorker}>Cancel</Button>
      </span>
    )
  );
}
