import { InputError } from "../errors/input.ts";
import { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf, isCrd, readClusterFiles } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { earlierValues } from "./earlier-values.ts";
import { apiOf, definedKind, kindKey } from "./objects.ts";
import { runHelm } from "./operation.ts";
import { releaseKey, withOwnership } from "./ownership.ts";
import type { Charts, Scenario } from "./scenario.ts";
import type { Trace, World } from "./trace.ts";

/** The cluster just before the scenario's command: the earlier install, if any, with the cluster files laid over it. */
export async function prepareWorld(charts: Charts, scenario: Scenario): Promise<World> {
  const given = readClusterFiles(scenario.cluster);
  let world = emptyWorld(scenario);
  if (scenario.operation !== "install") {
    const earlier = await installEarlier(world, charts, scenario);
    storeStranded(earlier, given);
    world = earlier.mended;
  }
  world.server.seed(given, scenario.namespace);
  world.server.settle();
  return withMethodAsShown(world, scenario);
}

/** Where the cluster shows that Helm last wrote a release's objects client-side, as Helm 3 does, the release says so too. */
function withMethodAsShown(world: World, scenario: Scenario): World {
  const release = world.releases.get(releaseKey(scenario));
  if (!release?.serverSide || !release.manifest.some(({ ref }) => world.server.isUpdatedBy(ref, "helm")))
    return world;
  const releases = new Map(world.releases).set(releaseKey(scenario), { ...release, serverSide: false });
  return { ...world, releases };
}

function emptyWorld({ kubeVersion, namespace, apiVersions, flags }: Scenario): World {
  const server = new ApiServer(kubeVersion);
  if (!flags.createNamespace)
    server.seed([{ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } }], namespace);
  for (const api of apiVersions) server.assume(api);
  return { server, releases: new Map() };
}

/** The release exists, so whatever stood in its way is taken to have been mended. */
async function installEarlier(world: World, charts: Charts, scenario: Scenario): Promise<Trace> {
  const { chart, previous = chart } = charts;
  const uninstalls = scenario.operation === "uninstall";
  const earlier = await runHelm(world, uninstalls ? chart : previous, {
    ...scenario,
    helm: scenario.previousHelm ?? scenario.helm,
    operation: "install",
    values: uninstalls ? scenario.values : earlierValues(charts, scenario),
    flags: uninstalls
      ? { ...scenario.flags, dryRun: undefined, atomic: false }
      : { createNamespace: scenario.flags.createNamespace },
    otherFlags: [],
  });
  const unrendered = earlier.failures.find(({ obstacle }) => obstacle.kind === "render");
  if (unrendered?.obstacle.kind === "render") {
    const remedy = uninstalls ? "--set or -f" : "--upgrade-from-set or --upgrade-from-values";
    const cause = unrendered.obstacle.error.message.split("\n")[0];
    throw new InputError(
      `The installed chart does not render; give the values that it was installed with by ${remedy}: ${cause}`,
    );
  }
  return earlier;
}

/** The earlier release's resources of outside kinds: their CRDs are in the cluster files, or else assumed. */
function storeStranded({ failures, mended: { server }, scenario }: Trace, given: KubeObject[]): void {
  const givenCrds = new Map(given.filter(isCrd).map((crd) => [definedKind(crd), crd]));
  for (const { obstacle } of failures) {
    if (obstacle.kind !== "no-such-kind") continue;
    const { ref, object, delivery } = obstacle.subject;
    if (isBuiltInGroup(groupOf(ref.apiVersion)) || server.get(ref)) continue;
    const crd = givenCrds.get(kindKey(ref));
    if (crd) server.seed([crd], scenario.namespace);
    else server.assume(apiOf(ref));
    const sent = delivery === "template" ? withOwnership(object, scenario) : object;
    server.store({ object: sent, namespace: scenario.namespace, manager: "helm", method: "apply" });
  }
}
