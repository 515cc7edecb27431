// Records what real Helm does in the cases of app/analysis/testing/cases.ts that have no record yet.
//   npm run record -- RECORDER
// RECORDER is given a case's folder, and leaves observed.json in it.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { CASES } from "../app/analysis/testing/cases.ts";
import { chartFiles } from "../app/deployment/testing/manifests.ts";

const RECORDS = "app/analysis/fixtures/recorded.json";

function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
}

function writeCase(folder, { chart, previous, previousArgs, args, uninstall, cluster }) {
  writeFiles(path.join(folder, "chart"), chartFiles(chart));
  if (previous) writeFiles(path.join(folder, "previous"), chartFiles(previous));
  writeFiles(folder, Object.fromEntries(cluster.map(({ name, text }) => [name, text])));
  const upgrade = previous && { upgradeFrom: "previous", upgradeFromArgs: previousArgs };
  const description = {
    chart: "chart",
    args,
    uninstall,
    cluster: cluster.map(({ name }) => name),
    ...upgrade,
  };
  writeFileSync(path.join(folder, "case.json"), JSON.stringify(description));
}

function essentials({ succeeded, stderr, lost, writes }) {
  const written = writes
    .map((write) => write.split(" "))
    .filter(([verb, , status]) => verb !== "delete" && status[0] === "2");
  return {
    succeeded,
    error: stderr.match(/^Error: [^]*/m)?.[0] ?? "",
    lost,
    written: [...new Set(written.map(([, name]) => name))].sort(),
  };
}

const known = existsSync(RECORDS) ? JSON.parse(readFileSync(RECORDS, "utf8")) : {};
for (const given of CASES.filter(({ name }) => !known[name])) {
  const folder = mkdtempSync(path.join(tmpdir(), "stowage-case-"));
  writeCase(folder, given);
  console.log(given.name);
  if (spawnSync(process.argv[2], [folder], { stdio: "inherit" }).status === 0) {
    const { helm3, helm4 } = JSON.parse(readFileSync(path.join(folder, "observed.json"), "utf8"));
    known[given.name] = { 3: essentials(helm3), 4: essentials(helm4) };
    const current = Object.fromEntries(CASES.map(({ name }) => [name, known[name]]));
    writeFileSync(RECORDS, `${JSON.stringify(current, null, 1)}\n`);
  } else {
    process.exitCode = 1;
  }
  rmSync(folder, { recursive: true });
}
