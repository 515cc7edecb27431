// One sync of an Application, with pruning.
import {
  type ChartObject,
  identityOn,
  without,
  crdsAmong,
  isCustom,
  definedKind,
  kindKey,
} from "../../deployment/objects.ts";
import { textAt } from "../../json/value.ts";
import { namespaceRef } from "../../kube/admission/request.ts";
import { isCrd } from "../../kube/objects.ts";
import type { Release } from "../../release/release.ts";
import { unnamed } from "../apply.ts";
import { build } from "../check.ts";
import { deleteAll } from "../requests.ts";
import { Run } from "../run.ts";
import { type Phase, isSpared, optionOf } from "./annotations.ts";
import { applyWave, deleteHooks, FIELD_MANAGER } from "./apply-wave.ts";
import { awaitDeletion } from "./delete.ts";
import { trackedBy } from "./tracking.ts";
import { wavesOf } from "./waves.ts";
import { unsuccessful } from "./wording.ts";

/** What a report's JSON calls each phase. */
const JSON_PHASES: Partial<Record<Phase, string>> = {
  PreSync: "pre-hooks",
  Sync: "release",
  PostSync: "post-hooks",
};
/** Their health needs a controller that is not modelled. */
const HEALTH_FROM_OUTSIDE = /^(Ingress|PersistentVolumeClaim|HorizontalPodAutoscaler)$/;

/** Gives what it took for granted. */
export async function sync(
  run: Run,
  objects: ChartObject[],
  previous: Release | undefined,
): Promise<string[]> {
  const { server, deployment } = run;
  const earlier = trackedBy(run, previous);
  const originals = new Map(previous?.manifest.map(({ ref, object }) => [identityOn(server, ref), object]));
  const leaving = without(server, earlier, objects).filter(({ ref }) => server.get(ref));
  const all = wavesOf(
    objects,
    leaving.filter(({ object }) => !isCrd(object)),
    deployment,
  );
  const waves = all.filter(({ phase }) => phase !== "SyncFail");
  const applied = [...new Set(waves.flatMap((wave) => wave.applied))];
  run.planned = applied;

  createNamespace(run, objects);
  dryRun(run, [...new Set(all.flatMap((wave) => wave.applied))]);
  const waitedFor: ChartObject[] = [];
  for (const wave of waves) {
    const { phase, number } = wave;
    const label = waves.some((other) => other.phase === phase && other !== wave)
      ? `${phase} wave ${number}`
      : phase;
    const prune = async (pruned: ChartObject[]): Promise<void> => {
      if (pruned.length === 0) return;
      run.begin({ label: label.replace(phase, "Prune"), role: "delete", phase: "prune" });
      run.checkpoint(
        await deleteAll(run, pruned, (_, live) => isSpared(live, "Prune", deployment)),
        unsuccessful,
      );
      if (wave !== waves.at(-1) || wave.applied.some(({ hook }) => hook)) await awaitDeletion(run, pruned);
    };
    // A Namespace takes a while to go, and what is in it can be applied over until then.
    const homes = wave.pruned.filter(
      ({ ref }) =>
        ref.kind === "Namespace" &&
        wave.applied.some((each) => each.ref.namespace === ref.name && server.get(each.ref)),
    );
    await prune(wave.pruned.filter((each) => !homes.includes(each)));
    if (wave.applied.length === 0) continue;
    // The last wave is not waited for unless it has hooks, and a lone wave only for those.
    const hooks = wave.applied.filter(({ hook }) => hook);
    const awaited = all.length > 1 && (wave !== waves.at(-1) || hooks.length > 0) ? wave.applied : hooks;
    waitedFor.push(...awaited);
    run.begin({ label, role: "write", phase: JSON_PHASES[phase] ?? phase });
    await applyWave(run, wave.applied, awaited, ({ ref }) => originals.get(identityOn(server, ref)));
    await prune(homes);
  }
  await deleteHooks(run, applied, "hook-succeeded");
  const untracked = crdsAmong(leaving);
  if (untracked.length > 0) {
    run.begin({ label: "Left behind", role: "write", phase: "crds", skipped: true });
    run.skip(untracked);
  }
  const needsOthers = (subject: ChartObject): boolean =>
    HEALTH_FROM_OUTSIDE.test(subject.ref.kind) ||
    textAt(subject.object, "spec", "type") === "LoadBalancer" ||
    (isCustom(subject) && !isCrd(subject.object));
  return waitedFor.some(needsOthers)
    ? ["that claims, load balancers and custom resources become healthy"]
    : [];
}

/** Before the dry run, whether the Application asks for it or the chart holds it. */
function createNamespace({ server, deployment }: Run, objects: ChartObject[]): void {
  const { namespace, flags } = deployment;
  const isWanted = flags.createNamespace || optionOf("CreateNamespace", deployment) === "true";
  const isOwn = objects.some(({ label }) => label === `Namespace/${namespace}`);
  if (!isWanted || isOwn || server.get(namespaceRef(namespace))) return;
  const object = { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } };
  server.store({ object, namespace: "", manager: FIELD_MANAGER, method: "create" });
}

/** It is client-side, so it finds little but unknown kinds. A kind whose CRD is in the same Application is passed over. */
function dryRun(run: Run, objects: ChartObject[]): void {
  const { server, deployment } = run;
  const ownKinds = new Set(crdsAmong(objects).map(({ object }) => definedKind(object)));
  run.begin({ label: "Dry run", role: "check", phase: "check" });
  const failures = objects.flatMap((subject) => {
    const { ref, object } = subject;
    if (unnamed(subject).length > 0 && optionOf("Replace", deployment, object) !== "true")
      return unnamed(subject);
    const mayBeMissing =
      ownKinds.has(kindKey(ref)) || optionOf("SkipDryRunOnMissingResource", deployment, object) === "true";
    if (mayBeMissing && !server.resolve(ref.apiVersion, ref.kind)) return [];
    return build(run, [subject], { validate: optionOf("Validate", deployment, object) !== "false" });
  });
  const lead = failures.some(({ cause }) => cause.kind === "no-such-kind")
    ? "synchronization tasks are not valid"
    : "objects failed to apply (dry run)";
  run.checkpoint(failures, (texts) => `one or more ${lead}: ${[...new Set(texts)].join(" ")}`);
}
