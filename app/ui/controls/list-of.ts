// Made as the page loads: the first use of Intl takes tens of milliseconds.
const format = new Intl.ListFormat("en");

/** "a, b, and c". */
export function listOf(parts: string[]): string {
  return format.format(parts);
}
