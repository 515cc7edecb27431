import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../errors/input.ts";
import { toBytes } from "../text/encoding.ts";
import { openChart } from "./open.ts";
import { diskFiles, packChart } from "./pack.ts";
import { chartFromFiles, withEdits } from "./source.ts";
import { tar, texts, tgz, under, zip } from "./testing/archives.ts";

const CHART = { "Chart.yaml": "name: shop", "values.yaml": "", "templates/größe.yaml": "kind: A" };
const SHOP = under("shop/", CHART);
const APPLE_DOUBLE = Uint8Array.of(0, 5, 0x16, 7, 0, 2);
const open = async (bytes, pick) =>
  openChart({ kind: "archive", name: "shop.tgz", bytes: await bytes }, pick);
const inTwoMembers = (bytes) =>
  Buffer.concat([gzipSync(bytes.subarray(0, 700)), gzipSync(bytes.subarray(700))]);

describe("a chart opens", () => {
  it.each([
    ["as Helm packs it", () => tgz(SHOP)],
    ["under ./", () => tgz(under("./", CHART))],
    [
      "with backslashes",
      () =>
        tgz(
          Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [path.replaceAll("/", "\\"), text])),
        ),
    ],
    ["without tar's end marker", async () => gzipSync((await tar(SHOP)).subarray(0, -1024))],
    [
      "padded with zeros, as bsdtar writes to a pipe",
      async () => Buffer.concat([await tgz(SHOP), Buffer.alloc(999)]),
    ],
    ["in several gzip members", async () => inTwoMembers(await tar(SHOP))],
  ])("%s, and Helm takes it too", async (_, pack) => {
    const { files, packingFaults } = await open(pack());
    expect(texts(files)).toEqual(CHART);
    expect(packingFaults).toEqual([]);
  });

  it.each([
    ["as plain tar", () => tar(SHOP), "not gzipped"],
    ["as zip", () => zip(SHOP), "zip file"],
    ["gzipped twice", async () => gzipSync(await tgz(SHOP)), "more than once"],
    ["without a top folder", () => tgz(CHART), "is at Chart.yaml"],
    ["under ./shop/", () => tgz(under("./", SHOP)), "is at ./shop/Chart.yaml"],
    ["beside a stray file", () => tgz({ ...SHOP, "notes.txt": "" }), "notes.txt lies outside"],
    ["in a repository", () => tgz({ ...under("app/deploy/", SHOP), "app/README.md": "" }), "app/deploy/shop"],
    ["as macOS's tar packs it", () => tgz({ "._shop": APPLE_DOUBLE, ...SHOP }), "._shop"],
    ["with Finder's files", () => tgz({ ...SHOP, "shop/templates/.DS_Store": "\0" }), ".DS_Store"],
    ["inside a CI artifact", async () => zip({ "shop-1.0.0.tgz": await tgz(SHOP) }), "only wraps"],
  ])("%s, with the reason why Helm would not", async (_, pack, cause) => {
    const { files, packingFaults } = await open(pack());
    expect(texts(files)).toEqual(CHART);
    expect(packingFaults).toMatchObject([{ cause: expect.stringContaining(cause) }]);
  });

  it("as a folder, to which .helmignore applies, if it is a zip", async () => {
    expect([(await open(zip(SHOP))).form, (await open(tar(SHOP))).form]).toEqual(["folder", "archive"]);
  });

  it("with the reason why Helm would not, if a packed subchart is over 5 MiB", async () => {
    const db = gzipSync(await tar({ "db/Chart.yaml": "name: db", "db/data": new Uint8Array(6 * 2 ** 20) }), {
      level: 0,
    });
    const { packingFaults } = await open(tgz({ ...SHOP, "shop/charts/db.tgz": db }));
    expect(packingFaults).toMatchObject([{ cause: expect.stringContaining("charts/db.tgz is larger") }]);
  });

  it("with the digest of the file as given", async () => {
    const bytes = await tgz(SHOP);
    expect((await open(bytes)).sha256).toBe(createHash("sha256").update(bytes).digest("hex"));
  });

  it("from a folder, with a digest that follows its content", async () => {
    const source = chartFromFiles("shop", CHART);
    const opened = await openChart({ kind: "folder", name: "shop", files: source.files });
    expect(opened.sha256).toBe(chartFromFiles("other", CHART).sha256);
    expect(withEdits(source, new Map([["values.yaml", null]])).sha256).not.toBe(opened.sha256);
  });

  it("with links as the empty files that Helm sees, but followed in a repository", async () => {
    const linked = { ...SHOP, "shop/crds": { link: "../api" }, "api/a.yaml": "crd" };
    expect(texts((await open(tgz(linked))).files).crds).toBe("");
    expect(texts((await open(tgz(under("app/", linked)))).files)["crds/a.yaml"]).toBe("crd");
  });
});

it("asks which of several charts is meant", async () => {
  const bytes = await tgz({
    ...under("app/charts/a/", CHART),
    ...under("app/charts/b/", { "Chart.yaml": "b" }),
  });
  await expect(open(bytes)).rejects.toMatchObject({ choices: ["app/charts/a", "app/charts/b"] });
  expect(texts((await open(bytes, "b")).files)).toEqual({ "Chart.yaml": "b" });
});

const zeros = (mebibytes) => new Uint8Array(mebibytes * 2 ** 20);
const largeSubchart = async () =>
  gzipSync(await tar({ "db/Chart.yaml": "", "db/data": zeros(51) }), { level: 1 });

it.each([
  ["empty", () => new Uint8Array()],
  ["web page", () => toBytes("<!DOCTYPE html>")],
  ["Git LFS", () => tgz({ ...SHOP, "shop/charts/db.tgz": "version https://git-lfs.github.com/spec/v1" })],
  ["cut short", async () => (await tgz(SHOP)).subarray(0, 90)],
  ["cut short", async () => (await tar(SHOP)).subarray(0, 600)],
  ["cut short", async () => gzipSync((await tar(SHOP)).subarray(0, 515))],
  ["needs shop/chart.yml", () => tgz({ "shop/chart.yml": "" })],
  [
    "no Chart.yaml",
    () => tgz(under("shop/", { "values.yaml": "", "templates/a": "", "charts/db/Chart.yaml": "" })),
  ],
  ["leads outside", () => tgz({ ...SHOP, "shop/../../a": "" })],
  ["absolute", () => tgz({ ...SHOP, "/a": "" })],
  ["limit of 32", () => tgz({ ...SHOP, [`shop/${"charts/a/".repeat(33)}Chart.yaml`]: "" })],
  ["limit of 100 MiB", () => Buffer.concat(Array(200).fill(gzipSync(zeros(1))))],
  [
    "limit of 100 MiB",
    async () =>
      largeSubchart().then((db) => tgz({ ...SHOP, "shop/charts/a.tgz": db, "shop/charts/b.tgz": db })),
  ],
])("refuses input with the words %j", async (cause, pack) => {
  await expect(open(pack())).rejects.toSatisfy(
    (error) => error instanceof InputError && error.message.includes(cause),
  );
});

it("refuses more than 50,000 files", async () => {
  const files = new Map(Array.from({ length: 50_001 }, (_, n) => [String(n), new Uint8Array()]));
  await expect(openChart({ kind: "folder", name: "shop", files })).rejects.toThrow("50,000 files");
});

it("gives a chart or a clear error for any damaged archive", async () => {
  const archives = [await tgz(SHOP), await tar(SHOP), zip(SHOP)];
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  const property = fc.asyncProperty(
    fc.constantFrom(...archives),
    damage,
    fc.nat(60),
    async (archive, changes, cut) => {
      const bytes = archive.slice(0, archive.length - (cut > 20 ? 0 : cut));
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      const result = await open(bytes).catch((error) => error);
      expect(result instanceof InputError || result.files.has("Chart.yaml")).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

describe("packed subcharts", async () => {
  const leaf = await tgz({ "leaf/Chart.yaml": "name: leaf" });
  const db = await tgz({ "db/Chart.yaml": "name: db", "db/charts/leaf-1.0.0.tgz": leaf });
  const source = await open(tgz({ ...SHOP, "shop/charts/db-1.0.0.tgz": db }));
  const path = "charts/db-1.0.0.tgz/charts/leaf-1.0.0.tgz/Chart.yaml";

  it("read as folders", () => expect(texts(source.files)[path]).toBe("name: leaf"));

  it("go back to disk byte for byte if untouched", async () => {
    expect((await diskFiles(source)).get("charts/db-1.0.0.tgz")).toEqual(db);
  });

  it("are packed again with their edits", async () => {
    const edited = withEdits(source, new Map([[path, toBytes("name: twig")]]));
    const reopened = await open(packChart(edited, "shop"));
    expect(texts(reopened.files)).toEqual(texts(edited.files));
    expect(reopened.packingFaults).toEqual([]);
  });
});
