import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { packChart } from "../archive/pack.ts";
import { chartFromFiles } from "../archive/source.ts";
import { crd, resource, yamlOf } from "../deployment/testing/manifests.ts";
import { folderWith, stowage } from "./testing/run.ts";

const chartYaml = (name, ...dependencies) =>
  `apiVersion: v2\nname: ${name}\nversion: 1.0.0\ndependencies: ${JSON.stringify(dependencies)}\n`;
const on = (name, more = {}) => ({ name, version: "1.x", repository: `file://../${name}`, ...more });
const map = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;

const LAMPS = { "Chart.yaml": chartYaml("lamps"), "templates/crd.yaml": yamlOf(crd("Lamp")) };
const SHOP = {
  "shop/Chart.yaml": chartYaml("shop", on("lamps")),
  "shop/templates/lamp.yaml": yamlOf(resource("Lamp")),
  "lamps/Chart.yaml": LAMPS["Chart.yaml"],
  "lamps/templates/crd.yaml": LAMPS["templates/crd.yaml"],
};

it("takes file:// dependencies from their folders, to any depth, each under its own .helmignore", async () => {
  const root = folderWith({
    "shop/Chart.yaml": chartYaml("shop", on("db"), on("db", { alias: "cache" })),
    "shop/.helmignore": "kept.yaml\n",
    "db/Chart.yaml": chartYaml("db", on("common")),
    "db/.helmignore": "hidden.yaml\n",
    "db/templates/kept.yaml": map("{{ .Chart.Name }}"),
    "db/templates/hidden.yaml": map("hidden"),
    "common/Chart.yaml": chartYaml("common"),
    "common/templates/a.yaml": map("common"),
  });
  const { stdout } = await stowage("template", `${root}/shop`);
  expect(stdout.match(/(?<=name: ).*/g).sort()).toEqual(["cache", "common", "common", "db"]);
  expect((await stowage("template", root, "--pick", "shop")).stdout).toBe(stdout);
  expect((await stowage("check", `${root}/shop`)).stdout).toContain("db is not in charts/ yet");
});

it("leaves a dependency missing where its folder has another version", async () => {
  const root = folderWith({ ...SHOP, "shop/Chart.yaml": chartYaml("shop", on("lamps", { version: "2.x" })) });
  expect((await stowage("check", `${root}/shop`)).stdout).toContain("missing-dependency");
});

it("renders the archive that is in charts/, as helm install does", async () => {
  const built = chartFromFiles("lamps", { ...LAMPS, "templates/old.yaml": map("old") });
  const root = folderWith({ ...SHOP, "shop/charts/lamps-1.0.0.tgz": await packChart(built, "lamps") });
  expect((await stowage("template", `${root}/shop`)).stdout).toContain("name: old");
});

it.each([false, true])("patches the dependency's source (already built: %s)", async (isBuilt) => {
  const archive = await packChart(chartFromFiles("lamps", LAMPS), "lamps");
  const root = folderWith({ ...SHOP, ...(isBuilt && { "shop/charts/lamps-1.0.0.tgz": archive }) });
  const out = `${folderWith({})}/out`;
  expect((await stowage("fix", `${root}/shop`, "--out", out)).status).toBe(0);
  const patch = readFileSync(`${out}/changes.patch`, "utf8");
  expect(patch).toContain("a/lamps/templates/crd.yaml");
  expect(patch).not.toContain(".tgz");
  execFileSync("git", ["apply", `${out}/changes.patch`], { cwd: root });
  rmSync(`${root}/shop/charts`, { recursive: true, force: true });
  expect((await stowage("check", `${root}/shop`)).status).toBe(0);
});

it("names the file and line of a cycle of dependencies", async () => {
  const root = folderWith({
    "a/Chart.yaml": chartYaml("a", on("b")),
    "b/Chart.yaml": chartYaml("b", on("a")),
  });
  const { status, stderr } = await stowage("check", `${root}/a`);
  expect(status).toBe(2);
  expect(stderr).toMatch(/b\/Chart\.yaml, line 4: .*cycle/);
});
