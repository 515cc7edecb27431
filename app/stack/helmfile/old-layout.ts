// Many repositories are still written for helmfile 0. They are read as it read them, with a word on what helmfile 1 does.
import { lineAt } from "../../goyaml/error.ts";
import { type Reading, Refusal } from "./reading.ts";
import { type Passage, readEntries } from "./yaml.ts";

const WHAT = "whether your version of helmfile reads this file";

/** helmfile 0 rendered every state file, whatever its name. */
export function isOldTemplate(reading: Reading, parts: Passage[]): boolean {
  try {
    for (const part of parts) if (part.text.includes("{{")) readEntries(part);
    return false;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const why = "It is YAML only once it is rendered, and helmfile 1 renders only a file named *.gotmpl.";
    reading.caution({ what: WHAT, why, at: error.place, maySupply: "values" });
    return true;
  }
}

/** helmfile 0 rendered a document twice, so that its releases could use its own environments. */
export function environmentsBesideReleases(reading: Reading, part: Passage): Passage | undefined {
  const block = /^releases:/m.test(part.text) && /^environments:.*(?:\n(?![a-z]).*)*/m.exec(part.text);
  if (!block) return undefined;
  const first = lineAt(part.text, block.index);
  const why = "helmfile 1 refuses environments and releases in one YAML document. Put --- between them.";
  reading.caution({ what: WHAT, why, at: part.placeOf(first), maySupply: "values" });
  // Actions that follow the block belong to what comes next.
  const lines = block[0].split("\n");
  const text = lines
    .slice(0, lines.findLastIndex((line) => /^(environments|\s+[^\s#])/.test(line)) + 1)
    .join("\n");
  return { text, placeOf: (line) => part.placeOf(first + line - 1) };
}
