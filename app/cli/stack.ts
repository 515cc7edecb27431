// A stack from disk, as `--stack`, `--root`, `--environment` and `--charts` name it.
import path from "node:path";
import type { StackScenario } from "../rollout/types.ts";
import { SCENARIO_FLAGS } from "../flags/words.ts";
import { InputError } from "../errors/input.ts";
import { type ChartSupply, type FoundChart, findCharts } from "../stack/charts.ts";
import { readStack } from "../stack/read.ts";
import type { ChartRelease, Stack } from "../stack/types.ts";
import type { Arguments } from "./arguments.ts";
import { type Checkout, openCheckout } from "./checkout.ts";
import { NODE_CODECS } from "./disk.ts";
import { chartFinder, helmCacheFolders } from "./given-charts.ts";
import { readSettings, withPrerequisites } from "./scenario.ts";

const FOR_STACKS = ["helm", "kube-version", "api-versions", "cluster"];
const ONE_CHART = new Set([
  ...SCENARIO_FLAGS.map(({ name }) => name).filter((name) => !FOR_STACKS.includes(name)),
  "explore",
  "explore-all",
  "explore-seconds",
  "compare",
  "pick",
]);

export interface StackOnDisk {
  checkout: Checkout;
  stack: Stack;
  supply: ChartSupply;
  charts: Map<ChartRelease, FoundChart>;
}

async function readAt(checkout: Checkout, args: Arguments): Promise<Omit<StackOnDisk, "charts">> {
  const { repository } = checkout;
  const stack = await readStack(repository, checkout.path, args.last("environment"));
  const find = chartFinder(args.all("charts"), helmCacheFolders());
  return { checkout, stack, supply: { repository, find, codecs: NODE_CODECS } };
}

export async function openStack(location: string, args: Arguments): Promise<StackOnDisk> {
  const read = await readAt(openCheckout(location, args.last("root")), args);
  return { ...read, charts: await findCharts(read.stack, read.supply) };
}

/** A copy of the repository has the stack at the same path. A helmfile inside this checkout may share its charts. */
function earlierCheckout(location: string, { checkout, stack }: Omit<StackOnDisk, "charts">): Checkout {
  const absolute = path.resolve(location);
  const suffix = checkout.path && path.sep + path.normalize(checkout.path);
  if (stack.tool === "helmfile" && absolute.startsWith(checkout.root + path.sep))
    return openCheckout(location, checkout.root);
  return openCheckout(
    location,
    absolute.endsWith(suffix) ? absolute.slice(0, absolute.length - suffix.length) : undefined,
  );
}

/** What `check`, `fix` and `link` are asked to predict with `--stack`. */
export async function readStackScenario(
  location: string,
  args: Arguments,
): Promise<StackScenario & { checkout: Checkout }> {
  const refused = args.flags.find(({ name }) => ONE_CHART.has(name));
  if (refused)
    throw new InputError(`--${refused.name} is for one chart; a stack says that itself, for each release`);
  const {
    helm,
    kubeVersion,
    apiVersions,
    cluster: files,
  } = await withPrerequisites(readSettings(args), args);
  const read = await readAt(openCheckout(location, args.last("root")), args);
  const previous = args.last("upgrade-from");
  const earlier = previous === undefined ? undefined : await readAt(earlierCheckout(previous, read), args);
  // Argo CD brings its own Helm.
  const isArgo = read.stack.tool === "argocd" && args.last("helm") === undefined;
  return { ...read, earlier, helm: isArgo ? 3 : helm, cluster: { kubeVersion, apiVersions, files } };
}
