// How each need stands against the order that the repository declares.
import { ByIdentity } from "../../collections/by-identity.ts";

import type { ChartObject } from "../../deployment/objects.ts";
import { annotation } from "../../kube/objects.ts";
import { deployPart } from "../../rollout/deployments.ts";
import { Graph } from "../../rollout/graph.ts";
import { isAwaited, isHard, providerOf } from "../../rollout/order.ts";
import { momentOf, waitsForPods } from "../../rollout/schedule.ts";
import type { Member, PartNeed, Rollout, Edge } from "../../rollout/types.ts";
import { waveOf } from "../../stack/argocd/application.ts";
import { subjectOf } from "../../trace/trace.ts";

/**
 * `declared`: the repository puts the provider first. `incidental`: it happens to go first. `early`: it goes first,
 * and nothing waits for its pods. `unordered`: they race. `reversed`: it cannot go until the consumer is through.
 * `cycle`: and no other declaration would help.
 */
export type Standing = "declared" | "incidental" | "early" | "unordered" | "reversed" | "cycle";

export interface Weighed {
  need: PartNeed;
  provider: Member;
  standing: Standing;
  /** Equal for the needs of one cycle. */
  cycle?: number;
}

const SKIP_DRY_RUN = "SkipDryRunOnMissingResource=true";

/** Whether Argo CD goes on with the rest of a sync while this object's kind is missing. */
function isDeferred({ part: { options } }: Member, { object }: ChartObject): boolean {
  if (options.kind !== "application") return false;
  return (
    options.syncOptions.includes(SKIP_DRY_RUN) ||
    !!annotation(object, "argocd.argoproj.io/sync-options")?.includes(SKIP_DRY_RUN)
  );
}

/** What cannot happen before the need is met, if anything. */
function blocking(need: PartNeed, provider: Member, byId: ReadonlyMap<string, Member>): Edge[] {
  const { consumer, subjects, supplies, kind } = need;
  if (kind === "object")
    return isAwaited(need)
      ? [
          [
            momentOf(provider, "applied"),
            momentOf(consumer, waitsForPods(consumer.part) ? "running" : "done"),
          ],
        ]
      : [];
  if (!isHard(need)) return [];
  const { options } = provider.part;
  // Flux writes CRDs and namespaces before it tries the rest, and then tries again.
  const suppliesFirst =
    options.kind === "kustomization" ||
    (options.kind === "helm-release" && supplies.every(({ delivery }) => delivery === "crds"));
  const supplied = momentOf(provider, need.needsPods ? "running" : suppliesFirst ? "start" : "applied");
  const goesOn =
    consumer.part.options.kind === "application" &&
    (kind === "namespace" || subjects.every((subject) => isDeferred(consumer, subject)));
  if (!goesOn) return [[supplied, momentOf(consumer, "applied")]];
  // Then only a later wave is held up.
  let child: Member | undefined = provider;
  while (child && child.part.parent !== consumer.part.id) child = byId.get(child.part.parent ?? "");
  const wave = child?.part.options.kind === "application" ? child.part.options.wave : -Infinity;
  return [
    [
      supplied,
      momentOf(consumer, subjects.some(({ object }) => waveOf(object) < wave) ? "applied" : "running"),
    ],
  ];
}

/** An Application's own later waves wait for a child, if Argo CD can tell its health. */
function isAwaitedChild({ consumer, subjects }: PartNeed, { part: { parent, options } }: Member): boolean {
  if (parent !== consumer.part.id || options.kind !== "application" || !options.holdsWave || options.set)
    return false;
  return subjects.every(({ object }) => waveOf(object) > options.wave);
}

const weighings = new ByIdentity<Rollout, Weighed[]>();

export function weigh(rollout: Rollout): Weighed[] {
  return weighings.get(rollout, () => {
    const { needs, schedule, members } = rollout;
    const byId = new Map(members.map((member) => [member.part.id, member]));
    const all = needs.map((need) => {
      const provider = providerOf(need, schedule);
      // With several providers, no one of them is indispensable.
      return {
        need,
        provider,
        edges: need.providers.length === 1 && !need.bootstrappedBy ? blocking(need, provider, byId) : [],
      };
    });
    const needed = all.flatMap(({ edges }) => edges);
    const [structure, asDeclared] = [
      new Graph([...schedule.built, ...needed]),
      new Graph([...schedule.edges, ...needed]),
    ];
    return all.map(({ need, provider, edges: [edge] }): Weighed => {
      const [supplied, start] = [
        momentOf(provider, need.needsPods ? "running" : "applied"),
        momentOf(need.consumer, "start"),
      ];
      const { declared, actual } = schedule;
      const stands = (standing: Standing): Weighed => ({ need, provider, standing });
      const isAfterParent = need.consumer.part.parent === provider.part.id;
      if (edge && !isAfterParent && structure.isInCycle(...edge))
        return { ...stands("cycle"), cycle: structure.componentOf(edge[0]) };
      if (need.bootstrappedBy || declared.precedes(supplied, start) || isAwaitedChild(need, provider))
        return stands("declared");
      if (edge && (asDeclared.isInCycle(...edge) || actual.precedes(edge[1], edge[0])))
        return stands("reversed");
      if (actual.precedes(supplied, start)) return stands("incidental");
      if (actual.precedes(momentOf(provider, "applied"), start)) return stands("early");
      // Argo CD may go on to create the provider while some objects still fail.
      const goesAfter = (other: Member): boolean =>
        actual.precedes(momentOf(need.consumer, "applied"), momentOf(other, "start"));
      return stands(
        need.consumer.part.options.kind !== "application" && need.providers.every(goesAfter)
          ? "reversed"
          : "unordered",
      );
    });
  });
}

/** Whether its tool tries a part again by itself after this need has failed it. */
export function triesAgain({ consumer, kind }: PartNeed): boolean {
  const { options } = consumer.part;
  // A HelmRelease that fails before Helm stores a release uses up none of its retries.
  if (options.kind === "helm-release") return kind !== "webhook" || options.install.retries !== 0;
  return options.kind === "kustomization" || (options.kind === "application" && options.retryLimit !== 0);
}

/** What the consumer's deployer prints if it goes before the provider, or for a need of pods right after it. */
export async function errorWithout({ need, provider }: Weighed): Promise<string | undefined> {
  const [own, theirs] = [need.consumer.traces[0], provider.traces.at(-1)];
  if (!own || !theirs) return undefined;
  const labels = new Set(need.subjects.map(({ label }) => label));
  const { server, ...rest } = need.needsPods ? theirs.intended : theirs.before;
  const cluster = { ...rest, server: server.clone(), releases: new Map() };
  const namespaces = need.kind === "namespace" ? [] : new Set(need.subjects.map(({ ref }) => ref.namespace));
  for (const name of namespaces)
    cluster.server.seed([{ apiVersion: "v1", kind: "Namespace", metadata: { name } }], name);
  const { failures, retried } = await deployPart(need.consumer.part, cluster, {
    ...own.deployment,
    operation: "install",
  });
  return [...failures, ...retried].find((failure) => {
    const isWebhook =
      failure.cause.kind === "refused" && failure.cause.refusal.reason === "admission-webhook";
    return isWebhook === (need.kind === "webhook") && labels.has(subjectOf(failure)?.label ?? "");
  })?.message;
}
