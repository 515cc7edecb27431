// Runs template snippets through a real Helm and through Stowage, and prints where they differ.
//   npm run differential -- [--helm PATH] [--generated COUNT] [--seed N] [--wording] [FAMILY…]
// A family is a file in snippets/: one snippet on a line, with ⏎ for a line break.
import { readFileSync, readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { generateSnippets } from "./generate.ts";
import { type Outcome, type Snippet, helmVersion, runInHelm, runInStowage } from "./run.ts";

const { values: options, positionals: families } = parseArgs({
  allowPositionals: true,
  options: {
    helm: { type: "string", default: "helm" },
    generated: { type: "string", default: "500" },
    seed: { type: "string", default: "1" },
    wording: { type: "boolean", default: false },
  },
});

/** Each snippet that fails needs a run of Helm to itself, so few of the generated ones that do are kept. */
const FAILING_SHARE = 0.1;

function writtenSnippets(): Snippet[] {
  const folder = new URL("snippets/", import.meta.url);
  return readdirSync(folder)
    .map((file) => file.replace(".txt", ""))
    .filter((family) => families.length === 0 || families.includes(family))
    .flatMap((family) =>
      readFileSync(new URL(`${family}.txt`, folder), "utf8")
        .split("\n")
        .flatMap((line, index) =>
          line ? { name: `${family}-${index + 1}`, text: line.replaceAll("⏎", "\n") } : [],
        ),
    );
}

function agree(ours: Outcome, theirs: Outcome): boolean {
  return ours.failed === theirs.failed && (ours.text === theirs.text || (ours.failed && !options.wording));
}

function show({ failed, text }: Outcome): string {
  return failed ? `error: ${JSON.stringify(text.slice(-160))}` : JSON.stringify(text);
}

const version = helmVersion(options.helm);
const ours = new Map<Snippet, Outcome>();
for (const snippet of writtenSnippets()) ours.set(snippet, await runInStowage(snippet, version));
let failuresLeft = Number(options.generated) * FAILING_SHARE;
for (const snippet of generateSnippets(Number(options.generated), Number(options.seed))) {
  const outcome = await runInStowage(snippet, version);
  if (!outcome.failed || failuresLeft-- > 0) ours.set(snippet, outcome);
}

let differences = 0;
for (const [snippet, theirs] of runInHelm(
  options.helm,
  [...ours.keys()],
  (snippet) => !!ours.get(snippet)?.failed,
)) {
  const outcome = ours.get(snippet);
  if (!outcome || agree(outcome, theirs)) continue;
  differences++;
  console.log(`${snippet.name}  ${snippet.text}\n   Helm: ${show(theirs)}\nStowage: ${show(outcome)}\n`);
}
console.log(`${ours.size - differences} of ${ours.size} snippets agree with Helm ${version}.`);
process.exitCode = differences ? 1 : 0;
