import {
  fn,
  GoError,
  type Environment,
  type FunctionTable,
  type GoFunction,
} from "../gotemplate/functions.ts";
import { quote } from "../gotemplate/strconv.ts";
import { typed, type GoList, type Value } from "../gotemplate/value.ts";
import { allMatches, firstMatch, type Match } from "./regex-engine.ts";
import { stringList } from "./strings.ts";

const REFERENCE = /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu;

const nilStrings = (): GoList => typed<GoList>({ name: "[]string", nil: true }, []);

/** A name runs as far as it can, so `$1x` is the group "1x". */
function expand(template: string, match: Match): string {
  if (!template.includes("$")) return template;
  return template.replace(REFERENCE, (_, bare?: string, braced?: string) => {
    const name = bare ?? braced;
    return name === undefined ? "$" : match.group(/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : name);
  });
}

function replaceAll(
  pattern: string,
  text: string,
  replacement: (match: Match) => string,
  env: Environment,
): string {
  let result = "";
  let from = 0;
  for (const match of allMatches(pattern, text)) {
    const added = text.slice(from, match.start) + replacement(match);
    env.limiter.step(1 + added.length / 16);
    result += added;
    from = match.end;
  }
  return result + text.slice(from);
}

function findAll(pattern: string, text: string, limit: number): GoList {
  const found: string[] = [];
  for (const { start, end } of allMatches(pattern, text)) {
    if (found.length === limit) break;
    found.push(text.slice(start, end));
  }
  return found.length === 0 ? nilStrings() : stringList(found);
}

function split(pattern: string, text: string, limit: number): GoList {
  const parts: string[] = [];
  let from = 0;
  let lastStart = 0;
  let count = 0;
  for (const { start, end } of allMatches(pattern, text)) {
    if (count++ === limit || parts.length + 1 === limit) break;
    if (end > 0) parts.push(text.slice(from, start));
    [lastStart, from] = [start, end];
  }
  if (limit === 0) return nilStrings();
  if (lastStart < text.length || (text === "" && pattern !== "")) parts.push(text.slice(from));
  return stringList(parts);
}

/** The plain form of a function differs from its `must` form only in what it does with an invalid pattern. */
function onInvalidPattern(must: GoFunction, recover: (pattern: string, error: GoError) => Value): GoFunction {
  return {
    ...must,
    call(...args) {
      try {
        return must.call(...args);
      } catch (error) {
        if (error instanceof GoError) return recover(String(args[0]), error);
        throw error;
      }
    },
  };
}

function panicking(must: GoFunction): GoFunction {
  return onInvalidPattern(must, (pattern, error) => {
    const shown = /[`\n]/.test(pattern) ? quote(pattern) : `\`${pattern}\``;
    throw new GoError(`regexp: Compile(${shown}): ${error.message}`);
  });
}

function find(pattern: string, text: string, { limiter }: Environment): Match | undefined {
  limiter.step(text.length / 64);
  return firstMatch(pattern, text);
}

const mustRegexMatch = fn(
  ["string", "string"],
  (pattern, text, env) => find(pattern, text, env) !== undefined,
);
const mustRegexFind = fn(
  ["string", "string"],
  (pattern, text, env) => find(pattern, text, env)?.group(0) ?? "",
);
const mustRegexFindAll = fn(["string", "string", "int"], findAll);
const mustRegexSplit = fn(["string", "string", "int"], split);
const mustRegexReplaceAll = fn(["string", "string", "string"], (pattern, text, template, env) =>
  replaceAll(pattern, text, (match) => expand(template, match), env),
);
const mustRegexReplaceAllLiteral = fn(["string", "string", "string"], (pattern, text, replacement, env) =>
  replaceAll(pattern, text, () => replacement, env),
);

export const REGEX: FunctionTable = {
  mustRegexMatch,
  mustRegexFind,
  mustRegexFindAll,
  mustRegexSplit,
  mustRegexReplaceAll,
  mustRegexReplaceAllLiteral,
  regexMatch: onInvalidPattern(mustRegexMatch, () => false),
  regexFind: panicking(mustRegexFind),
  regexFindAll: panicking(mustRegexFindAll),
  regexSplit: panicking(mustRegexSplit),
  regexReplaceAll: panicking(mustRegexReplaceAll),
  regexReplaceAllLiteral: panicking(mustRegexReplaceAllLiteral),
  regexQuoteMeta: fn(["string"], (text) => text.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&")),
};
