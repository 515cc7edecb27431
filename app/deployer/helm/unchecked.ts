// What could change the outcome and is not modelled, which keeps a verdict from being a plain pass, and what is assumed.
import { fileText } from "../../archive/source.ts";
import type { Deployment } from "../../deployment/deployment.ts";
import { type ChartObject, crdsAmong, definedKind, kindKey } from "../../deployment/objects.ts";
import { hasFlag } from "../../deployment/other-flags.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import type { Unchecked, Trace } from "../../trace/trace.ts";
import { HelmRun } from "./run.ts";

export function uncheckedFlags(deployment: Deployment, { missingDependencies }: ResolvedChart): Unchecked[] {
  const { operation, source } = deployment;
  const asksDns = (path: string): boolean => fileText(source, path).includes("getHostByName");
  return [
    hasFlag(deployment, "post-renderer") && {
      what: "what --post-renderer changes",
      why: "It is a program that may rewrite any object, and Stowage runs none. The verdict is for the chart's own output.",
    },
    missingDependencies.length > 0 &&
      hasFlag(deployment, "dependency-update", "dep-up") && {
        what: "what --dependency-update downloads",
        why: `charts/ lacks ${missingDependencies.join(", ")}. Run \`helm dependency build\`, then check again.`,
      },
    operation === "install" &&
      hasFlag(deployment, "generate-name", "name-template") && {
        what: "the release name that Helm makes up",
        why: "A longer name can take an object's name past its limit. Give one like it with --release.",
      },
    hasFlag(deployment, "enable-dns") &&
      [...source.files.keys()].some(asksDns) && {
        what: "what --enable-dns looks up",
        why: "Stowage uses no network, so getHostByName gives an empty string.",
      },
  ].filter((entry) => !!entry);
}

export function assumptionsOf(
  run: HelmRun,
  { objects, previous }: Pick<Trace, "objects" | "previous">,
): string[] {
  const { deployment, traits } = run;
  return [
    deployment.operation === "upgrade" &&
      traits.serverSideApply &&
      previous?.origin &&
      !previous.serverSide &&
      "a release written client-side, as by Helm 3",
    outrunsCrds(run, objects) && "that crds/ is served at once (only --wait waits for it)",
    traits.tiller && "Helm 2 as its source reads; it is modelled, not recorded",
  ].filter((entry) => typeof entry === "string");
}

/** A Helm that does not wait for crds/ can reach a resource before its kind is served. */
function outrunsCrds({ traits, deployment, steps }: HelmRun, objects: ChartObject[]): boolean {
  if (!traits.watchesStatus || deployment.flags.wait) return false;
  const created = steps
    .flatMap(({ touches }) => touches)
    .flatMap(({ subject, effect }) => (subject.delivery === "crds" && effect === "create" ? subject : []));
  const kinds = new Set(crdsAmong(created).map(({ object }) => definedKind(object)));
  return kinds.size > 0 && objects.some(({ ref }) => kinds.has(kindKey(ref)));
}
