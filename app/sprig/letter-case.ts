import { isAscii, toValidUtf8 } from "../gotemplate/bytes.ts";
import { fn, type FunctionTable } from "../gotemplate/functions.ts";

const CONNECTOR = /[-_\p{White_Space}]/gu;
const UPPER = /^\p{Lu}/u;

/** Go maps one character to one: "ß" stays, where JavaScript makes "SS" of it. */
function single(mapped: string, character: string): string {
  return mapped.length === character.length ? mapped : character;
}

function upperOf(character: string): string {
  // A Greek letter with an iota below has a single capital too: the one that composes from its parts.
  const [base = "", ...marks] = character.normalize("NFD");
  const capital = marks.includes("\u0345")
    ? (base.toUpperCase() + marks.join("")).normalize()
    : character.toUpperCase();
  return single(capital, character);
}

const lowerOf = (character: string): string =>
  character === "İ" ? "i" : single(character.toLowerCase(), character);

/** Title case is upper case, but for four digraphs and Georgian. */
function titleOf(character: string): string {
  if (/\p{Script=Georgian}/u.test(character) && character < "\u1100") return character;
  return [..."ǅǈǋǲ"].find((digraph) => lowerOf(digraph) === lowerOf(character)) ?? upperOf(character);
}

function upper(text: string): string {
  return isAscii(text) ? text.toUpperCase() : Array.from(toValidUtf8(text), upperOf).join("");
}

function lower(text: string): string {
  return isAscii(text) ? text.toLowerCase() : Array.from(toValidUtf8(text), lowerOf).join("");
}

/** A word starts after white space, or any ASCII character but a letter, a digit or "_". */
function title(text: string): string {
  return toValidUtf8(text).replace(/(?<=^|\p{White_Space}|[^\w\P{ASCII}])./gsu, titleOf);
}

function swapcase(text: string): string {
  return toValidUtf8(text).replace(
    /([\p{Lu}\p{Lt}])|(?<=^|\p{White_Space})(\p{Ll})|\p{Ll}/gu,
    (letter, capital?: string, initial?: string) => (capital ? lowerOf : initial ? titleOf : upperOf)(letter),
  );
}

/** Drops the last connector before each word but the first, and evens out the capitals that start a word. */
function camelcase(text: string): string {
  const valid = toValidUtf8(text);
  // Where there is no word at all, Sprig doubles the last connector.
  if (valid.replace(CONNECTOR, "") === "") return valid + valid.slice(-1);
  let isFirst = true;
  return valid.replace(
    /([-_\p{White_Space}]?)(?:(\p{Lu})(\p{Lu}*)|([^-_\p{White_Space}]))([^-_\p{White_Space}]*)/gu,
    (_, connector: string, capital = "", capitals = "", other = "", rest: string) => {
      const kept = isFirst ? connector : "";
      isFirst = false;
      return kept + upper(capital + other) + lower(capitals) + rest;
    },
  );
}

interface Word {
  kind: "mark" | "capitalised" | "small" | "number" | "other";
  text: string;
}

// Chinese characters do not count as letters here.
const SMALL = String.raw`[^\P{L}\p{Lu}\u3400-\u4d85\u4e00-\u9fcc\u{20000}-\u{2b81d}]`;
const WORD = String.raw`([-_\p{White_Space}]+|\p{P}+)|(\p{Lu}${SMALL}+|\p{Lu}+(?!${SMALL}))|(${SMALL}+)|(\p{N}+)|.(?:(?!${SMALL})[^\p{Lu}\p{N}\p{P}\p{White_Space}])*`;

function splitWords(text: string): Word[] {
  const kinds = ["mark", "capitalised", "small", "number"] as const;
  return Array.from(text.matchAll(new RegExp(WORD, "gsu")), ([word, ...groups]) => ({
    kind: kinds[groups.findIndex(Boolean)] ?? "other",
    text: word,
  }));
}

/** A number goes with the small letters after it, as in `floor_3rd`, or else with the word before, as in `v2`. */
function joinWords(text: string, connector: string): string {
  const words = splitWords(text);
  let result = "";
  let afterNumber = false;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    const carriesOn: boolean = afterNumber && (word.kind === "small" || word.kind === "number");
    const isSuffix = word.kind === "number" && words[index + 1]?.kind !== "small";
    const isMarked = previous === undefined || previous.kind === "mark" || word.kind === "mark";
    if (!isMarked && !carriesOn && !isSuffix) result += connector;
    afterNumber = carriesOn || word.kind === "number";
    if (word.kind === "mark" && !/^[^-_\P{P}]/u.test(word.text)) result += connector.repeat(word.text.length);
    else result += UPPER.test(word.text) ? lower(word.text) : word.text;
  }
  return result;
}

export const LETTER_CASE: FunctionTable = {
  upper: fn(["string"], upper),
  lower: fn(["string"], lower),
  title: fn(["string"], title),
  untitle: fn(["string"], (text) => toValidUtf8(text).replace(/(?<=^|\p{White_Space})./gsu, lowerOf)),
  swapcase: fn(["string"], swapcase),
  camelcase: fn(["string"], camelcase),
  snakecase: fn(["string"], (text) => joinWords(text, "_")),
  kebabcase: fn(["string"], (text) => joinWords(text, "-")),
};
