export interface Block {
  column: number;
  isList: boolean;
}

/**
 * The innermost mapping or list that is open at the end of `text` and starts at or left of `column`, judged by
 * indentation alone. It serves to word an error. A list in its key's own column counts as part of the mapping.
 */
export function enclosingBlock(text: string, column: number): Block {
  let list: Block | undefined;
  for (const line of text.split("\n").reverse()) {
    const opened = blocksOpenedBy(line);
    for (const block of opened.toReversed()) {
      if (block.column > column) continue;
      if (list && block.column < list.column) return list;
      if (!block.isList) return block;
      list = block;
      column = block.column;
    }
  }
  return list ?? { column: -1, isList: false };
}

function blocksOpenedBy(line: string): Block[] {
  const lead = /^ *(?:-(?: +|$))*/.exec(line)?.[0] ?? "";
  const dashes = Array.from(lead.matchAll(/-/g), ({ index }) => ({ column: index, isList: true }));
  const hasKey = /^[^#]*:(?:\s|$)/.test(line.slice(lead.length));
  return hasKey ? [...dashes, { column: lead.length, isList: false }] : dashes;
}
