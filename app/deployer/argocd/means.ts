// Argo CD's own means against a problem, and its own words for one.
import type { Deployment } from "../../deployment/deployment.ts";
import type { Flags } from "../../deployment/flags.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import type { Rendering } from "../../helm/types.ts";
import type { DeployerOption, DeployerProfile } from "../../trace/profile.ts";
import { SYNC_OPTIONS, listIn, waveOf, SYNC_WAVE, HOOK, phasesOf } from "./annotations.ts";

type Annotated = [ChartObject, Record<string, string>][];

function withOptions({ object }: ChartObject, ...options: string[]): Record<string, string> {
  return { [SYNC_OPTIONS]: [...new Set([...listIn(object, SYNC_OPTIONS), ...options])].join(",") };
}

function lastWave(objects: ChartObject[]): number {
  return objects.reduce((last, { object }) => Math.max(last, waveOf(object)), -Infinity);
}

export function optionsFor(
  { flags: { syncOptions = [] } }: Deployment,
  objects: ChartObject[],
): DeployerOption[] {
  const adding = (option: string): Flags =>
    syncOptions.includes(option) ? {} : { syncOptions: [...syncOptions, option] };
  // The last wave of the workloads, which every later wave waits for.
  const afterPods = (
    subjects: ChartObject[],
    more: (subject: ChartObject) => Record<string, string>,
  ): Annotated => {
    const workloads = objects.filter(
      (each) => each.ref.apiVersion.startsWith("apps/") && !each.hook && !subjects.includes(each),
    );
    if (workloads.length === 0 || subjects.some(({ hook }) => hook)) return [];
    return subjects.map((subject) => [
      subject,
      { [SYNC_WAVE]: String(lastWave(workloads) + 1), ...more(subject) },
    ]);
  };
  const WAVE_COST =
    "The sync now waits until everything in the earlier waves is healthy. Helm ignores the annotation.";
  return [
    {
      id: "server-side-apply",
      rules: ["too-large-to-apply"],
      title: "Add the sync option ServerSideApply=true to the Application",
      cost: "All its objects are then applied server-side. That refuses unknown fields, and takes fields over from other managers.",
      flags: adding("ServerSideApply=true"),
    },
    {
      id: "annotate-server-side-apply",
      rules: ["too-large-to-apply"],
      title: "Annotate the large objects with the sync option ServerSideApply=true",
      cost: "A generator of these files must keep the annotation. Helm ignores it.",
      flags: {},
      annotations: ({ subjects }) =>
        subjects.map((subject) => [subject, withOptions(subject, "ServerSideApply=true")]),
    },
    {
      id: "later-wave",
      rules: ["webhook-not-ready"],
      title: "Put the resources in a sync wave after the webhook's pods",
      cost: WAVE_COST,
      flags: {},
      annotations: ({ subjects }) => afterPods(subjects, () => ({})),
    },
    {
      id: "later-wave",
      rules: ["runtime-api"],
      title: "Put the resources in a sync wave after the operator, with SkipDryRunOnMissingResource=true",
      cost: `${WAVE_COST} A mistyped kind is found only when its wave comes.`,
      flags: {},
      annotations: ({ subjects }) =>
        afterPods(subjects, (subject) => withOptions(subject, "SkipDryRunOnMissingResource=true")),
    },
    {
      id: "sync-hook",
      rules: ["hook-order"],
      title: "Run the hook in the Sync phase, in the wave of what it needs",
      cost: "It now runs beside the other objects of that wave, not before them. Helm ignores the annotations.",
      flags: {},
      annotations: ({ subjects, providers = [] }) =>
        providers.length === 0
          ? []
          : subjects.map((subject) => [
              subject,
              { [HOOK]: "Sync", [SYNC_WAVE]: String(lastWave(providers)) },
            ]),
    },
    {
      id: "same-wave",
      rules: ["never-ready"],
      title: "Sync what the pods need in their own wave",
      cost: "It can no longer rely on what it used to come after. Helm ignores the annotations.",
      flags: {},
      annotations: ({ subjects, providers = [] }) => {
        const wave = String(Math.min(...subjects.map(({ object }) => waveOf(object))));
        return providers.map((provider) => [
          provider,
          { ...(provider.hook && { [HOOK]: "Sync" }), [SYNC_WAVE]: wave },
        ]);
      },
    },
    {
      id: "force-replace",
      // Replace=true alone is refused even for an unchanged Job, which lacks the selector that the server made.
      rules: ["immutable-field", "invalid-object"],
      title: "Annotate the Job with the sync options Force=true and Replace=true",
      cost: "Every sync deletes the Job, even while it runs, and runs it again.",
      flags: {},
      annotations: ({ subjects }) =>
        subjects.every(({ ref }) => ref.kind === "Job")
          ? subjects.map((subject) => [subject, withOptions(subject, "Force=true", "Replace=true")])
          : [],
    },
    ...["Prune", "Delete"].map((option) => ({
      id: `no-${option.toLowerCase()}`,
      rules: ["data-deleted"],
      title: `Add the sync option ${option}=false to the Application`,
      cost: "It spares all the Application's objects, so what is no longer wanted must be deleted by hand.",
      flags: adding(`${option}=false`),
      lastResort: true,
    })),
  ];
}

export const EXPLANATIONS: DeployerProfile["explanations"] = {
  "too-large-to-apply": {
    advice: "Add the sync option ServerSideApply=true, to the Application or as an annotation.",
  },
  "webhook-not-ready": ({ providers = [] }) =>
    providers.length > 0
      ? {
          advice:
            "Put the resources in a later sync wave than the webhook's pods. Argo CD waits for those between waves.",
        }
      : undefined,
  "runtime-api": {
    advice: "Put the resources in a later sync wave, with the sync option SkipDryRunOnMissingResource=true.",
  },
  "hook-order": ({ subjects }) =>
    subjects.every(({ object }) => phasesOf(object).includes("PreSync"))
      ? {
          why: "Argo CD runs pre-install and pre-upgrade hooks as PreSync hooks, on every sync and before any other object. It waits for each wave of them without a timeout.",
          advice: "Make it a Sync hook, or make what it needs a PreSync hook of the same or an earlier wave.",
        }
      : undefined,
  "never-ready": ({ providers = [] }) =>
    providers.length > 0 && providers.every(({ object }) => phasesOf(object).includes("PostSync"))
      ? {
          why: "Argo CD runs post-install and post-upgrade hooks as PostSync hooks, only once every other object is healthy. So each waits for the other.",
          advice: "Make it a Sync hook, or an ordinary template.",
        }
      : providers.length > 0
        ? { advice: "Put what the pods need in an earlier sync wave." }
        : undefined,
  "capability-gated": {
    why: "Argo CD renders with the APIs that the cluster serves before the sync. The objects appear once it renders again, and need a second sync.",
    advice: "Sync twice, or put the CRDs in an Application that goes first.",
  },
};

/** For a template that fails after a `lookup`. */
export function lookupExplanation(rendering: Rendering | undefined): DeployerProfile["explanations"] {
  const failed = new Set(rendering?.errors.map(({ chain }) => chain.at(-1)?.file));
  if (!rendering?.questions.some(({ by, template }) => by === "lookup" && failed.has(template))) return {};
  return {
    "render-error": {
      why: "This template calls `lookup`, which finds nothing: Argo CD renders with `helm template`, without a cluster.",
      advice: "Give the template what it looks up as a value, or let it go on where `lookup` is empty.",
    },
  };
}
