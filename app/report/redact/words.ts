export interface Word {
  /** In lower case. */
  text: string;
  start: number;
  end: number;
}

/** Escapes count as punctuation, so that quoting a text does not change its words. */
const ESCAPE_OR_WORD = /\\(?:[nrt]|u[\da-fA-F]{4}|x[\da-fA-F]{2})|%[\dA-F]{2}|([\p{L}\p{N}]+)/gu;

export function findWords(text: string): Word[] {
  const words: Word[] = [];
  for (const { 1: word, index } of text.matchAll(ESCAPE_OR_WORD))
    if (word) words.push({ text: word.toLowerCase(), start: index, end: index + word.length });
  return words;
}

export function wordsOf(text: string): string[] {
  return findWords(text).map((word) => word.text);
}

/** The words alone: what is left of a text whatever its case, quoting and punctuation. */
export function phraseOf(text: string): string {
  return wordsOf(text).join(" ");
}

/** Words that no sentence would have, such as `hunter2` or `xKfTq`. */
export function oddWordsOf(text: string): string[] {
  const odd = /\p{L}\d|\d\p{L}|\d{5}|\p{Ll}\p{Lu}|\p{Lu}{7}|.{14}/u;
  return findWords(text).flatMap((word) => (odd.test(text.slice(word.start, word.end)) ? [word.text] : []));
}

/** Texts in which to look for a phrase. */
export class Corpus {
  private readonly texts: () => string[];
  private folded: string | undefined;

  /** `texts` is called on first use: a chart may hold megabytes. */
  constructor(texts: () => string[]) {
    this.texts = texts;
  }

  has(phrase: string): boolean {
    return this.hasPart(` ${phrase} `);
  }

  /** Also inside a word. */
  hasPart(letters: string): boolean {
    this.folded ??= this.texts()
      .map((text) => ` ${phraseOf(text)} `)
      .join("\n");
    return this.folded.includes(letters);
  }
}
