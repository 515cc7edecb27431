// Installs the browsers for the page's tests, unless they are there. Only Chromium is a must.
import { chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findBrowser, findFirefox } from "./find-browser.ts";

function run(command: string): boolean {
  console.log(`> ${command}`);
  return spawnSync(command, { shell: true, stdio: "inherit" }).status === 0;
}

/** Debian's package brings the libraries that it needs, and comes from a mirror where downloads are blocked. */
function installWithApt(name: string): void {
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && run("apt-get update -qq"))
    run(`DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${name}`);
}

function hasBrowser(): boolean {
  return existsSync(findBrowser() ?? chromium.executablePath());
}

if (!process.env.CHROMIUM) {
  if (!hasBrowser()) installWithApt("chromium");
  if (!hasBrowser()) run("playwright install chromium");
}

if (findFirefox() === undefined) installWithApt("firefox-esr");
if (!findFirefox())
  console.log("No Firefox was found, so its tests are skipped. Install it, or set FIREFOX to its path.");

if (!hasBrowser()) {
  console.error("No browser was found. Install Chromium, or set CHROMIUM to the path of one.");
  process.exitCode = 1;
}
