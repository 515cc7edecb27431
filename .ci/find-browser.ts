import { existsSync } from "node:fs";
import path from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser that CHROMIUM names, or one on PATH. Without either, Playwright uses its own. */
export function findBrowser(): string | undefined {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  const candidates = NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.CHROMIUM ?? candidates.find((file) => existsSync(file));
}
