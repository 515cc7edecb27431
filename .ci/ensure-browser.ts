// Installs a browser for the page's tests, unless there is one.
import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser } from "./find-browser.ts";

function run(command: string): boolean {
  console.log(`> ${command}`);
  return spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
}

/** Debian's package brings the libraries that it needs, and comes from a mirror where downloads are blocked. */
function installWithApt(): void {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && run("apt-get update -qq"))
    run("DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium");
}

function installWithPlaywright(): void {
  run("playwright install chromium");
}

function hasBrowser(): boolean {
  return existsSync(findBrowser() ?? chromium.executablePath());
}

if (!process.env.CHROMIUM)
  for (const install of [installWithApt, installWithPlaywright]) if (!hasBrowser()) install();

if (!hasBrowser()) {
  console.error("No browser was found. Install Chromium, or set CHROMIUM to the path of one.");
  process.exitCode = 1;
}
