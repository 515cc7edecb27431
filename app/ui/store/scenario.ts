import type { Flags } from "../../deployment/flags.ts";
import { unless } from "../../errors/unless.ts";
import { type HelmLine, parseHelmLine } from "../../flags/pasted-line.ts";
import { declaredSettings, DEFAULT_SETTINGS, flagsOf, type Settings } from "../../flags/settings.ts";
import { valueEntries } from "./value-sources.ts";
import { NO_WORK, type Picks, type Work } from "./work.ts";

/** What the flags line alone says, starting from the pickers. */
export function readFlagsLine({
  flagsLine,
  picks,
  valuesFiles,
  cluster,
  charts,
  declaration,
}: Work): HelmLine {
  const chart = charts.chart?.upload.name.replace(/(?:-v?\d+\.\d.*|\.\w+)$/, "");
  const base = declaration ? declaredSettings(DEFAULT_SETTINGS, declaration) : DEFAULT_SETTINGS;
  return parseHelmLine(flagsLine, { ...base, ...picks }, [...valuesFiles, ...cluster], chart);
}

/** For showing and mending stored work, whose line a later release may refuse. The analysis says why. */
export function readableFlagsLine(work: Work): HelmLine {
  return unless(Error, () => readFlagsLine(work)) ?? readFlagsLine({ ...work, flagsLine: "" });
}

export function settingsOf(work: Work): Settings {
  const line = readFlagsLine(work);
  const { settings } = line;
  const named = new Set(line.named.values());
  const entries = valueEntries(work, line).filter(
    ({ from, source }) => from !== "editor" || source.text.trim(),
  );
  return {
    ...settings,
    ...work.picks,
    flags: { ...settings.flags, ...work.options, ...(work.assumesJobs && { assumeJobs: true }) },
    values: entries.map(({ source }) => source),
    apiVersions: [...settings.apiVersions, ...work.assumed],
    cluster: [...settings.cluster, ...work.cluster.filter((file) => !named.has(file))],
  };
}

export function flagsInForce(work: Work): Flags {
  return { ...flagsOf({ ...readableFlagsLine(work).settings, ...work.picks }), ...work.options };
}

/** A new line moves the pickers, and puts the values that it newly names in its own order. */
export function withFlagsLine(work: Work, flagsLine: string): Partial<Work> {
  const next = { ...work, flagsLine };
  const { deployer, operation, helm, kubeVersion, flags } = readFlagsLine(next).settings;
  const options = Object.fromEntries(Object.entries(work.options ?? {}).filter(([key]) => !(key in flags)));
  const [before, after] = [keysInLine(work), keysInLine(next)];
  const isSame = before.join("\n") === after.join("\n");
  const valuesOrder = isSame ? work.valuesOrder : work.valuesOrder?.filter((key) => !after.includes(key));
  return { flagsLine, picks: { deployer, operation, helm, kubeVersion }, options, valuesOrder };
}

/** In the line's own order. */
export function keysInLine(work: Work): string[] {
  const entries = valueEntries({ ...work, valuesOrder: [] }, readableFlagsLine(work));
  return entries.filter(({ from }) => from === "flags").map(({ key }) => key);
}

/** The pickers once there is no chart to upgrade from: an install, unless the flags say otherwise. */
export function picksWithoutPrevious(work: Work): Picks {
  const picks = { ...work.picks, operation: NO_WORK.picks.operation };
  return { ...picks, operation: readableFlagsLine({ ...work, picks }).settings.operation };
}
