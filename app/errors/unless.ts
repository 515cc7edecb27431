/** What `work` gives, or undefined where it throws the expected kind of error. */
export function unless<T>(expected: abstract new (...args: never[]) => Error, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof expected) return undefined;
    throw error;
  }
}
