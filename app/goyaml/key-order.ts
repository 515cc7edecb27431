const LETTER = /^\p{L}/u;

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= 0x30 && code <= 0x39;
}

function digitsFrom(text: string, start: number): string {
  let end = start;
  while (isDigit(text, end)) end++;
  return text.slice(start, end);
}

/**
 * go-yaml's order of keys: runs of digits compare as numbers, and letters come after all else.
 * In yaml.v3 a letter that follows a digit comes first instead.
 */
export function compareKeys(a: string, b: string, library: "v2" | "v3"): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  if (at === a.length || at === b.length) return a.length - b.length;
  if ((a.codePointAt(at - 1) ?? 0) > 0xffff) at--;
  const byCharacter = (a.codePointAt(at) ?? 0) - (b.codePointAt(at) ?? 0);
  const aIsLetter = LETTER.test(a.slice(at, at + 2));
  const bIsLetter = LETTER.test(b.slice(at, at + 2));
  if (aIsLetter && bIsLetter) return byCharacter;
  if (aIsLetter || bIsLetter) return aIsLetter === (library === "v3" && isDigit(a, at - 1)) ? -1 : 1;
  return compareNumbers(a, b, at) || byCharacter;
}

function compareNumbers(a: string, b: string, at: number): number {
  let before = at - 1;
  while (a[before] === "0") before--;
  // Zeros count where a digit other than zero has come before them.
  const lead = (a[at] === "0" || b[at] === "0") && isDigit(a, before) ? "1" : "0";
  const aDigits = digitsFrom(a, at);
  const bDigits = digitsFrom(b, at);
  const difference = BigInt.asIntN(64, BigInt(lead + aDigits)) - BigInt.asIntN(64, BigInt(lead + bDigits));
  return Number(difference) || aDigits.length - bDigits.length;
}
