// Writes the licences of the packages in a bundle. Vite's own `build.license` leaves out what only a worker uses.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Plugin } from "vite";

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(licen[cs]e|copying|notice)/i;
const HEAD = "Stowage is under the Apache License 2.0. This build also contains the packages below.";

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
  const texts = readdirSync(folder).filter((file) => LEGAL_FILE.test(file));
  return [`${name} ${version} (${license})`, ...texts.map(read)].join("\n\n");
}

/** `collect` goes in each build, workers' too, and `write` after it in the main one. `unseen` is bundled by another tool. */
export function notices(unseen: string[] = []): { collect: Plugin; write: Plugin } {
  const folders = new Set(unseen.map((name) => path.join("node_modules", name)));
  return {
    collect: {
      name: "collect-notices",
      renderChunk(_code, { moduleIds }) {
        for (const id of moduleIds) {
          const [folder] = PACKAGE_FOLDER.exec(id.replaceAll(path.sep, "/")) ?? [];
          if (folder) folders.add(folder);
        }
      },
    },
    write: {
      name: "write-notices",
      generateBundle() {
        const sections = [HEAD, ...new Set([...folders].map(noticeOf).sort())];
        const source = `${sections.join(`\n\n${"=".repeat(80)}\n\n`)}\n`;
        this.emitFile({ type: "asset", fileName: "licenses.txt", source });
      },
    },
  };
}
