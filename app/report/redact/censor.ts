import { toBinary } from "../../gotemplate/bytes.ts";
import { toBytes } from "../../input/text.ts";
import type { Assignment } from "./secret-data.ts";
import { Corpus, findWords, oddWordsOf, phraseOf, wordsOf } from "./words.ts";

export interface Confidences {
  /** What the user gave. Hidden, whole or in part, unless `open` has the same words. */
  texts: string[];
  /** Keys of what the user gave: hidden word by word, unless `open` has the word. */
  keys: string[];
  /** Text that may be made from `texts` in any way. Words that are in no `open` word are hidden. */
  derived: string[];
  /** Hidden even where the chart itself has them, unless `names` does. */
  secrets: string[];
  assignments: Assignment[];
  /** What the reader may see: the chart's own text, and `names`. */
  open: Pick<Corpus, "has" | "hasPart">;
  /** Common words, and the names that a report cannot do without. */
  names: Corpus;
}

type Span = [start: number, end: number];

/** A longer text is recognised by any run of this many of its words. */
const RUN = 5;
/** From this length a word is recognised when it is cut short, or joined to another. */
const FRAGMENT = 6;
const TOO_SHORT = /^(.{0,2}|\d{3})$/u;

/** Replaces confidential text by `[hidden-N]`: the same N for the same text, so that ids still match. */
export class Censor {
  private readonly confidences: Confidences;
  private readonly phrases: Set<string>;
  private readonly secretPhrases: Set<string>;
  private readonly derivedWords: Set<string>;
  private readonly longWords: string[];
  private readonly exact: Assignment[];
  private readonly verdicts = new Map<string, boolean>();
  private readonly placeholders = new Map<string, string>();

  /** `subject` is all the text that will be censored; what cannot occur in it is forgotten early. */
  constructor(confidences: Confidences, subject: string) {
    const { keys, derived, secrets, assignments } = confidences;
    const texts = [...new Set([...confidences.texts, ...secrets])];
    const identifiers = texts.filter((text) => !/\s/.test(text.trim()));
    const encoded = identifiers
      .filter((text) => text.length > 3)
      .map((text) => btoa(toBinary(toBytes(text))));
    const words = [...identifiers.flatMap(wordsOf), ...texts.flatMap(oddWordsOf)];

    this.confidences = confidences;
    this.phrases = new Set([...words, ...keys.flatMap(wordsOf), ...[...texts, ...encoded].flatMap(runsOf)]);
    this.secretPhrases = new Set(secrets.flatMap(secretPhrasesOf));
    this.derivedWords = new Set(derived.flatMap(wordsOf));
    this.longWords = [...new Set([...words, ...encoded.flatMap(wordsOf)])].filter(
      (word) => word.length >= FRAGMENT,
    );
    this.exact = [
      ...assignments.filter(({ prefix, value }) => value && subject.includes(prefix + value)),
      ...this.punctuated([...texts, ...encoded], subject).map((value) => ({ prefix: "", value })),
    ];
  }

  get hiddenCount(): number {
    return this.placeholders.size;
  }

  censor(text: string): string {
    let result = "";
    let done = 0;
    for (const [start, end] of merge([...this.wordSpans(text), ...this.exactSpans(text)])) {
      result += text.slice(done, start) + this.placeholderFor(text.slice(start, end));
      done = end;
    }
    return result + text.slice(done);
  }

  /** Those to hide that start or end with punctuation, which matching by words would leave. */
  private punctuated(texts: string[], subject: string): string[] {
    return texts
      .map((text) => text.trim())
      .filter((text) => text.length >= FRAGMENT && /^[^\p{L}\p{N}]|[^\p{L}\p{N}]$/u.test(text))
      .flatMap((text) => [text, JSON.stringify(text).slice(1, -1)])
      .filter((text) => subject.includes(text) && (!phraseOf(text) || this.wordSpans(text).length > 0));
  }

  private wordSpans(text: string): Span[] {
    const words = findWords(text);
    return words.flatMap(({ start }, index) => {
      let phrase = "";
      return words.slice(index, index + RUN).flatMap((word, count): Span[] => {
        phrase += count ? ` ${word.text}` : word.text;
        const isCandidate = count === 0 || this.phrases.has(phrase) || this.secretPhrases.has(phrase);
        return isCandidate && this.hides(phrase) ? [[start, word.end]] : [];
      });
    });
  }

  private exactSpans(text: string): Span[] {
    return this.exact.flatMap(({ prefix, value }) => {
      const spans: Span[] = [];
      const whole = prefix + value;
      for (let at = text.indexOf(whole); at >= 0; at = text.indexOf(whole, at + whole.length)) {
        const end = at + whole.length;
        if (!prefix || !/\w/.test(text.charAt(end))) spans.push([at + prefix.length, end]);
      }
      return spans;
    });
  }

  private hides(phrase: string): boolean {
    const verdict = this.verdicts.get(phrase) ?? this.judge(phrase);
    this.verdicts.set(phrase, verdict);
    return verdict;
  }

  private judge(phrase: string): boolean {
    const { open, names } = this.confidences;
    if (TOO_SHORT.test(phrase)) return false;
    if (this.secretPhrases.has(phrase) && !names.has(phrase)) return true;
    if (this.phrases.has(phrase)) return !open.has(phrase);
    return (this.derivedWords.has(phrase) || this.isFragment(phrase)) && !open.hasPart(phrase);
  }

  private isFragment(word: string): boolean {
    return (
      word.length >= FRAGMENT &&
      this.longWords.some(
        (long) => (long.includes(word) || word.includes(long)) && !this.confidences.open.has(long),
      )
    );
  }

  private placeholderFor(text: string): string {
    const placeholder = this.placeholders.get(text) ?? `[hidden-${this.placeholders.size + 1}]`;
    this.placeholders.set(text, placeholder);
    return placeholder;
  }
}

/** Each line's words, if they are few, or else each run of them. */
function runsOf(text: string): string[] {
  return text.split("\n").flatMap((line) => {
    const words = wordsOf(line);
    const starts = Math.max(1, words.length - RUN + 1);
    return Array.from({ length: starts }, (_, start) => words.slice(start, start + RUN).join(" "));
  });
}

/** A Secret may hold a whole configuration file, whose single keywords are no secret. */
function secretPhrasesOf(secret: string): string[] {
  const runs = secret.trim().includes("\n")
    ? runsOf(secret).filter((run) => run.includes(" "))
    : runsOf(secret);
  return [...runs, ...oddWordsOf(secret).filter((word) => /\d/.test(word) && word.length >= FRAGMENT)];
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}
