import { printable } from "../text/printable.ts";

/** Prose as lines of at most `width`, safe to print. "×2" stays with its word, and only a huge word is cut. */
export function wrap(text: string, width: number): string[] {
  return printable(text)
    .split("\n")
    .flatMap((paragraph) => {
      const lines: string[] = [];
      for (const word of paragraph.split(/[ \t]+(?!×)/).flatMap((each) => each.match(/.{1,200}/gsu) ?? [])) {
        const last = lines.at(-1);
        if (last === undefined || last.length + 1 + word.length > width) lines.push(word);
        else lines[lines.length - 1] = `${last} ${word}`;
      }
      return lines;
    });
}

/** `lines` in a column to the right of `label`, which is `labelWidth` wide on screen. */
export function beside(label: string, labelWidth: number, lines: string[]): string[] {
  return lines.map((line, index) => ((index ? " ".repeat(labelWidth) : label) + line).trimEnd());
}

/** With an empty line between the blocks that have any lines. */
export function paragraphs(blocks: string[][]): string {
  return blocks.flatMap((lines) => (lines.length ? `${lines.join("\n")}\n` : [])).join("\n");
}
