/** HTML or XML that is already escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

/** A template in which all that is put in stays text, unless it is `Markup` itself. */
export function markup(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(literals.map((literal, index) => literal + print(contents[index])).join(""));
}

function print(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(print).join("");
  if (content === false || content === undefined) return "";
  return (
    String(content)
      .replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`)
      // XML has no way to write these.
      .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
  );
}
