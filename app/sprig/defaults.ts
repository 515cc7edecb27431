import { fn, type FunctionTable } from "../gotemplate/functions.ts";
import { isTrue } from "../gotemplate/value.ts";

export const DEFAULTS: FunctionTable = {
  default: fn(["any", "...any"], (fallback, [given = null]) => (isTrue(given) ? given : fallback)),
  empty: fn(["any"], (value) => !isTrue(value)),
  coalesce: fn(["...any"], (values) => values.find(isTrue) ?? null),
  all: fn(["...any"], (values) => values.every(isTrue)),
  any: fn(["...any"], (values) => values.some(isTrue)),
  ternary: fn(["any", "any", "bool"], (ifTrue, ifFalse, test) => (test ? ifTrue : ifFalse)),
};
