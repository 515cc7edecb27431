// What Helm checks about objects before it writes them.
import { describeLive, malformed, noSuchKind } from "./wording.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { apiOf, isList, kindKey, namespaceOn } from "./objects.ts";
import { ownershipFaults } from "./ownership.ts";
import type { Fault, Run } from "./run.ts";
import { runtimeProviders } from "./runtime-apis.ts";
import type { ChartObject } from "./trace.ts";

interface Building {
  /** Whether the client checks the objects against the server's published schemas. */
  validate: boolean;
  /** Whether they come from the stored release. */
  stored?: boolean;
  /** The server as the client last saw it. */
  discovered?: ApiServer;
}

/** Maps each object to a served kind. */
export function build(run: Run, objects: readonly ChartObject[], building: Building): Fault[] {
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
  return objects.flatMap((subject): Fault[] => {
    const { apiVersion, kind } = subject.ref;
    const unopened = isList(subject.object);
    if (unopened && !validate && subject.item === undefined) return [];
    if (unopened || !apiVersion || !kind)
      return [{ obstacle: { kind: "malformed", subject }, text: malformed(subject) }];
    if (isUnknown(subject)) {
      return [
        { obstacle: { kind: "no-such-kind", subject, stored }, text: noSuchKind(run.scenario.helm, subject) },
      ];
    }
    const refusal = validate
      ? run.server.checkOnClient(subject.object, subject.item !== undefined)
      : undefined;
    if (!refusal) return [];
    return [{ obstacle: { kind: "refused", subject, refusal }, text: refusal.message }];
  });
}

/** A pod that has had time to start is taken to have registered the kinds that it stands for. */
function registeredByNow(run: Run, subject: ChartObject): boolean {
  if (run.shippedKinds.has(kindKey(subject.ref))) return false;
  const providers = runtimeProviders(run.running, subject.ref, run.server);
  if (providers.length === 0) return false;
  run.server.assume(apiOf(subject.ref));
  run.runtimeApis.push({ subject, providers });
  return true;
}

interface Adoption {
  /** Those that exist already. */
  existing: ChartObject[];
  faults: Fault[];
}

/** Looks for objects that exist, and that the release may not take over. */
export function adopt(run: Run, objects: readonly ChartObject[]): Adoption {
  const { server, scenario } = run;
  const adoption: Adoption = { existing: [], faults: [] };
  for (const subject of objects) {
    const described = describeLive(subject.ref, namespaceOn(server, subject.ref));
    const refusal = server.checkRead(subject.ref);
    if (refusal) {
      const text = `could not get information about the resource ${described}: ${refusal.message}`;
      adoption.faults.push({ obstacle: { kind: "refused", subject, refusal }, text });
    }
    const live = server.get(subject.ref);
    if (!live) continue;
    adoption.existing.push(subject);
    const faults = scenario.flags.takeOwnership ? [] : ownershipFaults(live, scenario);
    if (faults.length === 0) continue;
    const text = `${described} exists and cannot be imported into the current release: invalid ownership metadata; ${faults.join("; ")}`;
    adoption.faults.push({ obstacle: { kind: "not-owned", subject, live }, text });
  }
  return adoption;
}
