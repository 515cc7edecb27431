// `stowage open`, as it is built, serving the released page.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { test, verdict } from "./testing/user.ts";

const FILES = {
  "shop/Chart.yaml":
    "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: db, version: 1.x, repository: file://../db}]",
  "db/Chart.yaml": "apiVersion: v2\nname: db\nversion: 1.0.0",
  "db/templates/a.yaml": '{{ fail (print .Release.Namespace " " .Values.fromFile " " .Values.fromFlag) }}',
  "my values.yaml": "db: {fromFile: café}",
};

test("stowage open loads a chart, its dependencies and its values, and leaves no token in the address", async ({
  page,
}, info) => {
  const site = info.outputPath("site");
  cpSync("dist-e2e/production", site, { recursive: true });
  execFileSync("npm", ["run", "--silent", "build:cli"]);
  cpSync("dist/cli", `${site}/cli`, { recursive: true });
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(path.dirname(info.outputPath(name)), { recursive: true });
    writeFileSync(info.outputPath(name), text);
  }
  const flags = ["-n", "live", "-f", "my values.yaml", "--set", "db.fromFlag=$it's", "--port", "0"];
  const command = spawn(process.execPath, [`${site}/cli/stowage.js`, "open", "shop", ...flags], {
    cwd: info.outputDir,
  });
  try {
    const [address = ""] = /http\S+/.exec(String(await once(command.stdout, "data"))) ?? [];
    await page.goto(address);
    const finding = page.getByRole("list", { name: "Findings" });
    await expect(finding).toContainText("live café $it's");
    expect(page.url()).not.toContain("open=");

    await page.goto(address.replace(/=.*/, "=00"));
    await expect(page.getByRole("alert")).toContainText("has expired");
    await expect(verdict(page)).toContainText("Fails");
  } finally {
    command.kill();
  }
});
