import type { Outcome, Verdict } from "./types.ts";

export type Judged = Pick<Outcome, "verdict" | "partial"> & { headline?: string };

/** Of another Helm or deployer, only the headline tells whether a pass has a warning. */
const WITH_WARNING = /^\w+(?: back)?(?:, but| only on a retry)/;
const FAILING: Verdict[] = ["fails", "loses-data"];

/** Green means checked, and with no warning. */
export function toneOf({ verdict, partial, headline = "" }: Judged): "ok" | "warning" | "error" {
  if (FAILING.includes(verdict)) return "error";
  return verdict === "needs" || partial || WITH_WARNING.test(headline) ? "warning" : "ok";
}
