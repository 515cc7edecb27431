// What the `.stowage.yaml` of a dropped folder does to the work.
import type { DroppedConfig } from "../../config/dropped.ts";
import { CONFIG_NAME } from "../../config/find.ts";
import { deployerFlags } from "../../config/flags.ts";
import { DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { applyFlags } from "../../flags/words.ts";
import { baseName } from "../../repository/repository.ts";
import { callWorker } from "../../worker/client.ts";
import type { HeldChart } from "../../worker/job.ts";
import { useStore } from "../store/store.ts";
import type { Work } from "../store/work.ts";

const { getState, setState } = useStore;

/** `put` puts the chart, which is opened even where its settings cannot be read. */
export async function withConfig(held: HeldChart, put: () => void): Promise<void> {
  const { upload } = held;
  const hasOne =
    upload.kind === "folder" && [...upload.files.keys()].some((path) => baseName(path) === CONFIG_NAME);
  const { picks, config: earlier } = getState().work;
  let config: DroppedConfig | undefined;
  try {
    if (hasOne) config = await callWorker((service) => service.droppedConfig(held, picks.kubeVersion));
  } finally {
    put();
    if (config ?? earlier) getState().changeWork(configured(getState().work, config, earlier));
    if (config) setState({ notice: `The settings and accepted findings of ${config.file} are in use.` });
  }
}

/** In place of what the `earlier` folder's file gave. */
function configured(work: Work, config?: DroppedConfig, earlier?: DroppedConfig): Partial<Work> {
  const replaced = new Set([earlier, config].flatMap((each) => each?.cluster.map(({ name }) => name) ?? []));
  const assumed = work.assumed.filter((api) => !earlier?.apiVersions.includes(api));
  const flags = config?.deployer ? deployerFlags(config.deployer) : [];
  const { deployer, helm } = applyFlags({ ...DEFAULT_SETTINGS, ...work.picks }, flags, () => undefined);
  const line =
    config?.deployer || earlier?.deployer
      ? work.flagsLine.replace(/ ?--deployer[ =]\S+/g, "")
      : work.flagsLine;
  return {
    config,
    picks: { ...work.picks, helm, kubeVersion: config?.kubeVersion ?? work.picks.kubeVersion },
    flagsLine: flags.length > 0 && deployer !== "helm" ? `${line} --deployer ${deployer}`.trim() : line,
    cluster: [...(config?.cluster ?? []), ...work.cluster.filter(({ name }) => !replaced.has(name))],
    assumed: [...new Set([...assumed, ...(config?.apiVersions ?? [])])],
  };
}
