import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../errors/input.ts";
import { decodeLink, encodeLink, MAX_LINK_LENGTH } from "./link.ts";
import { DICTIONARY_1 } from "./dictionary-1.ts";
import { sampleFinding, sampleReport, sampleSaying, sampleShared } from "../report/testing/sample-report.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const { fragment } = await encodeLink(sampleShared());

/** An envelope as the manual describes it, made without the codec. */
function envelope(bytes) {
  const data = Buffer.from(bytes).toString("base64url");
  return `report=1.${data}.${sha256(data).slice(0, 8)}`;
}

describe("a link", () => {
  test("holds any text unchanged, in characters that an address keeps", async () => {
    const property = fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
      const link = await encodeLink(sampleSaying(text));
      expect(link.fragment).toMatch(/^report=1\.[\w-]+\.[\da-f]{8}$/);
      expect(await decodeLink(`#${link.fragment}`)).toEqual(sampleSaying(text));
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test("can be read with zlib and the dictionary alone", () => {
    const data = Buffer.from(fragment.split(".")[1], "base64url");
    const json = inflateRawSync(data, { dictionary: Buffer.from(DICTIONARY_1) }).toString();
    expect(JSON.parse(json)).toMatchObject({ chart: { name: "shop" }, view: "crds" });
  });

  test("survives a full stop, a bracket and a line break that mail adds", async () => {
    for (const sent of [
      `${fragment}.`,
      `${fragment}).`,
      `${fragment.slice(0, 70)}%0D%0A${fragment.slice(70)}`,
    ])
      expect(await decodeLink(sent)).toEqual(sampleShared());
  });

  test("says that it is cut short, wherever it was cut", async () => {
    for (let length = "report=".length; length < fragment.length; length++)
      await expect(decodeLink(fragment.slice(0, length))).rejects.toThrow("This link is cut short");
  });

  test("says that it is damaged when a character changes or goes", async () => {
    const changed = fragment.slice(0, 50) + (fragment[50] === "A" ? "B" : "A") + fragment.slice(51);
    for (const sent of [changed, fragment.slice(0, 50) + fragment.slice(51)])
      await expect(decodeLink(sent)).rejects.toThrow("This link is damaged");
  });

  test("says that it is newer, whatever a later version puts after its number", async () => {
    await expect(decodeLink("report=2.~~~")).rejects.toThrow("from a newer Stowage (format 2");
  });

  test("is refused past its limits", async () => {
    await expect(decodeLink(envelope(deflateRawSync(Buffer.alloc(50e6))))).rejects.toThrow("limit of 4 MiB");
    await expect(decodeLink(`report=1.${"A".repeat(1e5)}`)).rejects.toThrow("limit of 100,000 characters");
  });

  test("of any content gives a one-line error", async () => {
    const fragments = fc.oneof(
      fc.string().map((text) => `report=${text}`),
      fc.uint8Array({ maxLength: 200 }).map(envelope),
      fc.json().map((json) => envelope(deflateRawSync(json))),
    );
    const property = fc.asyncProperty(fragments, async (sent) => {
      const error = await decodeLink(sent).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^This link .*\.$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });
});

describe("a report that is too large for a link", () => {
  const noise = (count, salt = "") => Array.from({ length: count }, (_, index) => sha256(salt + index));
  const BASE = "https://example.com/stowage/";

  async function fitted(shared) {
    const { fragment, omitted } = await encodeLink(shared, BASE);
    expect(`${BASE}#${fragment}`.length).toBeLessThanOrEqual(MAX_LINK_LENGTH);
    const opened = await decodeLink(fragment);
    expect(opened.omitted).toEqual(omitted);
    return opened;
  }

  test("loses the end of a long diff, and nothing else", async () => {
    const opened = await fitted(sampleShared({ findings: [sampleFinding({ diff: noise(900).join("\n") })] }));
    expect(opened.omitted).toEqual(["the ends of long diffs"]);
    expect(opened.report.findings[0].diff).toMatch(/… and 860 more$/);
  });

  test("loses ordinary objects before anything of a finding", async () => {
    const { objects } = sampleReport();
    const more = noise(3000).map((name) => ({ ...objects[1], id: `Service/${name}`, name }));
    const opened = await fitted(sampleShared({ objects: [...objects, ...more] }));
    expect(opened.omitted).toEqual(["ordinary objects with no finding"]);
    expect(opened.report.findings).toEqual([sampleFinding()]);
    expect(opened.report.needs).toHaveLength(1);
  });

  test("keeps the finding under discussion when most must go", async () => {
    const others = noise(900).map((id) => sampleFinding({ id, message: sha256(id) }));
    const opened = await fitted(sampleShared({ findings: [...others, sampleFinding()] }));
    expect(opened.report.findings).toHaveLength(26);
    expect(opened.report.findings.at(-1).id).toBe(opened.selection.id);
  });

  test("is never made into a link that would be refused as too large to unpack", async () => {
    const opened = await fitted(sampleShared({ findings: [sampleFinding({ diff: "+\n".repeat(1.5e6) })] }));
    expect(opened.omitted).toEqual(["the ends of long diffs"]);
  });

  test("is refused, with the way out, when its notes alone are too long", async () => {
    const review = { [sampleFinding().id]: { note: noise(900).join() } };
    await expect(encodeLink({ ...sampleShared(), review })).rejects.toThrow("Share it as a file");
  });
});
