// Pasted shell text to commands and their words, as far as that can be known without running anything.
import { split } from "shlex";
import { InputError } from "../errors/input.ts";

/** Stands on both sides of what only a shell could fill in. */
const UNKNOWN = "\uE000";
const END = "\0";

const CODE_FENCE = /^[ \t]*```.*/gm;
const HERE_DOCUMENT = /<<-?[ \t]*(["']?)(\w+)\1([^\n]*)\n[^]*?\n[ \t]*\2[ \t]*(?=\r?\n|$)/g;
const ASSIGNMENT = /^(\w+)=(.*)$/s;
const PARTS = {
  /** In sh or PowerShell, also where the line break was lost. */
  continuation: /[\\`][ \t]*\r?\n|(?<!\S)[\\`](?!\S)/y,
  comment: /(?<!\S)#[^\n]*/y,
  end: /&&|[|;\n]|(?<!\S)\d?>(?=[\s>&])/y,
  singleQuoted: /\$?'[^']*'/y,
  escaped: /\\./sy,
  substitution: /\$\(|(?<!\S)<\(/y,
  /** Backticks, a workflow's expression, and a README's `<placeholder>`. */
  opaque: /`[^`\n]*`|\$\{\{.*?\}\}/y,
  placeholder: /(?<![^\s=])<[\w -]+>/y,
  variable: /\$(?:([A-Za-z_]\w*)|\{(\w+)(?::?[-=]([^{}$]*)|[^{}]*)\})/y,
};

/** What in a word only a shell could fill in, such as `$NS`. */
export function unknownsIn(word: string): string[] {
  return word.split(UNKNOWN).filter((_, index) => index % 2 === 1);
}

export function asWritten(word: string): string {
  return word.replaceAll(UNKNOWN, "");
}

/** Variables that the text itself sets are filled in; see `unknownsIn` for the rest. */
export function shellCommands(pasted: string): string[][] {
  return new Reader(pasted.replace(CODE_FENCE, "").replace(HERE_DOCUMENT, "$3")).commands();
}

class Reader {
  private at = 0;
  private inQuotes = false;
  private readonly variables = new Map<string, string>();

  constructor(private readonly text: string) {}

  commands(): string[][] {
    const commands: string[][] = [];
    while (this.at < this.text.length) {
      let command = "";
      for (let part = this.next(); part !== END; part = this.next()) command += part;
      const words = splitWords(command);
      const previous = commands.at(-1);
      // A line that starts with a flag goes on from the one before, even if the backslash was lost.
      if (previous && /^--?\w/.test(words[0] ?? "")) previous.push(...words);
      else if (words.length && !this.assigns(words)) commands.push(words);
    }
    return commands;
  }

  private assigns(words: string[]): boolean {
    const found = words
      .filter((word) => word !== "export" && word !== "$")
      .map((word) => ASSIGNMENT.exec(word));
    if (found.includes(null)) return false;
    for (const match of found) this.variables.set(match?.[1] ?? "", match?.[2] ?? "");
    return true;
  }

  private take(part: keyof typeof PARTS): RegExpExecArray | null {
    const pattern = PARTS[part];
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  /** The next piece of the command, with its quotes still on. */
  private next(): string {
    if (this.at >= this.text.length) return END;
    if (!this.inQuotes) {
      if (this.take("continuation") ?? this.take("comment")) return " ";
      if (this.take("end")) return END;
      const placeholder = this.take("placeholder");
      if (placeholder) return this.unknown(placeholder[0]);
    }
    const literal = this.take("escaped") ?? (this.inQuotes ? null : this.take("singleQuoted"));
    return literal?.[0] ?? this.expansion() ?? this.character();
  }

  private character(): string {
    const character = this.text.charAt(this.at++);
    if (character === '"') this.inQuotes = !this.inQuotes;
    return character;
  }

  private expansion(): string | undefined {
    // A command's text is left out: it may hold a secret, and its commas would end a --set.
    if (this.take("substitution")) return this.skipSubstitution();
    const opaque = this.take("opaque")?.[0];
    if (opaque) return this.unknown(opaque.startsWith("`") ? "$(...)" : opaque);
    const [written, bare, braced, fallback] = this.take("variable") ?? [];
    if (written === undefined) return undefined;
    const isPlain = bare !== undefined || fallback !== undefined || written === `\${${braced}}`;
    const value = isPlain ? (this.variables.get(bare ?? braced ?? "") ?? fallback) : undefined;
    return value?.replace(this.inQuotes ? /["\\]/g : /["'\\]/g, "\\$&") ?? this.unknown(written);
  }

  private skipSubstitution(): string {
    const brackets = /'[^']*'|"(?:\\.|[^\\"])*"|\\.|[()]/gs;
    brackets.lastIndex = this.at;
    for (let depth = 1; depth > 0; this.at = brackets.lastIndex) {
      const found = brackets.exec(this.text)?.[0];
      if (found === undefined) throw new InputError("The flags have a $( that is never closed");
      depth += Number(found === "(") - Number(found === ")");
    }
    return this.unknown("$(...)");
  }

  private unknown(written: string): string {
    const marked = UNKNOWN + written.replace(/["'\\]/g, "") + UNKNOWN;
    return this.inQuotes ? marked : `'${marked}'`;
  }
}

function splitWords(command: string): string[] {
  if (/(?:^|\s)[–—]\w/.test(command))
    throw new InputError("A flag starts with a typographic dash; type -- instead");
  try {
    return split(command);
  } catch {
    throw new InputError("The flags have a quote that is never closed");
  }
}
