// The CRDs of a chart or a folder, as a cluster file, so that resources are checked against real schemas.
import type { ChartSource } from "../archive/types.ts";
import { emptyCluster } from "../cluster/cluster.ts";
import { deploy } from "../deployer/all.ts";
import { InputError } from "../errors/input.ts";
import { DEFAULT_SETTINGS, toScenario } from "../flags/settings.ts";
import { objectAt } from "../kube/edit.ts";
import { expandList, isCrd } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { isObject } from "../json/value.ts";
import { openChartAt, withDependencies, type Building } from "../repository/charts.ts";
import { readDocuments } from "../repository/documents.ts";
import { readText } from "../repository/files.ts";
import { topOf } from "../repository/place.ts";
import { type Repository, walk } from "../repository/repository.ts";
import { lastDeployment } from "../sequence/scenario.ts";
import type { TextFile } from "../text/encoding.ts";
import type { Prerequisite } from "./schema.ts";

const MANIFEST = /\.(?:ya?ml|json)$/i;

/** `name` is what the user calls it. */
export async function prerequisiteFile(
  name: string,
  { path, set = [] }: Prerequisite,
  building: Building,
  kubeVersion: string,
): Promise<TextFile> {
  const { repository, codecs } = building;
  const chart = MANIFEST.test(path) ? undefined : await openChartAt(repository, path, codecs);
  const crds = chart
    ? await crdsOfChart(name, await withDependencies(chart, path, building), set, kubeVersion)
    : crdsOfFiles(repository, path);
  if (crds.length === 0) {
    const hint = chart ? " with these values; set the one that switches them on" : "";
    throw new InputError(`the prerequisite ${name} has no CRDs${hint}`);
  }
  return { name, text: JSON.stringify({ apiVersion: "v1", kind: "List", items: crds.map(asRunning) }) };
}

/** With a resourceVersion it counts as a dump, whose conversion webhook is taken to be up. */
function asRunning(crd: KubeObject): KubeObject {
  return { ...crd, metadata: { ...objectAt(crd, "metadata"), resourceVersion: "1" } };
}

/** All that its install would leave, by a Job too. Whether that install passes is a check of its own. */
async function crdsOfChart(
  name: string,
  chart: ChartSource,
  set: string[],
  kubeVersion: string,
): Promise<KubeObject[]> {
  const values = set.map((text) => ({ kind: "set" as const, text }));
  const scenario = toScenario(
    { chart },
    { ...DEFAULT_SETTINGS, release: "prerequisite", kubeVersion, values },
  );
  const deployment = lastDeployment(scenario);
  const { intended, failures } = await deploy(
    emptyCluster(scenario.cluster, [deployment.namespace]),
    deployment,
  );
  const unrendered = failures.find(({ cause }) => cause.kind === "render");
  if (unrendered) throw new InputError(`the prerequisite ${name} does not render: ${unrendered.message}`);
  return intended.server
    .all()
    .map(({ object }) => object)
    .filter(isCrd);
}

function crdsOfFiles(repository: Repository, path: string): KubeObject[] {
  const below = [...walk(repository, path)].filter(({ isFolder }) => !isFolder).map((entry) => entry.path);
  return (repository.list(path) ? below : [path])
    .filter((file) => MANIFEST.test(file))
    .map((file) => readText(repository, file, topOf(file)))
    .filter(({ text }) => text.includes("CustomResourceDefinition"))
    .flatMap((file) => readDocuments(file))
    .flatMap(({ content }) => (isObject(content) ? expandList(content) : []))
    .filter(isCrd);
}
