// The time of a cold `stowage check` over that of `helm template --include-crds`, taken turn about in one run;
// then the time of each shared form over that of the text report.
//   npm run bench -- CHART [flags]
import { spawnSync } from "node:child_process";

const ROUNDS = 9;
const SHARED_FORMS = {
  markdown: ["check", "--format", "markdown"],
  sarif: ["check", "--format", "sarif"],
  link: ["link", "--base", "https://example.org/"],
};

function milliseconds(program: string, args: string[]): number {
  const started = performance.now();
  const { status, error, stderr } = spawnSync(program, args, { stdio: ["ignore", "ignore", "pipe"] });
  // A finding gives status 1 and nothing on stderr, and is timed like any other result.
  if (error ?? (status !== 0 && stderr.length > 0))
    throw new Error(`${program}: ${error?.message ?? stderr.toString()}`);
  return performance.now() - started;
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;
}

const [chart = "", ...flags] = process.argv.slice(2);
if (!chart)
  throw new Error("Usage: npm run bench -- CHART [Helm's flags]; needs `npm run build`, and helm on PATH");

function stowage(...command: string[]): number {
  return milliseconds(process.execPath, ["dist/cli/stowage.js", ...command, chart, ...flags]);
}

function compareWithHelm(): void {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    helm: milliseconds("helm", ["template", "demo", chart, "--include-crds", ...flags]),
    check: stowage("check", "--format", "json"),
  }));
  console.log(`helm template  ${median(rounds.map(({ helm }) => helm)).toFixed(0)} ms`);
  console.log(`stowage check  ${median(rounds.map(({ check }) => check)).toFixed(0)} ms`);
  console.log(
    `ratio          ${median(rounds.map(({ helm, check }) => check / helm)).toFixed(2)} (median of ${ROUNDS})`,
  );
}

function compareSharedForms(): void {
  for (const [form, command] of Object.entries(SHARED_FORMS)) {
    const ratios = Array.from({ length: ROUNDS }, () => stowage(...command) / stowage("check"));
    console.log(`${form.padEnd(15)}${median(ratios).toFixed(2)} times the text report (goal: 2)`);
  }
}

// Helm has no counterpart of a cluster dump.
if (!flags.some((flag) => flag.startsWith("--cluster"))) compareWithHelm();
compareSharedForms();
