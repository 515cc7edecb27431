import type { ChartSource } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { install } from "./install.ts";
import { releaseKey } from "./ownership.ts";
import type { Renderer } from "./render.ts";
import { Run } from "./run.ts";
import type { Scenario } from "./scenario.ts";
import type { Trace, World } from "./trace.ts";
import { uninstall } from "./uninstall.ts";
import { upgrade } from "./upgrade.ts";

/** Acts out one Helm command. The world that it is given stays as it is. */
export async function runHelm(
  world: World,
  source: ChartSource,
  scenario: Scenario,
  renderer?: Renderer,
): Promise<Trace> {
  const run = new Run(world, source, scenario, renderer);
  if (scenario.operation === "install") return install(run);
  const release = world.releases.get(releaseKey(scenario));
  if (!release) throw new InputError(`There is no release ${releaseKey(scenario)} to ${scenario.operation}.`);
  return scenario.operation === "upgrade" ? upgrade(run, release) : uninstall(run, release);
}
