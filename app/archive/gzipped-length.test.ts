import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { toBytes } from "../text/encoding.ts";
import { gzippedLength } from "./gzipped-length.ts";

it("the browser's way gives zlib's length, also for what takes many chunks", async () => {
  const bytes = toBytes(Array.from({ length: 50_000 }, (_, index) => index * index).join());
  expect((await gzippedLength(bytes)) / gzipSync(bytes).length).toBeCloseTo(1, 2);
});
