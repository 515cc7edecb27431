import { readYamlDocuments, YamlError } from "../../goyaml/read.ts";
import { missingSpace } from "../../goyaml/slips.ts";
import { InputError } from "../../input/errors.ts";
import { isObject } from "../../input/json.ts";

export interface ValuesFault {
  line: number;
  message: string;
  /** Helm takes the text after a warning, though hardly as it was meant. */
  severity: "error" | "warning";
}

/** Why Helm would refuse or misread this text as a values file, if it would. */
export function valuesFault(text: string): ValuesFault | undefined {
  const lines = text.split(/\r?\n/);
  try {
    if (readYamlDocuments(text).every(isObject)) return keyReadAsText(lines);
    const index = lines.findIndex((line) => /^\s*[^\s#]/.test(line));
    const message =
      missingSpace(lines[index] ?? "") ?? "values must be keys with their values, as in “replicas: 2”";
    return { line: index + 1, message, severity: "error" };
  } catch (error) {
    if (error instanceof YamlError) return { line: error.line, message: error.reason, severity: "error" };
    if (error instanceof InputError) return { line: 1, message: error.message, severity: "error" };
    throw error;
  }
}

/** `create:true`, alone under its parent, is that parent's text. */
function keyReadAsText(lines: string[]): ValuesFault | undefined {
  let above = "";
  for (const [index, line] of lines.entries()) {
    const hint = /:\s*(?:#.*)?$/.test(above) && missingSpace(line);
    if (hint)
      return { line: index + 1, message: `${hint}, or Helm reads the line as text`, severity: "warning" };
    if (/^\s*[^\s#]/.test(line)) above = line;
  }
  return undefined;
}
