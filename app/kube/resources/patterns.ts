import type { RE2JS } from "re2js";

let engine: typeof RE2JS | undefined;
let wanted = false;
const compiled = new Map<string, RE2JS | undefined>();

/** Runs a check that may match patterns. If one needs RE2, that is loaded and the check is run again. */
export async function withPatterns<Result>(check: () => Result): Promise<Result> {
  wanted = false;
  const result = check();
  if (!wanted) return result;
  engine = (await import("re2js")).RE2JS;
  return check();
}

/** Only inside `withPatterns`. Gives nothing for a pattern that does not compile. */
export function compilePattern(pattern: string): RE2JS | undefined {
  if (!engine) {
    wanted = true;
    return undefined;
  }
  if (!compiled.has(pattern)) {
    try {
      compiled.set(pattern, engine.compile(pattern));
    } catch {
      compiled.set(pattern, undefined);
    }
  }
  return compiled.get(pattern);
}

/** Whether Go's pattern matches anywhere in the text. Only inside `withPatterns`. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  return compilePattern(pattern)?.matcher(text).find();
}
