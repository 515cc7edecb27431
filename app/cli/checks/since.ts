// `--since`: only what changed, and each also as an upgrade from how it was.
import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../errors/input.ts";
import { textAt } from "../../json/value.ts";
import { isWithin } from "../checkout.ts";
import { affected } from "./affected.ts";
import { chartFile, chartsBelow } from "./charts-below.ts";
import { type Check, varied } from "./check.ts";
import { pastOf } from "./git.ts";
import { absolute } from "./paths.ts";

/** `scratch` gives a folder that lasts as long as the run. */
export async function checksSince(
  checks: Check[],
  ref: string,
  start: string,
  scratch: () => string,
): Promise<Check[]> {
  const { root, changed, copyTo } = pastOf(start, ref);
  const outside = checks.find(({ name }) => !isWithin(root, absolute(name.path)));
  if (outside)
    throw new InputError(`--since works in one checkout, and ${outside.name.path} is outside ${root}`);
  let copy: string | undefined;
  const atRef = (location: string): string | undefined => {
    if (!isWithin(root, absolute(location))) return undefined;
    const earlier = path.join((copy ??= copyTo(scratch())), path.relative(root, absolute(location)));
    return existsSync(earlier) ? earlier : undefined;
  };
  return (await affected(checks, changed)).flatMap((check) => {
    const { path: chart } = check.name;
    const earlier = atRef(chart) ?? movedFrom(chart, root, (copy ??= copyTo(scratch())));
    if (!earlier) return [check];
    const beforeMove = (file: string): string | undefined => {
      const own =
        isWithin(absolute(chart), absolute(file)) &&
        path.join(earlier, path.relative(absolute(chart), absolute(file)));
      return own && existsSync(own) ? own : atRef(file);
    };
    return [check, upgradeOf(check, ref, earlier, beforeMove)];
  });
}

/** The one chart of the same name in `copy` whose place is now empty. */
function movedFrom(chart: string, root: string, copy: string): string | undefined {
  const nameOf = (folder: string): string => textAt(chartFile(folder, "Chart.yaml"), "name");
  const name = nameOf(chart);
  const isGone = (old: string): boolean =>
    !existsSync(path.join(root, path.relative(copy, old), "Chart.yaml"));
  const namesakes = name ? chartsBelow(copy).filter((old) => isGone(old) && nameOf(old) === name) : [];
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

function upgradeOf(
  check: Check,
  since: string,
  earlier: string,
  atRef: (location: string) => string | undefined,
): Check {
  const { args } = check;
  const flags = [{ name: "upgrade-from", value: earlier }];
  if (args.last("stack") !== undefined) return varied(check, { since }, flags);
  // What `helm dependency build` downloads is seldom in Git, so the earlier chart takes what still fits from here.
  const built = path.join(check.name.path, "charts");
  if (existsSync(built)) flags.push({ name: "charts", value: built });
  // A values file that is new stands for itself: no release was moved to it from other values.
  const asItWas = (files: string): string =>
    files
      .split(",")
      .map((file) => atRef(file) ?? file)
      .join();
  const upgrade = varied(check, { since }, flags);
  upgrade.args.earlier = args.with(
    [],
    args.flags.map(({ name, value }) => ({ name, value: name === "values" ? asItWas(value) : value })),
  );
  return upgrade;
}
