import { expect, test } from "vitest";
import { warmUp } from "./warm-up.ts";

test("the warm-up chart gets all the way through an install", async () => {
  expect((await warmUp()).outcome.headline).toBe("Installs cleanly: 44 objects, 4 of them CRDs");
});
