// js-yaml's complaints in go-yaml's words.
import { YamlError, lineAt } from "./error.ts";

function scannerFault(reason: string, line: number): YamlError {
  return new YamlError(reason, line, `yaml: ${line > 1 ? `line ${line}: ` : ""}${reason}`);
}

/** go-yaml's parser counts lines from 0. */
function parserFault(reason: string, line: number): YamlError {
  return new YamlError(reason, line, `yaml: ${line > 1 ? `line ${line - 1}: ` : ""}${reason}`);
}

export function inGoWords(source: string, reason: string, at: number): YamlError {
  const line = lineAt(source, at);
  const rest = source.slice(at, at + 2);
  if (reason.includes("quoted scalar")) return scannerFault("found unexpected end of stream", line);
  if (reason.includes("escape")) return scannerFault("found unknown escape character", line);
  if (/^[\t@`%]/.test(rest)) return scannerFault("found character that cannot start any token", line);
  if (reason.includes("key")) return scannerFault("could not find expected ':'", line);
  if (rest.startsWith(":")) return scannerFault("mapping values are not allowed in this context", line);
  if (reason.includes("flow")) return parserFault("did not find expected ',' or ']'", line);
  if (reason.includes("sequence")) return parserFault("did not find expected '-' indicator", line);
  return parserFault("did not find expected key", line);
}
