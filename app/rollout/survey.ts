// Rendering every part before any is deployed, to learn what each supplies and uses.
import type { ChartSource } from "../archive/types.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { ByIdentity } from "../collections/by-identity.ts";
import { groupBy } from "../collections/group-by.ts";
import { lookupOn, renderObjects } from "../deployer/render.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { type ChartObject, crdsAmong, objectsOf, readCrdsFolder, servedApis } from "../deployment/objects.ts";
import { pause } from "../errors/cancel.ts";
import { InputError } from "../errors/input.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import type { HelmVersion } from "../helm/types.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { RepositoryError } from "../repository/place.ts";
import { type ChartSupply, type FoundChart, findCharts } from "../stack/charts.ts";
import { withRendered } from "../stack/read.ts";
import type { ChartRelease, Part, Stack } from "../stack/types.ts";
import { type Contents, deploymentOf } from "./deployments.ts";
import type { Member, SuppliedStack } from "./types.ts";

interface Sight {
  objects: ChartObject[];
  /** Those of each deployment. */
  each: ChartObject[][];
  /** The APIs that its templates asked for in vain. */
  wanted: string[];
  fails: boolean;
}

export async function survey(
  { stack: given, supply }: SuppliedStack,
  { server }: Cluster,
  helm: HelmVersion,
  signal?: AbortSignal,
): Promise<{ stack: Stack; members: Member[] }> {
  let stack = given;
  const sights = new Map<Member, Sight>();
  const look = (member: Member, apis: string[]): Promise<Sight> => sightOf(member, server, apis);
  // A chart may declare further parts, which join the end of the list.
  for (let index = 0, part; (part = stack.parts[index]); index++) {
    await pause(signal);
    const member = await memberOf(part, stack, supply, helm);
    const sight = await look(member, server.apiVersions());
    sights.set(member, sight);
    member.objects = sight.objects;
    const at = part.charts[0]?.at;
    if (at) {
      const own = new Set(part.manifests.map(({ object }) => object));
      const rendered = sight.objects
        .filter(({ object }) => !own.has(object))
        .map(({ object }) => ({ object, at, patchedAt: [] }));
      stack = await withRendered(supply.repository, stack, part.id, rendered);
    }
  }

  const supplied = new Set([...sights.values()].flatMap(({ objects }) => apisIn(objects)));
  const everything = [...new Set([...server.apiVersions(), ...supplied])];
  for (const [member, first] of sights) {
    const full = first.wanted.some((api) => supplied.has(api)) ? await look(member, everything) : first;
    const always = new Set(first.objects.map(({ label }) => label));
    member.objects = full.objects;
    for (const [index, source] of member.deployments.entries()) source.objects = full.each[index] ?? [];
    // A chart that fails without the kind leaves nothing out in silence.
    if (!first.fails) member.gated = new Set(full.objects.filter(({ label }) => !always.has(label)));
    if (full.fails && isInDoubt(member)) {
      const why = "Its chart does not render without the values that were not read.";
      member.unread.push({
        what: `the objects of ${member.part.name}`,
        why,
        at: member.part.at,
        maySupply: "objects",
      });
      Object.assign(member, { deployments: [], objects: [], gated: new Set() });
    }
  }
  return { stack, members: withOwnNames([...sights.keys()]) };
}

/** Whether the real values may differ from those that were read. */
function isInDoubt({ part, unread }: Member): boolean {
  return unread.length + part.standIns.length > 0;
}

function apisIn(objects: readonly ChartObject[]): string[] {
  return crdsAmong(objects).flatMap(({ object }) =>
    servedApis(object).flatMap((api) => [api, api.replace(/\/[^/]*$/, "")]),
  );
}

const local = new ByIdentity<ChartSupply["find"], Map<string, { source: ChartSource }>>();
const opened = new ByIdentity<ChartSupply, Map<string, FoundChart>>();

async function chartOf(
  release: ChartRelease,
  part: Part,
  stack: Stack,
  supply: ChartSupply,
): Promise<FoundChart | undefined> {
  const known = opened.get(supply, () => new Map());
  const key = JSON.stringify(release.chart);
  const found =
    known.get(key) ??
    (await findCharts({ ...stack, parts: [{ ...part, charts: [release] }] }, supply)).get(release);
  if (!found || !("source" in found)) return found;
  known.set(key, known.get(key) ?? (release.chart.kind === "local" ? asBefore(found, key, supply) : found));
  return known.get(key);
}

/** Renderings are kept by their chart's identity, so an edit elsewhere in the repository must leave it one object. */
function asBefore(found: { source: ChartSource }, key: string, { find }: ChartSupply): FoundChart {
  const places = local.get(find, () => new Map());
  const last = places.get(key);
  if (last?.source.sha256 === found.source.sha256) return last;
  places.set(key, found);
  return found;
}

async function memberOf(part: Part, stack: Stack, supply: ChartSupply, helm: HelmVersion): Promise<Member> {
  const member: Member = {
    part,
    name: part.name,
    deployments: [],
    objects: [],
    gated: new Set(),
    unread: [],
    missingCharts: [],
    traces: [],
  };
  if (part.inactive) {
    const why = "It is suspended, so what the cluster holds of it may be older than the repository.";
    if (part.declaredBy)
      member.unread.push({ what: part.id, why, at: part.inactive.at, maySupply: "objects" });
    return member;
  }
  member.unread.push(...part.unread);
  const charts: Contents["chart"][] = [];
  for (const release of part.charts) {
    const found = await chartOf(release, part, stack, supply);
    if (found && "source" in found) charts.push({ release, source: found.source });
    else if (found) {
      member.unread.push(...found.unread);
      member.missingCharts.push(...found.missing);
    }
  }
  if (charts.length === 0 && part.manifests.length > 0) charts.push(undefined);
  for (const [index, chart] of charts.entries()) {
    const contents = { chart, manifests: index === charts.length - 1 ? part.manifests : [] };
    member.deployments.push({
      deployment: deploymentOf(part, contents, helm),
      chart: chart?.release,
      objects: [],
    });
  }
  return member;
}

async function sightOf({ deployments, part }: Member, server: ApiServer, apis: string[]): Promise<Sight> {
  const sights: Omit<Sight, "each">[] = [];
  for (const { deployment, chart } of deployments) {
    const { manifests = [], namespace } = deployment;
    if (!chart)
      sights.push({
        objects: manifests.flatMap((each) => objectsOf(each, "template", namespace)),
        wanted: [],
        fails: false,
      });
    else
      sights.push(
        await chartSight(deployment, server, apis, !!chart.skipCrds || skipsCrds(part)).catch(
          (error: unknown) => {
            const needsPlace = error instanceof InputError && !(error instanceof RepositoryError);
            throw needsPlace ? new RepositoryError(chart.at, error.message) : error;
          },
        ),
      );
  }
  return {
    objects: sights.flatMap(({ objects }) => objects),
    each: sights.map(({ objects }) => objects),
    wanted: sights.flatMap(({ wanted }) => wanted),
    fails: sights.some(({ fails }) => fails),
  };
}

function skipsCrds({ options }: Part): boolean {
  return options.kind === "helm-release" && options.install.crds === "Skip";
}

async function chartSight(
  deployment: Deployment,
  server: ApiServer,
  apis: string[],
  skipCrds: boolean,
): Promise<Omit<Sight, "each">> {
  const { source, values, helm, release: name, namespace, flags } = deployment;
  const resolved = resolveChart(source, values, helm);
  const crds = skipCrds ? [] : readCrdsFolder(resolved, namespace).flatMap(({ objects }) => objects);
  const [offline, served] = [
    deployment.deployer === "argocd" || deployment.deployer === "kubectl",
    server.apiVersions(),
  ];
  const { rendering, manifest, hooks } = await renderObjects(resolved, deployment, {
    release: { name, namespace, isUpgrade: false, revision: 1 },
    kubeVersion: server.kubeVersion,
    apiVersions: crds.length > 0 ? [...apis, ...apisIn(crds)] : apis,
    offline,
    // A kind that is not there yet may be by the time that the part is deployed.
    lookup: offline
      ? undefined
      : (...asked) => (served.includes(asked[0]) ? lookupOn(server)?.(...asked) : undefined),
    randomness: "seeded",
    skipSchemaValidation: flags.skipSchemaValidation,
  });
  return {
    objects: [
      ...crds,
      ...manifest,
      ...hooks.filter(({ hook }) => hook?.events.some((event) => event.endsWith("-install"))),
    ],
    wanted: rendering.questions.filter(({ found }) => !found).map(({ api }) => api),
    fails: rendering.errors.length > 0,
  };
}

/** Of a Kustomization and the HelmRelease in it that share a name, the release keeps it. */
function withOwnNames(members: Member[]): Member[] {
  const kindOf = ({ part }: Member): string => part.id.replace(/\/.*/s, "");
  for (const alike of groupBy(members, ({ name }) => name).values())
    if (alike.length > 1)
      for (const member of alike)
        if (member.part.charts.length === 0) member.name = `${kindOf(member)}/${member.name}`;
  for (const alike of groupBy(members, ({ name }) => name).values())
    if (alike.length > 1) for (const member of alike) member.name = member.part.id;
  return members;
}
