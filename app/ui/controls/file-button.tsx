import { type ReactNode, useRef } from "react";
import { Button, type ButtonProps } from "./button.tsx";

interface Props extends ButtonProps {
  /** The hidden file input's accessible name. */
  inputLabel: string;
  pick?: "file" | "files" | "folder";
  onFiles(files: File[]): void;
}

export function FileButton({ inputLabel, pick = "file", onFiles, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        aria-label={inputLabel}
        multiple={pick === "files"}
        {...(pick === "folder" && { webkitdirectory: "" })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Cleared, so that picking the same file again counts as a change.
          currentTarget.value = "";
          if (files.length) onFiles(files);
        }}
      />
    </>
  );
}
