// With HELM_BIN set, these run that Helm. Otherwise a few lines that know the same flags take its place.
import { chmodSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { packChart } from "../archive/pack.ts";
import { chartFromFiles } from "../archive/source.ts";
import { folderWith, stowage } from "./testing/run.ts";

const SMALL_HELM = `#!${process.execPath}
const text = { type: "string" };
const options = { destination: text, version: text, repo: text };
const { values, positionals: [, name] } = require("node:util").parseArgs({ options, allowPositionals: true });
(async () => {
  const { entries } = await (await fetch(values.repo + "/index.yaml")).json();
  const file = entries[name]?.find(({ version }) => version.startsWith(values.version.replace("x", "")))?.urls[0];
  if (!file) return process.stderr.write("Error: chart not found", () => process.exit(1));
  const bytes = await (await fetch(values.repo + "/" + file)).arrayBuffer();
  require("node:fs").writeFileSync(values.destination + "/" + file, Buffer.from(bytes));
})();`;

const packed = (name, version) =>
  packChart(
    chartFromFiles(name, {
      "Chart.yaml": `apiVersion: v2\nname: ${name}\nversion: ${version}\n`,
      "templates/a.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}-${version}\n`,
    }),
    name,
  );

const versionsOf = (name) =>
  ["2.0.0", "1.2.0", "1.0.0"].map((version) => ({
    apiVersion: "v2",
    name,
    version,
    urls: [`${name}-${version}.tgz`],
  }));
const INDEX = JSON.stringify({
  apiVersion: "v1",
  entries: { db: versionsOf("db"), mail: versionsOf("mail") },
});

/** A chart repository on loopback, and a helmfile that names it `web`. */
async function stackWith(releases, files = {}) {
  const requests = [];
  const server = createServer(async ({ url }, response) => {
    requests.push(url);
    const [, name, version] = /^\/(\w+)-(.*)\.tgz$/.exec(url) ?? [];
    response.end(name ? await packed(name, version) : INDEX);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}`;
  const root = folderWith({
    helm: SMALL_HELM,
    "helmfile.yaml": JSON.stringify({
      repositories: [
        { name: "web", url },
        { name: "flag", url: "--untar" },
      ],
      releases: releases.map(([chart, version], count) => ({ name: `r${count}`, chart, version })),
    }),
    "shop/Chart.yaml": `apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: mail, version: 1.x, repository: "${url}"}]`,
    ...files,
  });
  chmodSync(`${root}/helm`, 0o755);
  vi.stubEnv("HELM_BIN", process.env.HELM_BIN || `${root}/helm`);
  vi.stubEnv("HELM_CACHE_HOME", `${root}/cache`);
  vi.stubEnv("HELM_CONFIG_HOME", `${root}/config`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close();
  });
  const pull = () => stowage("pull", "--stack", `${root}/helmfile.yaml`, "--charts", `${root}/pulled`);
  return { root, requests, pull };
}

it("fetches what is missing, dependencies too, and then has nothing to do", async () => {
  const { root, requests, pull } = await stackWith([["web/db", "1.x"], ["web/db", "1.2.0"], ["./shop"]]);
  const { status, stdout } = await pull();
  expect([status, stdout.split("\n")[2]]).toEqual([0, "[3/3] mail 1.x … done"]);
  expect(readdirSync(`${root}/pulled`)).toEqual(["db-1.2.0.tgz", "mail-1.2.0.tgz"]);
  expect((await pull()).stdout).toBe("There is nothing to pull.\n");
  expect(requests.filter((url) => url.endsWith(".tgz"))).toHaveLength(2);
});

it("takes a single chart's dependencies from --charts before Helm's cache, and only when asked", async () => {
  const { root, requests } = await stackWith([], {
    "given/renamed.tgz": await packed("mail", "1.0.0"),
    "cache/repository/mail-1.2.0.tgz": await packed("mail", "1.2.0"),
  });
  expect((await stowage("template", `${root}/shop`, "--charts", `${root}/given`)).stdout).toContain(
    "mail-1.0.0",
  );
  expect((await stowage("template", `${root}/shop`, "--charts", root)).stdout).toContain("mail-1.2.0");
  expect((await stowage("check", `${root}/shop`)).stdout).toContain("missing-dependency");
  expect(requests).toEqual([]);
});

it("leaves alone what is in the cache of Helm 3 or Helm 4", async () => {
  const { pull } = await stackWith(
    [
      ["web/db", "1.x"],
      ["web/mail", "2.0.0"],
    ],
    {
      "cache/repository/db-1.0.0.tgz": await packed("db", "1.0.0"),
      "cache/content/ab/ab12.chart": await packed("mail", "2.0.0"),
    },
  );
  expect((await pull()).stdout).toBe("There is nothing to pull.\n");
});

it("goes on after a failure, and lets nothing from the repository become a flag or a command", async () => {
  const { root, pull } = await stackWith([
    ["web/--untar", "1.x"],
    ["flag/db", "1.x"],
    ["web/db", "--untar"],
    ["web/db", "$(echo 1.x)"],
    ["web/mail", "2.0.0"],
  ]);
  const { status, stdout } = await pull();
  expect([status, ...stdout.match(/(?<=… )\w+/g)]).toEqual([
    1,
    "failed",
    "failed",
    "failed",
    "failed",
    "done",
  ]);
  expect(readdirSync(`${root}/pulled`)).toEqual(["mail-2.0.0.tgz"]);
});

it("says so if there is no Helm", async () => {
  const { root, pull } = await stackWith([["web/db", "1.x"]]);
  vi.stubEnv("HELM_BIN", `${root}/none`);
  expect(await pull()).toMatchObject({ status: 2, stderr: expect.stringContaining("install Helm") });
});
