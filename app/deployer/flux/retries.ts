// What helm-controller does once Helm has stored a failed release.
import type { Cluster } from "../../cluster/cluster.ts";
import { isCustom } from "../../deployment/objects.ts";
import { releaseKey } from "../../release/ownership.ts";
import type { Trace } from "../../trace/trace.ts";

type Attempt = (cluster: Cluster) => Promise<Trace>;

/** Past this many, a retry finds the cluster as the one before it did. */
const MOST_RETRIES = 2;

/** A failure before the release is stored is tried again whatever the options, and meets the same cluster. */
function isReleaseStored({ failures: [first], steps }: Trace): boolean {
  const step = first && steps[first.step];
  return !!step && step.role !== "check" && step.phase !== "crds";
}

/** The cluster a little later: remediated, or with the failed release left for the retry to upgrade. */
async function clusterAfter({ after, intended, deployment, planned }: Trace): Promise<Cluster> {
  const server = after.server.clone();
  await server.passTime({ planned });
  const key = releaseKey(deployment);
  const release = intended.releases.get(key);
  if (!release || !deployment.flags.retryOnFailure) return { ...after, server };
  return { ...after, server, releases: new Map(after.releases).set(key, { ...release, status: "failed" }) };
}

/** The first try as far as it got, and then the steps that only the passing one took. */
function passedOnRetry(first: Trace, last: Trace): Trace {
  const failedAt = first.failures[0]?.step ?? 0;
  const tried = first.steps.slice(0, failedAt + 1);
  const rest = last.steps.filter(({ phase }) => !tried.some((step) => step.phase === phase));
  const { message, after, intended } = last;
  return {
    ...first,
    steps: [
      ...tried.map((step) => ({
        ...step,
        touches: step.touches.map((each) => ({ ...each, reached: true })),
      })),
      ...rest.filter(({ skipped }) => !skipped),
    ],
    failures: [],
    retried: first.failures.filter(({ step }) => step <= failedAt),
    lost: first.before.server.all().filter((stored) => isCustom(stored) && !after.server.get(stored.ref)),
    message,
    after,
    intended,
  };
}

export async function withRetries(cluster: Cluster, attempt: Attempt): Promise<Trace> {
  const first = await attempt(cluster);
  const { operation, flags } = first.deployment;
  const allowed = flags.retryOnFailure ? -1 : (flags.retries ?? 0);
  const retries = allowed < 0 ? MOST_RETRIES : Math.min(allowed, MOST_RETRIES);
  let last = first;
  for (let count = 0; count < retries && operation !== "uninstall"; count++) {
    if (!isReleaseStored(last) || last.undoFailure) break;
    last = await attempt(await clusterAfter(last));
    if (last.failures.length === 0) return passedOnRetry(first, last);
  }
  return first;
}
