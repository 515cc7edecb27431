import { PackageOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { isDeclaration } from "../../flags/is-declaration.ts";
import type { State } from "../store/state.ts";
import { useStore } from "../store/store.ts";
import { droppedFiles } from "./dropped-files.ts";
import { loadDropped, loadPasted } from "./load.ts";

function promise({ report, live, view }: State): string {
  if (!live) return `Drop the ${report?.stack ? "repository" : "chart"} to make this report live`;
  return report && view === "compare" ? "Drop the chart to upgrade from" : "Drop to open";
}

/** An Application or HelmRelease is taken wherever it is pasted, but for a note's text. */
function takePaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const isNote = event.target instanceof HTMLTextAreaElement && !event.target.closest(".flags-box");
  if (isNote || !isDeclaration(text)) return;
  event.preventDefault();
  event.stopPropagation();
  void loadPasted(text);
}

/** Makes the whole window take files. It listens first, so that an editor does not paste them. */
export function DropTarget(): ReactNode {
  const [dragging, setDragging] = useState(false);
  const title = useStore(promise);

  useEffect(() => {
    const listening = new AbortController();
    function listen(type: "dragenter" | "dragover" | "drop", handle: (transfer: DataTransfer) => void): void {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        handle(event.dataTransfer);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    }
    listen("dragenter", () => setDragging(true));
    listen("dragover", () => setDragging(true));
    listen("drop", (transfer) => {
      setDragging(false);
      void useStore.getState().takeInput(async () => loadDropped(await droppedFiles(transfer)));
    });
    addEventListener("paste", takePaste, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  if (!dragging) return null;
  return (
    <div className="drop-target" aria-hidden onDragLeave={() => setDragging(false)}>
      <div>
        <PackageOpen size={32} strokeWidth={1.5} />
        <strong>{title}</strong>
        <span className="muted">
          Charts, a repository, values, an Application or HelmRelease, kubectl output or a saved report
        </span>
      </div>
    </div>
  );
}
