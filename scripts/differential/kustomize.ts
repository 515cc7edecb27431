// Builds every kustomization under some folders with a real kustomize and with Stowage, and prints where they differ.
//   npm run differential:kustomize -- [--kustomize PATH] [CHECKOUT…]
// Without a checkout it records what kustomize makes of app/kustomize/testing/cases.ts, for the unit tests.
// A build with a remote base, a chart or a plugin is passed over, so kustomize fetches and runs nothing.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { diffLines } from "diff";
import { readYamlDocuments } from "../../app/goyaml/read.ts";
import { withModules } from "../../app/gotemplate/functions.ts";
import { canonicalJson, type Json } from "../../app/json/value.ts";
import { buildKustomization } from "../../app/kustomize/build.ts";
import { KUSTOMIZATION_NAMES, REMOTE } from "../../app/kustomize/kustomization.ts";
import { CASES } from "../../app/kustomize/testing/cases.ts";
import { RepositoryError, topOf } from "../../app/repository/place.ts";
import { baseName, parentOf, repositoryOf } from "../../app/repository/repository.ts";
import { toText } from "../../app/text/encoding.ts";

const { values: options, positionals: checkouts } = parseArgs({
  allowPositionals: true,
  options: { kustomize: { type: "string", default: "kustomize" } },
});

/** The objects, or the error. */
function realBuild(folder: string): Json[] | string {
  const { status, stdout, stderr, error } = spawnSync(
    options.kustomize,
    ["build", "--load-restrictor=LoadRestrictionsNone", folder],
    { encoding: "utf8", maxBuffer: 2 ** 28, timeout: 60_000 },
  );
  if (error) throw error;
  return status === 0 ? readYamlDocuments(stdout) : (stderr.trim().split("\n").at(-1) ?? "");
}

function shown(objects: Json[]): string {
  const texts = objects.map(canonicalJson).sort();
  // Kustomize breaks long base64 into lines.
  const unbroken = (text: string): string =>
    text.replace(/"(?:[\w+/=]{70}\\n)+[\w+/=]*(?:\\n)?"/g, (data) => data.replaceAll("\\n", ""));
  return texts.map((text) => JSON.stringify(JSON.parse(unbroken(text)), null, 1)).join("\n");
}

async function compare(
  root: string,
  tally: Record<"agree" | "differ" | "passed over", number>,
): Promise<void> {
  const files = new Map(
    readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.parentPath.includes("/.git"))
      .map((entry) => path.join(entry.parentPath, entry.name))
      .map((file) => [path.relative(root, file), readFileSync(file)]),
  );
  const repository = repositoryOf(files);
  const kustomizations = [...files].filter(([file]) => KUSTOMIZATION_NAMES.includes(baseName(file)));
  const namesRemote = kustomizations.some(([, bytes]) =>
    toText(bytes)
      .split(/[\s"'[,]+/)
      .some((word) => REMOTE.test(word)),
  );
  for (const [file] of kustomizations) {
    const ours = await withModules(() => buildKustomization(repository, parentOf(file), topOf(file))).catch(
      (error: unknown) => {
        if (error instanceof RepositoryError) return error.message;
        throw error;
      },
    );
    if (typeof ours === "string" ? namesRemote : ours.unread.length + ours.charts.length > 0) {
      tally["passed over"]++;
      continue;
    }
    const real = realBuild(path.join(root, parentOf(file)));
    const difference = differenceOf(
      real,
      typeof ours === "string" ? ours : ours.manifests.map(({ object }) => object),
    );
    tally[difference ? "differ" : "agree"]++;
    if (difference) console.log(`${path.join(root, file)}\n${difference.slice(0, 600)}\n`);
  }
}

function differenceOf(real: Json[] | string, ours: Json[] | string): string {
  if (typeof real === "string") return typeof ours === "string" ? "" : `only kustomize fails: ${real}`;
  if (typeof ours === "string") return `only Stowage fails: ${ours}`;
  return diffLines(shown(real), shown(ours))
    .filter(({ added, removed }) => added || removed)
    .map(({ added, value }) => `${added ? "Stowage  " : "kustomize"} ${value.replace(/\s+/g, " ")}`)
    .join("\n");
}

function record(): void {
  const recorded = Object.entries(CASES).map(([claim, files]) => {
    const root = mkdtempSync(path.join(tmpdir(), "kustomize-"));
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(path.join(root, parentOf(file)), { recursive: true });
      writeFileSync(path.join(root, file), text);
    }
    const real = realBuild(root);
    rmSync(root, { recursive: true });
    if (typeof real === "string") throw new Error(`${claim}: ${real}`);
    return [claim, real.map(canonicalJson).sort()];
  });
  writeFileSync(
    "app/kustomize/testing/recorded.json",
    `${JSON.stringify(Object.fromEntries(recorded), null, 2)}\n`,
  );
}

if (checkouts.length === 0) record();
else {
  const tally = { agree: 0, differ: 0, "passed over": 0 };
  for (const root of checkouts) await compare(root, tally);
  console.log(tally);
  process.exitCode = tally.differ > 0 ? 1 : 0;
}
