import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openChart } from "../../archive/open.ts";
import { diskFiles, packChart } from "../../archive/pack.ts";
import { chartFromFiles, withEdits } from "../../archive/source.ts";
import { toBytes } from "../../text/encoding.ts";
import { about } from "../../deployment/testing/manifests.ts";
import { readableDiff } from "./diff.ts";
import { gitPatch } from "./patch.ts";

const lines = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join("");

const asText = ([path, bytes]) => [path, Buffer.from(bytes).toString("latin1")];
const onDisk = async (chart) => Object.fromEntries([...(await diskFiles(chart))].map(asText));

/** The files that git leaves when it applies the patch to the first chart. */
async function patched(before, after) {
  const folder = mkdtempSync(join(tmpdir(), "patch-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, bytes] of await diskFiles(before)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], {
    cwd: folder,
    input: await gitPatch(before, after),
  });
  const found = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(found.map((path) => asText([path, readFileSync(join(folder, path))])));
}

it("git applies changes, renames, new and deleted files, whatever their names and line ends", async () => {
  const before = chartFromFiles("shop", {
    "a.yaml": lines(20, "a"),
    "crlf.yaml": "a\r\nb\r\n",
    "marked.yaml": "\ufeffa\nb",
    'odd "näme"\t.yaml': "a\n",
    "templates/moved.yaml": "same\n",
    "templates/edited.yaml": lines(20, "e"),
    "gone.yaml": "no end",
    "emptied.txt": "a\n",
    "large.yaml": lines(1500, "old"),
  });
  const edits = {
    "a.yaml": lines(20, "a").replace("a 7", "seven"),
    "crlf.yaml": "a\r\nc\r\nb\r\n",
    "marked.yaml": "a\nb\n",
    'odd "näme"\t.yaml': "b\n",
    "crds/edited.yaml": lines(19, "e"),
    "new file.yaml": "new\n",
    "emptied.txt": "",
    "large.yaml": lines(1500, "new"),
  };
  const after = withEdits(
    before,
    new Map([
      ...Object.entries(edits).map(([path, text]) => [path, toBytes(text)]),
      ...["templates/moved.yaml", "templates/edited.yaml", "gone.yaml"].map((path) => [path, null]),
      ["crds/other.yaml", before.files.get("templates/moved.yaml")],
    ]),
  );
  expect(await patched(before, after)).toEqual(await onDisk(after));
});

it("git applies an edit inside a packed subchart, which reads as an edit to its file", async () => {
  const packed = await packChart(
    chartFromFiles("db", { "Chart.yaml": about("db"), "values.yaml": "a: 1\n" }),
    "db",
  );
  const files = new Map([
    ["Chart.yaml", toBytes(about("shop"))],
    ["charts/db-1.0.0.tgz", packed],
  ]);
  const before = await openChart({ kind: "folder", name: "shop", files });
  const after = withEdits(before, new Map([["charts/db-1.0.0.tgz/values.yaml", toBytes("a: 2\n")]]));
  expect(await patched(before, after)).toEqual(await onDisk(after));
  expect(readableDiff(before.files, after.files)).toContain(
    "+++ b/charts/db-1.0.0.tgz/values.yaml\n@@ -1,1 +1,1 @@\n-a: 1\n+a: 2\n",
  );
});

it("a diff to read shows a rename as one, and cuts what is long", () => {
  const { files: before } = chartFromFiles("shop", { "templates/a.yaml": lines(5000, "a") });
  const moved = new Map([["crds/a.yaml", before.get("templates/a.yaml")]]);
  expect(readableDiff(before, moved).split("\n").slice(1)).toEqual([
    "rename from templates/a.yaml",
    "rename to crds/a.yaml",
    "",
  ]);
  const cut = readableDiff(before, new Map());
  expect(cut.length).toBeLessThan(500);
  expect(cut).toMatch(/… and \d+ more lines\n$/);
});
