import { CornerDownLeft, Terminal } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { isDeclaration } from "../../flags/is-declaration.ts";
import { messageOf } from "../../worker/failure.ts";
import { loadPasted } from "../intake/load.ts";
import { withFlagsLine } from "../store/scenario.ts";
import { useStore } from "../store/store.ts";
import "./scenario.css";

function enterFlags(line: string): void {
  const { work, changeWork } = useStore.getState();
  try {
    changeWork(withFlagsLine(work, line));
  } catch (error) {
    useStore.setState({ alert: messageOf(error) });
  }
}

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** A text area, because an input would join the lines of a pasted block, and its first comment would hide them all. */
export function FlagsBox({ entered }: { entered: string }): ReactNode {
  const [line, setLine] = useState(entered);
  const [lastEntered, setLastEntered] = useState(entered);
  const [editing, setEditing] = useState(false);
  const turnedDown = useStore((state) => state.alert !== undefined);
  if (entered !== lastEntered) {
    setLastEntered(entered);
    // A line that was turned down stays in the box, to be corrected.
    if (!turnedDown) setLine(entered);
  }
  const lines = line.trimEnd().split("\n").length;
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!editing) box.current?.scrollTo(0, 0);
  }, [editing]);

  return (
    <form
      className="flags-box"
      data-pending={line !== entered || undefined}
      data-unfolded={(editing && line.includes("\n")) || undefined}
      onSubmit={(event) => {
        event.preventDefault();
        setEditing(false);
        if (!isDeclaration(line)) return enterFlags(line);
        setLine(entered);
        void loadPasted(line);
      }}
    >
      <Terminal size={13} aria-hidden />
      <textarea
        className="field"
        aria-label="Helm flags"
        placeholder="Helm flags, or a whole command: --set crds.enabled=false --skip-crds"
        ref={box}
        rows={Math.min(lines + 2, 10)}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        value={line}
        onChange={({ target }) => {
          setLine(target.value);
          setEditing(true);
        }}
        onFocus={() => setEditing(true)}
        onClick={() => setEditing(true)}
        onBlur={() => setEditing(false)}
        onKeyDown={submitOnEnter}
      />
      {line !== entered ? (
        <button type="submit" aria-label="Apply the flags">
          Enter <CornerDownLeft size={11} aria-hidden />
        </button>
      ) : (
        lines > 1 && <span className="flags-lines">{lines} lines</span>
      )}
    </form>
  );
}
