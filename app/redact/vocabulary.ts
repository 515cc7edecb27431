import { wordsOf } from "./tokens.ts";

/** The words of some texts. They are read only as far as a question needs, since a chart may hold megabytes. */
export class Vocabulary {
  private readonly words = new Set<string>();
  private readonly unread: Iterator<string, unknown>;

  constructor(texts: Iterable<string>) {
    this.unread = texts[Symbol.iterator]();
  }

  has(word: string): boolean {
    while (!this.words.has(word)) {
      const next = this.unread.next();
      if (next.done) return false;
      for (const each of wordsOf(next.value)) this.words.add(each);
    }
    return true;
  }
}
