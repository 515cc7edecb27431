import type { RE2JS } from "re2js";
import { GoError, NotLoaded } from "../../gotemplate/functions.ts";
import { compiledRegex } from "../../sprig/regex-engine.ts";

/** Set once a check has wanted RE2. An exception would not do, since CEL gets past those. */
let loading: Promise<void> | undefined;

/** Runs a check that may match patterns. If one needs RE2, that is loaded and the check is run again. */
export async function withPatterns<Result>(check: () => Result): Promise<Result> {
  loading = undefined;
  const result = check();
  return (loading as Promise<void> | undefined)?.then(() => withPatterns(check)) ?? result;
}

/** Only inside `withPatterns`. Gives nothing for a pattern that does not compile. */
export function compilePattern(pattern: string): RE2JS | undefined {
  try {
    return loading ? undefined : compiledRegex(pattern);
  } catch (error) {
    if (error instanceof NotLoaded) loading = error.loading;
    else if (!(error instanceof GoError)) throw error;
    return undefined;
  }
}

/** Whether Go's pattern matches anywhere in the text. Only inside `withPatterns`. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  return compilePattern(pattern)?.matcher(text).find();
}
