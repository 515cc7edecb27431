import { existsSync } from "node:fs";
import path from "node:path";
import { applyFlags } from "../analysis/flags-words.ts";
import { stringOf } from "../gotemplate/bytes.ts";
import { yamlFile } from "../goyaml/file.ts";
import { InputError } from "../errors/input.ts";
import { emptyDumpRemark } from "../kube/empty-dump.ts";
import { OTHER_FLAGS } from "../plan/other-flags.ts";
import { checkReleaseName } from "../plan/release-name.ts";
import { DEFAULT_SCENARIO, type Charts, type GivenFlag, type Scenario } from "../plan/scenario.ts";
import type { Arguments } from "./arguments.ts";
import { readBytes, readChart } from "./disk.ts";
import { hostingHelm } from "./plugin.ts";
import { tell } from "./terminal.ts";

export function readScenario(args: Arguments, release = DEFAULT_SCENARIO.release): Scenario {
  // Helm keeps --namespace from a plugin, and hands it over in the environment.
  const namespace = process.env.HELM_NAMESPACE || DEFAULT_SCENARIO.namespace;
  const helm = (args.last("helm") === undefined && hostingHelm()) || DEFAULT_SCENARIO.helm;
  const scenario = applyFlags({ ...DEFAULT_SCENARIO, helm, release, namespace }, args.flags, (name, holds) =>
    holds === "yaml" ? yamlFile(name, readBytes(name)) : { name, text: stringOf(readBytes(name)) },
  );
  checkReleaseName(scenario);
  const remark = emptyDumpRemark(scenario.cluster);
  if (remark) tell(remark);
  return { ...scenario, otherFlags: scenario.otherFlags.map(fromAnyFolder) };
}

/** apply.sh runs in a folder of its own. A bare name that is no file here is left for Helm to look up. */
function fromAnyFolder({ name, value }: GivenFlag): GivenFlag {
  const isPath = OTHER_FLAGS.some((flag) => flag.name === name && flag.holds === "path") && existsSync(value);
  return { name, value: isPath ? path.resolve(value) : value };
}

/** What `check`, `fix` and `link` are asked to predict. */
export async function readJob(args: Arguments): Promise<{ charts: Charts; scenario: Scenario }> {
  const scenario = readScenario(args);
  const pick = args.last("pick");
  const previous = args.last("upgrade-from");
  const builtFrom = args.last("compare");
  const isUpgrade = previous !== undefined || scenario.previousValues.length > 0 || !!scenario.previousHelm;
  if (isUpgrade && scenario.operation === "uninstall")
    throw new InputError("--uninstall and --upgrade-from cannot be given together");
  return {
    scenario: isUpgrade ? { ...scenario, operation: "upgrade" } : scenario,
    charts: {
      chart: await readChart(args.operands[0] ?? "", pick),
      previous: previous === undefined ? undefined : await readChart(previous, pick),
      builtFrom: builtFrom === undefined ? undefined : await readChart(builtFrom, pick),
    },
  };
}
