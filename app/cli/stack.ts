// A stack from disk, as `--stack`, `--root`, `--environment` and `--charts` name it.
import { type FoundChart, findCharts } from "../stack/charts.ts";
import { readStack } from "../stack/read.ts";
import type { ChartRelease, Stack } from "../stack/types.ts";
import type { Arguments } from "./arguments.ts";
import { type Checkout, openCheckout } from "./checkout.ts";
import { NODE_CODECS } from "./disk.ts";
import { chartFinder, helmCacheFolders } from "./given-charts.ts";

export interface StackOnDisk {
  checkout: Checkout;
  stack: Stack;
  charts: Map<ChartRelease, FoundChart>;
}

export async function openStack(location: string, args: Arguments): Promise<StackOnDisk> {
  const checkout = openCheckout(location, args.last("root"));
  const { repository, path } = checkout;
  const stack = await readStack(repository, path, args.last("environment"));
  const find = chartFinder(args.all("charts"), helmCacheFolders());
  return { checkout, stack, charts: await findCharts(stack, { repository, find, codecs: NODE_CODECS }) };
}
