import { expect, test } from "vitest";
import { checkNamespace } from "./names.ts";

test.each(["Bad_NS", "a.b", "-a", "a-", "a".repeat(64)])("no cluster has the namespace %s", (namespace) =>
  expect(() => checkNamespace({ namespace })).toThrow(`refuses the namespace "${namespace}"`),
);

test.each(["a", "1st-shop", "a".repeat(63)])("%s is a namespace", (namespace) =>
  expect(() => checkNamespace({ namespace })).not.toThrow(),
);
