import { annotation } from "../../kube/objects.ts";
import type { Manifest } from "../../repository/manifest.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Member } from "../../rollout/types.ts";
import { waveOf } from "../../stack/argocd/application.ts";
import type { Change } from "./changes.ts";
import { type Pair, type Proposal, addItem, setField, together } from "./proposal.ts";

const WAVE = "argocd.argoproj.io/sync-wave";
const OPTIONS = "argocd.argoproj.io/sync-options";
const SKIP_DRY_RUN = "SkipDryRunOnMissingResource=true";
const RETRY = { limit: 10, backoff: { duration: "5s", factor: 2, maxDuration: "1m" } };

function annotate(
  repository: Repository,
  manifest: Manifest | undefined,
  key: string,
  value: string,
): Change {
  return setField(repository, manifest, ["metadata", "annotations", key], value);
}

export function syncOption(
  repository: Repository,
  { part, name }: Member,
  option: string,
  cost: string,
): Proposal {
  return {
    id: "sync-option",
    title: `Add the sync option ${option} to ${name}`,
    cost,
    changes: () => [addItem(repository, part.declaredBy, ["spec", "syncPolicy", "syncOptions"], option)],
  };
}

function retry(repository: Repository, { part, name }: Member): Proposal {
  return {
    id: "retry",
    title: `Let ${name} retry a failed sync`,
    cost: "Its first sync may still fail. A real fault then takes some minutes to show.",
    changes: () => [setField(repository, part.declaredBy, ["spec", "syncPolicy", "retry"], RETRY)],
  };
}

function waveAfter({ part: { options } }: Member): number {
  return options.kind === "application" ? options.wave + 1 : 0;
}

/** For objects that stand beside the Application that brings their kind. */
function deferred({ consumer, needs, repository }: Pair, child: Member): Proposal[] {
  const subjects = needs
    .filter(({ kind }) => kind === "kind" || kind === "namespace")
    .flatMap((need) => need.subjects);
  const manifests = new Map(consumer.part.manifests.map((manifest) => [manifest.object, manifest]));
  const wave = waveAfter(child);
  const early = subjects.filter(({ object }) => waveOf(object) < wave);
  const later: Proposal = {
    id: "wave",
    title: `Move the objects that need ${child.name} to wave ${wave}`,
    cost: "Later waves wait for them.",
    changes: () => early.map(({ object }) => annotate(repository, manifests.get(object), WAVE, String(wave))),
  };
  const cost = "A misspelt kind then fails in its own wave, after the earlier ones are applied.";
  const skipEach: Proposal = {
    id: "skip-dry-run",
    title: `Give the objects that need ${child.name} the sync option ${SKIP_DRY_RUN}`,
    cost,
    changes: () =>
      subjects.map(({ object }) => {
        const others = (annotation(object, OPTIONS) ?? "")
          .split(",")
          .filter((option) => option && !option.includes("SkipDryRun"));
        return annotate(repository, manifests.get(object), OPTIONS, [...others, SKIP_DRY_RUN].join(","));
      }),
  };
  // A chart's objects cannot be annotated here, but the Application that brings their kind can go sooner.
  const sooner: Proposal = {
    id: "wave",
    title: `Move ${child.name} to an earlier wave`,
    cost: "Later waves wait for it.",
    changes: () => [
      annotate(
        repository,
        child.part.declaredBy,
        WAVE,
        String(Math.min(...early.map(({ object }) => waveOf(object))) - 1),
      ),
    ],
  };
  const skipAll = syncOption(repository, consumer, SKIP_DRY_RUN, cost);
  return early.length > 0
    ? [together(skipEach, later), together(skipAll, sooner), skipAll]
    : [skipEach, skipAll];
}

/** Waves order only the objects of one Application, so it may take the Applications that hold the two. */
function waves({ consumer, provider, repository, lineage }: Pair): Proposal[] {
  const theirs = lineage(provider);
  const later = lineage(consumer).findLast((member) => !theirs.includes(member));
  const earlier = theirs.find(({ part }) => part.parent !== undefined && part.parent === later?.part.parent);
  if (!later || !earlier || waveAfter(later) > waveAfter(earlier)) return [];
  return [
    {
      id: "wave",
      title: `Move ${later.name} to wave ${waveAfter(earlier)}, after ${earlier.name}`,
      cost: "Later waves wait for it.",
      changes: () => [annotate(repository, later.part.declaredBy, WAVE, String(waveAfter(earlier)))],
    },
  ];
}

export function orderApplications(pair: Pair): Proposal[] {
  const { consumer, provider, repository, lineage } = pair;
  const { options } = consumer.part;
  if (options.kind !== "application") return [];
  const child = lineage(provider).find(({ part }) => part.parent === consumer.part.id);
  const ordering = child ? deferred(pair, child) : waves(pair);
  if (options.retryLimit) return ordering;
  const again = retry(repository, consumer);
  // Unless Argo CD can tell an Application's health, a wave does not wait for one: then only a retry gets through.
  const holds = provider.part.options.kind === "application" && provider.part.options.holdsWave;
  const withRetry = ordering.map((proposal) => together(proposal, again));
  return [...(holds ? ordering : []), ...withRetry, again];
}
