import { expect, it } from "vitest";
import { chartFromFiles } from "../archive/source.ts";
import { loadChart } from "../helm/chart/load.ts";
import { bestMatch } from "../repository/given-charts.ts";
import { repositoryWith } from "../repository/testing/repository.ts";
import { findCharts, missingCharts } from "./charts.ts";
import { readHelmfile } from "./helmfile/read.ts";

const chartYaml = (name, version, more = "") => `apiVersion: v2\nname: ${name}\nversion: ${version}\n${more}`;
const GIVEN = ["1.0.0", "1.1.0"].map((version) => ({
  name: "db",
  version,
  source: chartFromFiles("db", { "Chart.yaml": chartYaml("db", version) }),
}));

async function found(charts, files = {}) {
  const releases = charts.map((chart, index) => ({ name: `r${index}`, chart }));
  const all = { ...files, "helmfile.yaml": JSON.stringify({ releases }) };
  const repository = repositoryWith(all);
  const find = async (wanted) => bestMatch(GIVEN, wanted)?.source;
  return findCharts(await readHelmfile(repository, ""), { repository, find });
}

const wrapper = (name, repository) =>
  chartYaml("shop", "1.0.0", `dependencies: [{name: ${name}, version: 1.x, repository: "${repository}"}]`);

it("builds a chart's dependencies from the given charts, at their locked versions, once for all its releases", async () => {
  const [first, second] = (
    await found(["./shop", "./shop"], {
      "shop/Chart.yaml": wrapper("db", "https://example.org"),
      "shop/Chart.lock": "dependencies: [{name: db, version: 1.0.0}]",
    })
  ).values();
  expect(loadChart(first.source, 4).subcharts.map(({ metadata }) => metadata.version)).toEqual(["1.0.0"]);
  expect(second.source).toBe(first.source);
});

it("names each chart that is missing, a dependency too", async () => {
  const charts = await found(["a/queue", "a/queue", "./shop", "./gone"], {
    "shop/Chart.yaml": wrapper("mail", "oci://example.org"),
  });
  expect(missingCharts(charts)).toEqual([
    { repository: "@a", name: "queue", version: "" },
    { repository: "oci://example.org", name: "mail", version: "1.x" },
  ]);
  expect([...charts.values()].map(({ unread }) => unread[0].what)).toEqual([
    "the chart queue",
    "the chart queue",
    "the chart mail 1.x",
    "the chart gone",
  ]);
});

it("refuses a dependency outside the repository", async () => {
  await expect(found(["./shop"], { "shop/Chart.yaml": wrapper("db", "file://../../db") })).rejects.toThrow(
    /^shop\/Chart.yaml, line 4: .*outside/,
  );
});
