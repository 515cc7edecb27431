import { readYamlDocuments, YamlError } from "../../goyaml/read.ts";
import { keyReadAsText, missingSpace } from "../../goyaml/slips.ts";
import { InputError } from "../../errors/input.ts";
import { isObject } from "../../json/value.ts";

export interface ValuesFault {
  line: number;
  message: string;
  /** Helm takes the text after a warning, though hardly as it was meant. */
  severity: "error" | "warning";
}

/** Why Helm would refuse or misread this text as a values file, if it would. */
export function valuesFault(text: string): ValuesFault | undefined {
  try {
    if (readYamlDocuments(text).every(isObject)) {
      const slip = keyReadAsText(text);
      return slip && { ...slip, severity: "warning" };
    }
    const lines = text.split(/\r?\n/);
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
