// What could change the outcome and is not modelled. Any of it keeps a verdict from being a plain pass.
import { fileText } from "../archive/source.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import { hasFlag } from "./other-flags.ts";
import type { Run } from "./run.ts";
import type { ChartObject, Unchecked } from "./trace.ts";

export function uncheckedRules({ steps }: Run): Unchecked[] {
  if (!steps.some(({ touches }) => touches.some(({ result }) => result?.unchecked.length))) return [];
  return [{ what: "some CEL rules", why: "They use something that only a real API server can work out." }];
}

export function uncheckedFlags(
  { scenario, source }: Run,
  { missingDependencies }: ResolvedChart,
  manifest: readonly ChartObject[],
): Unchecked[] {
  const { operation, flags } = scenario;
  if (operation === "uninstall") return [];
  const asksDns = (path: string): boolean => fileText(source, path).includes("getHostByName");
  return [
    hasFlag(scenario, "post-renderer") && {
      what: "what --post-renderer changes",
      why: "It is a program that may rewrite any object, and Stowage runs none. The verdict is for the chart's own output.",
    },
    missingDependencies.length > 0 &&
      hasFlag(scenario, "dependency-update", "dep-up") && {
        what: "what --dependency-update downloads",
        why: `charts/ lacks ${missingDependencies.join(", ")}. Run \`helm dependency build\`, then check again.`,
      },
    operation === "install" &&
      hasFlag(scenario, "generate-name", "name-template") && {
        what: "the release name that Helm makes up",
        why: "A longer name can take an object's name past its limit. Give one like it with --release.",
      },
    hasFlag(scenario, "enable-dns") &&
      [...source.files.keys()].some(asksDns) && {
        what: "what --enable-dns looks up",
        why: "Stowage uses no network, so getHostByName gives an empty string.",
      },
    hasFlag(scenario, "wait-for-jobs") &&
      (flags.wait || flags.atomic) &&
      !flags.dryRun &&
      manifest.some(({ ref }) => ref.kind === "Job") && {
        what: "whether the Jobs finish",
        why: "With --wait-for-jobs, a Job that fails or outlasts --timeout fails the operation.",
      },
  ].filter((entry) => !!entry);
}
