/** "1 error", "1,200 objects". Without Intl, whose first use takes tens of milliseconds. */
export function counted(count: number, noun: string): string {
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ",")} ${noun}${count === 1 ? "" : "s"}`;
}
