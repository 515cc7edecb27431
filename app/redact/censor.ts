import prose from "virtual:prose";
import { getOrInsert } from "../collections/get-or-insert.ts";
import type { ChartText } from "./chart-text.ts";
import { FileLines } from "./file-lines.ts";
import type { Place } from "./map-texts.ts";
import { type Part, partsOf, type Sources } from "./parts.ts";
import { isPublic } from "./phrases.ts";

/** Fields that hold one of Stowage's keywords, or a name. A value that happens to equal it did not put it there. */
const KEYWORD_FIELD = /^(id|rule|scope|events)$/;
const NAME_FIELD =
  /^(id|parent|chart|name|alias|(app|api|kube)?version|file|tags|condition|kind|group|release|namespace)$/i;

/** Replaces each part that is not public by `[hidden-N]`: the same N for the same text, so that ids still match. */
export class Censor {
  private readonly lines: FileLines;
  private readonly keywords = new Set(prose);
  private readonly placeholders = new Map<string, string>();
  private readonly censored = new Map<string, string>();

  constructor(
    chart: ChartText,
    private readonly sources: Sources,
  ) {
    this.lines = new FileLines(chart, sources);
  }

  get hiddenCount(): number {
    return this.placeholders.size;
  }

  censor(text: string, { key, file }: Place = { key: "", file: "" }): string {
    if (key === "diff") return this.join(this.lines.partsOfDiff(text));
    if (key === "hunks") return this.join(this.lines.partsOfHunks(text));
    if (key === "lines") return this.join(this.lines.partsOfLine(file, text));
    if (this.sources.names.has(text) && (text.includes("/") || NAME_FIELD.test(key))) return text;
    if (KEYWORD_FIELD.test(key) && this.keywords.has(text)) return text;
    return getOrInsert(this.censored, text, () => this.join(partsOf(text, this.sources)));
  }

  private join(parts: Part[]): string {
    return parts.map(({ origin, text }) => (isPublic(origin) ? text : this.placeholderFor(text))).join("");
  }

  private placeholderFor(text: string): string {
    return getOrInsert(this.placeholders, text, () => `[hidden-${this.placeholders.size + 1}]`);
  }
}
