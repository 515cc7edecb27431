import { InputError, LimitError } from "../errors/input.ts";

/** YAML that Helm refuses. `message` is what follows Helm's "error converting YAML to JSON: ". */
export class YamlError extends InputError {
  override name = "YamlError";
  /** Where the fault is, counted from 1. Go's own message often names the line before, or none. */
  readonly line: number;
  /** The cause, without Go's prefix and line, and with a hint where Go's words leave it hidden. */
  readonly reason: string;

  constructor(reason: string, line: number, message = `yaml: ${reason}`) {
    super(message);
    this.line = line;
    this.reason = reason;
  }

  /** The end of `reason` that is not Go's, in its brackets; or "". */
  get hint(): string {
    return / \([^()]*\)$/.exec(this.reason)?.[0] ?? "";
  }
}

export const MAX_DEPTH = 500;

export function tooDeep(): LimitError {
  return new LimitError(`YAML is nested deeper than the limit of ${MAX_DEPTH} levels`);
}

export function lineStart(text: string, offset: number): number {
  return offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0;
}

/** The line of an offset, counted from 1. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
