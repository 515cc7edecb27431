// Ports, and counts that may be given as a percentage.
import { portName } from "../names.ts";
import type { Part } from "./part.ts";

export function validatePort(port: Part): void {
  if (typeof port.value === "string") port.follows(portName);
  else port.between(1, 65535);
}

const PERCENT = /^\d+%$/;

export function validateCountOrPercent(amount: Part, upTo100 = true): void {
  if (typeof amount.value !== "string") return amount.nonNegative();
  if (!PERCENT.test(amount.text))
    amount.invalid(
      "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')",
    );
  else if (upTo100 && countOrPercent(amount) > 100) amount.invalid("must not be greater than 100%");
}

export function countOrPercent({ text, number }: Part): number {
  return PERCENT.test(text) ? parseInt(text) : number;
}
