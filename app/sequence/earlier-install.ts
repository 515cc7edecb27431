// The install that an upgrade or uninstall is taken to start from.
import { NO_CHART } from "../archive/no-chart.ts";
import { withEdits } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { flagsWhere } from "../deployment/flags.ts";
import { definedKind, kindKey, apiOf } from "../deployment/objects.ts";
import { InputError } from "../errors/input.ts";
import { loadChart } from "../helm/chart/load.ts";
import type { HelmVersion, ValueSource } from "../helm/types.ts";
import { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { isCrd, groupOf } from "../kube/objects.ts";
import type { KubeObject } from "../kube/types.ts";
import { withOwnership, releaseKey } from "../release/ownership.ts";
import type { Trace } from "../trace/trace.ts";

/** Whether the release has to be simulated. `secrets` are the release Secrets of the cluster's files, by release. */
export function needsEarlierInstall(deployment: Deployment, secrets: ReadonlyMap<string, unknown>): boolean {
  const { operation, source, earlier } = deployment;
  if (operation === "install" || operation === "rollback" || source === NO_CHART) return false;
  if (earlier.source || earlier.values.length > 0 || earlier.helm) return true;
  if (earlier.recorded || secrets.has(releaseKey(deployment))) return false;
  // Files that show other releases would show this one.
  return operation === "uninstall" || secrets.size === 0;
}

/** What kubectl installed is running, so crds/ got there somehow. */
const WITH_CRDS = { includeCrds: true };

export function earlierInstall(deployment: Deployment): Deployment {
  const { operation, source, flags, earlier } = deployment;
  const install: Deployment = {
    ...deployment,
    operation: "install",
    helm: earlier.helm ?? deployment.helm,
    otherFlags: [],
  };
  if (operation === "uninstall")
    return { ...install, flags: { ...flags, ...WITH_CRDS, dryRun: undefined, atomic: false } };
  return {
    ...install,
    source: earlier.source ?? source,
    values: earlierValues(deployment),
    flags: { ...flagsWhere(flags, ({ lasting }) => lasting), ...WITH_CRDS },
  };
}

/** People keep their values from one version of a chart to the next. Where the chart stays, the values are the change. */
function earlierValues({ source, values, helm, earlier }: Deployment): ValueSource[] {
  if (earlier.values.length > 0 || values.length === 0) return earlier.values;
  return isSameChart(source, earlier.source ?? source, helm) ? [] : values;
}

/** `helm package` lays Chart.yaml out anew, so that file counts by what it says. */
function isSameChart(one: ChartSource, other: ChartSource, helm: HelmVersion): boolean {
  const metadata = (source: ChartSource): string => JSON.stringify(loadChart(source, helm).metadata);
  const rest = (source: ChartSource): string => withEdits(source, new Map([["Chart.yaml", null]])).sha256;
  return one === other || (metadata(one) === metadata(other) && rest(one) === rest(other));
}

export function refuseUnrendered({ failures }: Trace, forUninstall: boolean): void {
  const missing = failures.flatMap(({ cause }) => (cause.kind === "missing-dependency" ? cause.names : []));
  if (missing.length > 0)
    throw new InputError(
      `The installed chart lacks ${missing.join(", ")} in its charts/, so what it installed is not known; give the versions that it had with --charts DIR`,
    );
  const [error] = failures.flatMap(({ cause }) => (cause.kind === "render" ? cause.error : []));
  if (!error) return;
  const remedy = forUninstall ? "--set or -f" : "--upgrade-from-set or --upgrade-from-values";
  throw new InputError(
    `The installed chart does not render; give the values that it was installed with by ${remedy}: ${error.message.split("\n")[0]}`,
  );
}

/** The earlier release's resources of outside kinds: their CRDs are in the cluster files, or else assumed. */
export function storeStranded(
  server: ApiServer,
  { failures, deployment, deployer }: Trace,
  given: KubeObject[],
): void {
  const { namespace } = deployment;
  const givenCrds = new Map(given.filter(isCrd).map((crd) => [definedKind(crd), crd]));
  for (const { cause } of failures) {
    if (cause.kind !== "no-such-kind") continue;
    const { ref, object, delivery } = cause.subject;
    if (isBuiltInGroup(groupOf(ref.apiVersion)) || server.get(ref)) continue;
    const crd = givenCrds.get(kindKey(ref));
    if (crd) server.seed([crd], namespace);
    else server.assume(apiOf(ref));
    const sent = delivery === "template" ? withOwnership(object, deployment) : object;
    server.store({ object: sent, namespace, manager: deployer.fieldManager, method: "apply" });
  }
}

/** Where the cluster shows that a release's objects were last written client-side, as Helm 3 does, its record says so too. */
export function withMethodAsShown(cluster: Cluster, { deployment, deployer }: Trace): Cluster {
  const key = releaseKey(deployment);
  const release = cluster.releases.get(key);
  if (
    !release?.serverSide ||
    !release.manifest.some(({ ref }) => cluster.server.isUpdatedBy(ref, deployer.fieldManager))
  )
    return cluster;
  return { ...cluster, releases: new Map(cluster.releases).set(key, { ...release, serverSide: false }) };
}
