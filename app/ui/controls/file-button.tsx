import { type ReactNode, useRef } from "react";
import { Button, type ButtonProps } from "./button.tsx";
import { FileInput, type FileInputProps } from "./file-input.tsx";

interface Props extends ButtonProps, FileInputProps {
  /** The hidden file input's accessible name. */
  inputLabel: string;
}

export function FileButton({ inputLabel, pick, onFiles, ...button }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <FileInput ref={input} aria-label={inputLabel} pick={pick} onFiles={onFiles} />
    </>
  );
}
