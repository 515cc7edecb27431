import { CornerDownLeft, Terminal } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "../store/store.ts";

export function FlagsBox({ entered }: { entered: string }): ReactNode {
  const enterFlags = useStore((state) => state.enterFlags);
  const [line, setLine] = useState(entered);
  const [lastEntered, setLastEntered] = useState(entered);
  const turnedDown = useStore((state) => state.alert !== undefined);
  if (entered !== lastEntered) {
    setLastEntered(entered);
    // A line that was turned down stays in the box, to be corrected.
    if (!turnedDown) setLine(entered);
  }

  return (
    <form
      className="flags-box"
      onSubmit={(event) => {
        event.preventDefault();
        enterFlags(line);
      }}
    >
      <Terminal size={13} aria-hidden />
      <input
        className="field"
        aria-label="Helm flags"
        placeholder="Helm flags, or a whole command: --set crds.enabled=false --skip-crds"
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        value={line}
        onChange={({ target }) => setLine(target.value)}
      />
      {line !== entered && (
        <button type="submit" aria-label="Apply the flags">
          Enter <CornerDownLeft size={11} aria-hidden />
        </button>
      )}
    </form>
  );
}
