import { partitionPoint } from "../../collections/partition-point.ts";
import type { Source } from "../../gotemplate/template-set.ts";
import type { Place } from "../../gotemplate/trace.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import type { SourceLocation } from "../types.ts";

/** The lines of a text, for quick look-ups either way. Lines count from 1. Most look-ups are near the top. */
export class Lines {
  /** As far as the text has been read. */
  private readonly starts = [0];
  private lastStart = 0;
  private isRead = false;

  constructor(readonly text: string) {}

  startOf(line: number): number {
    while (this.starts.length < line && this.readLine());
    return this.starts[line - 1] ?? this.text.length;
  }

  textOf(line: number): string {
    return this.text.slice(this.startOf(line), this.startOf(line + 1));
  }

  lineAt(offset: number): number {
    while (this.lastStart <= offset && this.readLine());
    return partitionPoint(this.starts, (start) => start <= offset);
  }

  private readLine(): boolean {
    const next = this.isRead ? 0 : this.text.indexOf("\n", this.lastStart) + 1;
    this.isRead = next === 0;
    if (next > 0) this.starts.push((this.lastStart = next));
    return next > 0;
  }
}

const linesByOwner = new ByIdentity<object, Lines>();

export function linesOf(owner: Pick<Source, "text">): Lines {
  return linesByOwner.get(owner, () => new Lines(owner.text));
}

/** Undefined for a place in a string that `tpl` ran, which is in no file. */
export function locate({ source, at }: Place): SourceLocation | undefined {
  if (source.file === undefined) return undefined;
  const lines = linesOf(source);
  const line = lines.lineAt(at);
  return { file: source.file, line, column: at - lines.startOf(line) + 1 };
}
