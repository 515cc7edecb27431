// A helmfile of 40 releases against `helm template` on each in turn; then ten times the releases.
//   npm run bench:stack -- CHART…
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const RELEASES = 40;
/** Node prints its own use of the machine, in microseconds and kilobytes, as it ends. */
const METER = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

const given = process.argv.slice(2);
if (given.length === 0)
  throw new Error("Usage: npm run bench:stack -- CHART…; needs `npm run build`, and helm on PATH");
const root = mkdtempSync(path.join(tmpdir(), "stack-"));

function timed(program: string, args: string[]): { seconds: number; stderr: string } {
  const started = performance.now();
  const { status, error, stderr } = spawnSync(program, args, {
    stdio: ["ignore", "ignore", "pipe"],
    encoding: "utf8",
  });
  if (error ?? (status !== 0 && status !== 1)) throw new Error(`${program}: ${error?.message ?? stderr}`);
  return { seconds: (performance.now() - started) / 1000, stderr };
}

/** Each release comes after the one before it. */
function check(charts: string[]): { seconds: number; cpu: number; megabytes: number } {
  const releases = charts.map((chart, index) => ({
    name: `r${index}`,
    namespace: `n${index}`,
    chart: `./${chart}`,
    wait: true,
    needs: index > 0 ? [`n${index - 1}/r${index - 1}`] : [],
  }));
  const file = path.join(root, "helmfile.yaml");
  writeFileSync(file, JSON.stringify({ releases }));
  const { seconds, stderr } = timed(process.execPath, [
    "--import",
    METER,
    "dist/cli/stowage.js",
    "check",
    "--stack",
    file,
  ]);
  const { userCPUTime, maxRSS } = JSON.parse(stderr) as NodeJS.ResourceUsage;
  return { seconds, cpu: userCPUTime / 1e6, megabytes: Math.round(maxRSS / 1024) };
}

for (const chart of given) cpSync(chart, path.join(root, path.basename(chart)), { recursive: true });
const charts = Array.from({ length: RELEASES }, (_, index) =>
  path.basename(given[index % given.length] ?? ""),
);
const helm = charts.reduce(
  (sum, chart) => sum + timed("helm", ["template", "demo", path.join(root, chart), "--include-crds"]).seconds,
  0,
);
const { seconds, megabytes } = check(charts);
console.log(
  `helm template  ${helm.toFixed(1)} s\nstowage check  ${seconds.toFixed(1)} s, ${megabytes} MB (goal: 1000)`,
);
console.log(`ratio          ${(seconds / helm).toFixed(2)} (goal: 1)`);

mkdirSync(path.join(root, "small", "templates"), { recursive: true });
writeFileSync(path.join(root, "small", "Chart.yaml"), "{ apiVersion: v2, name: small, version: 1.0.0 }");
writeFileSync(
  path.join(root, "small", "templates", "all.yaml"),
  `{{ range until 10 }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: map-{{ . }}\n---
apiVersion: v1\nkind: Pod\nmetadata:\n  name: pod-{{ . }}\nspec:\n  containers: [{ name: a, image: a }]\n{{ end }}`,
);
const [few, many] = [RELEASES, 10 * RELEASES].map(
  (count) => check(Array.from({ length: count }, () => "small")).cpu,
);
console.log(
  `ten times      ${((many ?? NaN) / (few ?? NaN)).toFixed(1)} times the processor time (goal: 12)`,
);
rmSync(root, { recursive: true });
