// The time of a cold `stowage check` over that of `helm template --include-crds`, taken turn about in one run.
//   npm run bench -- CHART [Helm's flags]
import { spawnSync } from "node:child_process";

const ROUNDS = 9;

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

const [chart, ...flags] = process.argv.slice(2);
if (!chart)
  throw new Error("Usage: npm run bench -- CHART [Helm's flags]; needs `npm run build`, and helm on PATH");

const rounds = Array.from({ length: ROUNDS }, () => ({
  helm: milliseconds("helm", ["template", "demo", chart, "--include-crds", ...flags]),
  stowage: milliseconds(process.execPath, [
    "dist/cli/stowage.js",
    "check",
    chart,
    "--format",
    "json",
    ...flags,
  ]),
}));

console.log(`helm template  ${median(rounds.map(({ helm }) => helm)).toFixed(0)} ms`);
console.log(`stowage check  ${median(rounds.map(({ stowage }) => stowage)).toFixed(0)} ms`);
console.log(
  `ratio          ${median(rounds.map(({ helm, stowage }) => stowage / helm)).toFixed(2)} (median of ${ROUNDS})`,
);
