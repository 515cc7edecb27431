// What a client checks about objects before it writes them.
import { runtimeProviders } from "../cluster/runtime-apis.ts";
import { type ChartObject, apiOf, isCustom, isList, kindKey } from "../deployment/objects.ts";
import { ApiServer } from "../kube/api-server.ts";
import { malformed } from "./client-errors.ts";
import { refused } from "./requests.ts";
import { Run, type NewFailure } from "./run.ts";

interface Building {
  /** Whether the client checks the objects against the server's published schemas. */
  validate: boolean;
  /** Whether they come from the stored release. */
  stored?: boolean;
  /** The server as the client last saw it. */
  discovered?: ApiServer;
}

/** Maps each object to a served kind. */
export function build(run: Run, objects: readonly ChartObject[], building: Building): NewFailure[] {
  const { validate, stored = false, discovered = run.server } = building;
  // The search for a provider reads the whole release, so it is made once for each kind.
  const unprovided = new Set<string>();
  const isUnknown = (subject: ChartObject): boolean => {
    const { ref } = subject;
    if (discovered.resolve(ref.apiVersion, ref.kind)) return false;
    if (!unprovided.has(apiOf(ref)) && registeredByNow(run, subject)) return false;
    unprovided.add(apiOf(ref));
    return true;
  };
  return objects.flatMap((subject): NewFailure[] => {
    const { apiVersion, kind } = subject.ref;
    const unopened = isList(subject.object);
    if (unopened && !validate && subject.item === undefined) return [];
    if (unopened || !apiVersion || !kind)
      return [{ cause: { kind: "malformed", subject }, text: malformed(subject) }];
    if (isUnknown(subject)) {
      return [{ cause: { kind: "no-such-kind", subject, stored }, text: run.errors.noSuchKind(subject) }];
    }
    return validate
      ? refused(subject, run.server.checkOnClient(subject.object, subject.item !== undefined))
      : [];
  });
}

/** A pod that has had time to start is taken to have registered the kinds that it stands for. */
function registeredByNow(run: Run, subject: ChartObject): boolean {
  if (run.shippedKinds.has(kindKey(subject.ref))) return false;
  const vouchedFor = run.jobs.filter(
    ({ assumed, unknown }) => assumed && unknown?.writesCrds && isCustom(subject),
  );
  const providers = [
    ...runtimeProviders(run.running, subject.ref, run.server),
    ...vouchedFor.map((job) => job.subject),
  ];
  if (providers.length === 0) return false;
  run.server.assume(apiOf(subject.ref));
  run.runtimeApis.push({ subject, providers });
  return true;
}
