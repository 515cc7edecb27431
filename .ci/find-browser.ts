import { existsSync } from "node:fs";
import path from "node:path";

function onPath(names: string[]): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return candidates.find((file) => existsSync(file));
}

/** The browser that CHROMIUM names, or one on PATH. Without either, Playwright uses its own. */
export function findBrowser(): string | undefined {
  return process.env.CHROMIUM ?? onPath(["chromium", "chromium-browser", "google-chrome"]);
}

/** The one that FIREFOX names, or one on PATH. An empty FIREFOX asks for none. */
export function findFirefox(): string | undefined {
  return process.env.FIREFOX ?? onPath(["firefox-esr", "firefox"]);
}
