// `stowage open`, as it is built, serving the released page.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { type TestInfo, expect } from "@playwright/test";
import { test, verdict } from "./testing/user.ts";

const FILES = {
  "shop/Chart.yaml":
    "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: db, version: 1.x, repository: file://../db}]",
  "db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0",
  "db/templates/a.yaml": '{{ fail (print .Release.Namespace " " .Values.fromFile " " .Values.fromFlag) }}',
  "helmfile.yaml": "releases: [{name: one, chart: web/db, namespace: live, values: [in/v.yaml]}]",
  "in/v.yaml": "{fromFile: a, fromFlag: b}",
  "my values.yaml": "db: {fromFile: café}",
};

test.describe.configure({ mode: "default" });
test.beforeAll(() => void execFileSync("npm", ["run", "--silent", "build:cli"]));

let command: ChildProcess | undefined;
test.afterEach(() => void command?.kill());

/** Gives the address that it prints. */
async function open(info: TestInfo, ...words: string[]): Promise<string> {
  const site = info.outputPath("site");
  cpSync("dist-e2e/production", site, { recursive: true });
  cpSync("dist/cli", `${site}/cli`, { recursive: true });
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(path.dirname(info.outputPath(name)), { recursive: true });
    writeFileSync(info.outputPath(name), text);
  }
  const started = spawn(process.execPath, [`${site}/cli/stowage.js`, "open", ...words, "--port", "0"], {
    cwd: info.outputDir,
  });
  command = started;
  return /http\S+/.exec(String(await once(started.stdout, "data")))?.[0] ?? "";
}

test("stowage open loads a chart, its dependencies and its values, and leaves no token in the address", async ({
  page,
}, info) => {
  const address = await open(
    info,
    "shop",
    "-n",
    "live",
    "-f",
    "my values.yaml",
    "--set",
    "db.fromFlag=$it's",
  );
  await page.goto(address);
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("live café $it's");
  expect(page.url()).not.toContain("open=");

  await page.goto(address.replace(/=.*/, "=00"));
  await expect(page.getByRole("alert")).toContainText("has expired");
  await expect(verdict(page)).toContainText("Fails");
});

test("stowage open loads a stack with the charts that it names", async ({ page }, info) => {
  await page.goto(await open(info, "--stack", "helmfile.yaml", "--root", ".", "--charts", "."));
  await expect(page.getByRole("list", { name: "Findings" })).toContainText("live a b");
});
