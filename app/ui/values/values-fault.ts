import { readYaml, YamlError } from "../../goyaml/read.ts";
import { InputError } from "../../input/errors.ts";
import { isObject } from "../../input/json.ts";

export interface ValuesFault {
  line: number;
  message: string;
}

/** Why Helm would refuse this text as a values file, if it would. */
export function valuesFault(text: string): ValuesFault | undefined {
  try {
    const values = readYaml(text);
    if (values === null || isObject(values)) return undefined;
    const line = text.split("\n").findIndex((candidate) => /^\s*[^\s#]/.test(candidate)) + 1;
    return { line, message: "values must be keys with their values, as in “replicas: 2”" };
  } catch (error) {
    if (error instanceof YamlError) return { line: error.line, message: error.reason };
    if (error instanceof InputError) return { line: 1, message: error.message };
    throw error;
  }
}
