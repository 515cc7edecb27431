// The last step of the command's build: checks a small chart with it, then stores the bytecode of each of its files.
//   tsx scripts/build/store-bytecode.ts dist/cli
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { packChart } from "../../app/archive/pack.ts";
import { chartFromFiles } from "../../app/archive/source.ts";
import { loadCompiled, storeBytecode } from "../../app/cli/compiled.ts";
import { warmUpFiles } from "../../app/worker/warm-up/chart.ts";

const built = path.resolve(process.argv[2] ?? "");
const scratch = mkdtempSync(path.join(tmpdir(), "stowage-"));
const chart = path.join(scratch, "warm.tgz");
writeFileSync(chart, await packChart(chartFromFiles("warm", warmUpFiles()), "warm"));

process.on("exit", () => {
  rmSync(scratch, { recursive: true });
  for (const file of readdirSync(built, { recursive: true, encoding: "utf8" }))
    if (file.endsWith(".js") && file !== "stowage.js") storeBytecode(path.join(built, file));
});
process.argv.splice(2, Infinity, "check", chart, "--helm", "4", "--namespace", "default", "--format", "json");
loadCompiled(path.join(built, "main.js"));
