import { existsSync } from "node:fs";
import path from "node:path";
import { foreignFlags } from "../deployment/flags.ts";
import { checkReleaseName } from "../deployment/names.ts";
import { OTHER_FLAGS, type GivenFlag } from "../deployment/other-flags.ts";
import { InputError } from "../errors/input.ts";
import {
  type Declaration,
  declaredSettings,
  DEFAULT_SETTINGS,
  type Settings,
  toScenario,
} from "../flags/settings.ts";
import { applyFlags } from "../flags/words.ts";
import { stringOf } from "../gotemplate/bytes.ts";
import { yamlFile } from "../goyaml/file.ts";
import { serverVersionIn } from "../kube/dump-text.ts";
import { emptyDumpRemark } from "../kube/empty-dump.ts";
import type { Scenario } from "../sequence/scenario.ts";
import type { Arguments } from "./arguments.ts";
import { readBuiltChart } from "./built-chart.ts";
import { readBytes } from "./disk.ts";
import { hostingHelm } from "./plugin.ts";
import { tell } from "./terminal.ts";

export function readSettings(
  args: Arguments,
  release = DEFAULT_SETTINGS.release,
  declaration?: Declaration,
): Settings {
  // Helm keeps --namespace from a plugin, and hands it over in the environment.
  const namespace = process.env.HELM_NAMESPACE || DEFAULT_SETTINGS.namespace;
  const helm = (args.last("helm") === undefined && args.once(["helm"], hostingHelm)) || DEFAULT_SETTINGS.helm;
  const base = { ...DEFAULT_SETTINGS, helm, release, namespace };
  const settings = applyFlags(
    declaration ? declaredSettings(base, declaration) : base,
    args.flags,
    (name, holds) =>
      args.once([holds, name], () =>
        holds === "yaml" ? yamlFile(name, readBytes(name)) : { name, text: stringOf(readBytes(name)) },
      ),
  );
  checkReleaseName(settings);
  const remark = emptyDumpRemark(settings.cluster);
  if (remark) args.once([remark], () => tell(remark));
  const shown = args.last("kube-version") === undefined ? serverVersionIn(settings.cluster) : undefined;
  return {
    ...settings,
    kubeVersion: shown ?? settings.kubeVersion,
    otherFlags: settings.otherFlags.map(fromAnyFolder),
  };
}

/** apply.sh runs in a folder of its own. A bare name that is no file here is left for Helm to look up. */
function fromAnyFolder({ name, value }: GivenFlag): GivenFlag {
  const isPath = OTHER_FLAGS.some((flag) => flag.name === name && flag.holds === "path") && existsSync(value);
  return { name, value: isPath ? path.resolve(value) : value };
}

/** The settings, with the operation that the flags imply. */
export function readOperation(args: Arguments, declaration?: Declaration): Settings {
  const settings = readSettings(args, undefined, declaration);
  const [foreign] = foreignFlags(settings);
  if (foreign) throw new InputError(`--deployer ${settings.deployer} has no place for ${foreign}`);
  const isUpgrade =
    args.last("upgrade-from") !== undefined || settings.previousValues.length > 0 || !!settings.previousHelm;
  checkOperation(args, settings, isUpgrade);
  return isUpgrade ? { ...settings, operation: "upgrade" } : settings;
}

/** With the CRDs of each `--prerequisite`, under the cluster's own files. */
export async function withPrerequisites(settings: Settings, args: Arguments): Promise<Settings> {
  if (!args.flags.some(({ name }) => name.startsWith("prerequisite"))) return settings;
  const { readPrerequisites } = await import("./prerequisites.ts");
  return {
    ...settings,
    cluster: [...(await readPrerequisites(args, settings.kubeVersion)), ...settings.cluster],
  };
}

function checkOperation(args: Arguments, settings: Settings, isFromChart: boolean): void {
  const asked = [
    ...(args.isOn("uninstall") ? ["--uninstall"] : []),
    ...(args.last("rollback") === undefined ? [] : ["--rollback"]),
    ...(isFromChart ? ["--upgrade-from"] : args.isOn("upgrade") ? ["--upgrade"] : []),
  ];
  const [flag, other] = asked;
  const hasChart = args.operands.length > 0;
  if (other) throw new InputError(`${flag} and ${other} cannot be given together`);
  if (flag === "--rollback" && /^\d+$/.test(args.operands[0] ?? ""))
    throw new InputError(`the revision follows an equals sign: --rollback=${args.operands[0]}`);
  if (
    settings.cluster.length === 0 &&
    (flag === "--upgrade" || flag === "--rollback" || (flag === "--uninstall" && !hasChart))
  )
    throw new InputError(
      `${flag} needs the release's Secrets: run \`stowage snapshot > cluster.yaml\`, and add --cluster cluster.yaml`,
    );
}

export async function declarationOf(args: Arguments): Promise<Declaration | undefined> {
  const name = args.last("declared-in");
  if (name === undefined) return undefined;
  const { readDeclaration } = await import("../rollout/declaration.ts");
  return readDeclaration(yamlFile(name, readBytes(name)));
}

/** What `check`, `fix` and `link` are asked to predict. */
export async function readScenario(args: Arguments): Promise<Scenario> {
  const settings = await withPrerequisites(readOperation(args, await declarationOf(args)), args);
  if (args.earlier) settings.previousValues = readSettings(args.earlier).values;
  const [chart] = args.operands;
  const previous = args.last("upgrade-from");
  const builtFrom = args.last("compare");
  const charts = {
    chart: chart === undefined ? undefined : await readBuiltChart(chart, args),
    previous: previous === undefined ? undefined : await readBuiltChart(previous, args),
    builtFrom: builtFrom === undefined ? undefined : await readBuiltChart(builtFrom, args),
  };
  return toScenario(charts, settings);
}
