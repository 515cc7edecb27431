const numbers = new Intl.NumberFormat("en");

/** "1 error", "2 errors". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${numbers.format(amount)} ${amount === 1 ? noun : plural}`;
}
