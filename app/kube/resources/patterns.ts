import type { RE2JS } from "re2js";
import { type NativePattern, translatePattern } from "../../sprig/regex-native.ts";

let engine: typeof RE2JS | undefined;
let wanted = false;
const compiled = new Map<string, RE2JS | undefined>();
const translated = new Map<string, NativePattern | undefined>();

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

/** Whether Go's pattern matches anywhere in the text. As `compilePattern`, but plain cases need no engine. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  if (!translated.has(pattern)) translated.set(pattern, translatePattern(pattern));
  const native = translated.get(pattern);
  return native?.isQuickFor(text)
    ? text.search(native.regexp) >= 0
    : compilePattern(pattern)?.matcher(text).find();
}
