import { expect, it } from "vitest";
import { lastAppliedBytes } from "./size.ts";

it.each(["plain", 'a "quoted"\\\n\t\u0001', "<a> & é ☃ 😀", ""])(
  "counts the bytes of Go's JSON for %j",
  (text) => {
    const data = { [text]: [text, 1.5, null, true, {}, []] };
    const written = JSON.stringify(data).replace(/[<>&]/g, "\\u0000");
    expect(lastAppliedBytes({ data }) - lastAppliedBytes({ data: {} })).toBe(Buffer.byteLength(written) - 2);
  },
);
