import type { Json } from "../../json/value.ts";
import { BUILTINS } from "../builtins.ts";
import { execute } from "../execute.ts";
import { type FunctionTable, withModules } from "../functions.ts";
import { Limiter } from "../limiter.ts";
import { firstError, parse } from "../parser.ts";
import { TemplateSet } from "../template-set.ts";
import { Trace } from "../trace.ts";
import { fromJson } from "../value.ts";

/** Runs one template with Go's functions and those given, real randomness, and the clock at 2024-01-02. */
export function run(text: string, given: FunctionTable = {}, data: Json = {}): Promise<string> {
  return withModules(() => {
    const functions = new Map(Object.entries({ ...BUILTINS, ...given }));
    const parsed = parse(text);
    const error = firstError(parsed, functions);
    if (error) throw error;
    const templates = new TemplateSet();
    return execute(templates.add("test", parsed), fromJson(data), {
      functions,
      templates,
      trace: new Trace(),
      frame: undefined,
      inputs: undefined,
      recording: undefined,
      willChange: () => {},
      limiter: new Limiter(),
      randomness: "real",
      randomBytes: (count) => crypto.getRandomValues(new Uint8Array(count)),
      now: () => Date.UTC(2024, 0, 2, 3, 4, 5),
    }).text;
  });
}
