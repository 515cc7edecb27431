import path from "node:path";
import type { ChartSource } from "../archive/types.ts";
import { namesLocalCharts, withDependencies } from "../repository/charts.ts";
import type { Arguments } from "./arguments.ts";
import { openCheckout } from "./checkout.ts";
import { NODE_CODECS, readChart } from "./disk.ts";
import { chartFinder, helmCacheFolders } from "./given-charts.ts";

/** A chart with its `file://` dependencies. Others are looked for only if `--charts` is given. */
export async function readBuiltChart(location: string, args: Arguments): Promise<ChartSource> {
  const source = await readChart(location, args.last("pick"));
  const given = args.all("charts");
  if (!source.folders || (given.length === 0 && !namesLocalCharts(source))) return source;
  const find = given.length > 0 ? chartFinder(given, helmCacheFolders()) : undefined;
  // As for Helm, a dependency may be anywhere on the disk.
  const { repository, path: opened } = openCheckout(location, path.parse(path.resolve(location)).root);
  return withDependencies(source, opened, { repository, codecs: NODE_CODECS, rebuilds: false, find });
}
