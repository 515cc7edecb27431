import type { ComponentProps, ReactNode } from "react";

interface Props extends ComponentProps<"input"> {
  label: string;
  onQuery(query: string): void;
}

export function SearchField({ label, onQuery, ...input }: Props): ReactNode {
  return (
    <input
      type="search"
      className="field"
      aria-label={label}
      placeholder={label}
      spellCheck={false}
      onChange={({ target }) => onQuery(target.value)}
      {...input}
    />
  );
}
