// Follows a line of output back through the templates that made it.
import { partitionPoint } from "../../collections/partition-point.ts";
import type { Call, Output, Piece, Place, Span, Test } from "../../gotemplate/trace.ts";
import { linesOf } from "./locations.ts";

export interface LineSource {
  /** The innermost place that is in a file. */
  place: Place | undefined;
  /** The condition around the line at each level on the way there. */
  guards: Test[];
}

/** A line of a call's output. */
type InnerLine = Omit<Call, "kind"> & { line: number };

export function sourceOfLine(top: Output, topLine: number): LineSource {
  const found: LineSource = { place: undefined, guards: [] };
  let next: InnerLine | undefined = { output: top, guard: undefined, line: topLine };
  while (next) {
    const { output, guard, line } = next;
    if (guard) found.guards.push(guard);
    const lines = linesOf(output);
    const offset = lines.startOf(line) + Math.max(lines.textOf(line).search(/\S/), 0);
    const index = partitionPoint(output.pieces, ({ start }) => start <= offset) - 1;
    const piece = output.pieces[index];
    if (!piece) break;
    if (piece.guard) found.guards.push(piece.guard);
    const at = piece.span ? piece.at : piece.at + offset - piece.start;
    if (output.source.file !== undefined) found.place = { source: output.source, at };
    next = innerLine(output, piece, output.pieces[index + 1]?.start, line);
  }
  return found;
}

/**
 * What an action did to an included text on the way (`nindent`, `trim`, `fromYaml | toYaml`) is not recorded.
 * So lines are paired by their words: the nth line that reads alike outside is the nth one inside.
 */
function innerLine(
  output: Output,
  piece: Piece,
  end: number | undefined,
  line: number,
): InnerLine | undefined {
  if (!piece.span) return undefined;
  let pairs = pairsByPiece.get(piece);
  if (!pairs) {
    pairs = pairLines(output.text.slice(piece.start, end), callsIn(piece.span));
    pairsByPiece.set(piece, pairs);
  }
  return pairs[line - linesOf(output).lineAt(piece.start)];
}

type Pairs = (InnerLine | undefined)[];

const pairsByPiece = new WeakMap<Piece, Pairs>();

function pairLines(text: string, inner: Call[]): Pairs {
  if (inner.length === 0) return [];
  const outerLines = text.split("\n").map((line) => line.trim());
  const pairs: Pairs = [];
  const open = new Map<string, number[]>();
  for (let index = outerLines.length - 1; index >= 0; index--) {
    const words = outerLines[index] ?? "";
    if (words && !open.get(words)?.push(index)) open.set(words, [index]);
  }
  for (const { output, guard } of inner)
    output.text.split("\n").forEach((line, index) => {
      const outer = open.get(line.trim())?.pop();
      if (outer !== undefined) pairs[outer] = { output, guard, line: index + 1 };
    });
  return pairs;
}

/** The calls whose texts went into a value, also by way of variables. The last comes first: it holds the others. */
function callsIn(span: Span): Call[] {
  const calls = new Set<Call>();
  const spans = new Set([span]);
  for (const { log, start, end } of spans)
    for (let index = end - 1; index >= start; index--) {
      const entry = log[index];
      if (entry?.kind === "span") spans.add(entry);
      if (entry?.kind === "call") calls.add(entry);
    }
  return [...calls];
}
