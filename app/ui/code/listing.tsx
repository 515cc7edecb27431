import { type ReactNode, useState } from "react";
import { counted } from "../../report/counted.ts";
import type { Finding } from "../../report/types.ts";
import { CopyButton } from "../controls/copy-button.tsx";
import "./code.css";

/** A moved CRD is thousands of lines of diff. */
const FIRST_LINES = 24;
const MORE_LINES = 400;

/** Lines wrap, so nothing needs scrolling, by mouse or by keyboard. */
export function Excerpt({ finding: { source, excerpt } }: { finding: Finding }): ReactNode {
  if (!source) return null;
  return (
    <figure className="listing">
      <figcaption>
        {source.file}:{source.line}
      </figcaption>
      {excerpt && (
        <pre>
          {excerpt.lines.map((text, index) => {
            const line = excerpt.firstLine + index;
            const Line = line === source.line ? "mark" : "span";
            return (
              <Line key={line} className="listing-line" data-gutter={line}>
                {text}
                {"\n"}
              </Line>
            );
          })}
        </pre>
      )}
    </figure>
  );
}

const DIFF_PREAMBLE = /^(diff --git |index |={10}|(new|deleted) file mode |similarity index |\\ No newline)/;

const FILE_PAIR = /^--- (?:a\/)?(.*)\n\+\+\+ (?:b\/)?(.*)$/gm;

function fileHeading(_: string, before: string, after: string): string {
  if (before === "/dev/null") return `${after} (new)`;
  if (after === "/dev/null") return `${before} (deleted)`;
  return before === after ? after : `${before} → ${after}`;
}

function diffKind(line: string): string {
  return { "+": "added", "-": "removed", "@": "hunk", " ": "same", "": "same" }[line.charAt(0)] ?? "file";
}

export function Diff({ text }: { text: string }): ReactNode {
  const [shown, setShown] = useState(FIRST_LINES);
  const lines = text
    .replaceAll(FILE_PAIR, fileHeading)
    .trimEnd()
    .split("\n")
    .filter((line) => !DIFF_PREAMBLE.test(line));
  return (
    <div className="listing">
      <pre>
        {lines.slice(0, shown).map((line, index) => (
          <span key={index} className="diff-line" data-kind={diffKind(line)}>
            {line}
            {"\n"}
          </span>
        ))}
      </pre>
      {lines.length > shown && (
        <button type="button" className="listing-more" onClick={() => setShown(shown + MORE_LINES)}>
          {counted(lines.length - shown, "more line")}
        </button>
      )}
    </div>
  );
}

export function Commands({ lines }: { lines: string[] }): ReactNode {
  return (
    <div className="listing commands">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it */}
      <pre tabIndex={0}>
        {lines.map((line, index) => (
          <span key={index} className="listing-line" data-gutter={line.startsWith("#") ? "" : "$"}>
            {line.split(/(?<= )/).map((word, place) => (
              <span key={place}>{word}</span>
            ))}
            {"\n"}
          </span>
        ))}
      </pre>
      <CopyButton variant="quiet" aria-label="Copy the commands" text={lines.join("\n")} />
    </div>
  );
}

export function Plain({ title, text }: { title?: string; text: string }): ReactNode {
  return (
    <figure className="listing">
      {title && <figcaption>{title}</figcaption>}
      <pre className="listing-plain">{text}</pre>
    </figure>
  );
}
