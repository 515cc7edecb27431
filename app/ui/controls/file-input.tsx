import type { ComponentProps, ReactNode } from "react";

export interface FileInputProps {
  pick?: "file" | "files" | "folder";
  onFiles(files: File[]): void;
}

/** Hidden: a button opens it. */
export function FileInput({ pick, onFiles, ...input }: FileInputProps & ComponentProps<"input">): ReactNode {
  return (
    <input
      {...input}
      type="file"
      hidden
      multiple={pick === "files"}
      {...(pick === "folder" && { webkitdirectory: "" })}
      onChange={({ currentTarget }) => {
        const files = [...(currentTarget.files ?? [])];
        // Cleared, so that picking the same file again counts as a change.
        currentTarget.value = "";
        if (files.length) onFiles(files);
      }}
    />
  );
}
