// The `.stowage.yaml` of a dropped folder, with the files that it names.
import type { DroppedConfig } from "../config/dropped.ts";
import { findConfig } from "../config/find.ts";
import { prerequisiteFile } from "../config/prerequisite.ts";
import { readConfig } from "../config/read.ts";
import { readClusterFiles } from "../kube/objects.ts";
import { readText } from "../repository/files.ts";
import { topOf } from "../repository/place.ts";
import { repositoryOf } from "../repository/repository.ts";
import type { HeldChart } from "./job.ts";
import { sourceOf } from "./open-charts.ts";

/** The page shows one scenario, so it takes the first deployer and version. The chart must be open. */
export async function droppedConfig(
  { id, upload, pick, stack }: HeldChart,
  kubeVersionShown: string,
): Promise<DroppedConfig | undefined> {
  if (upload.kind !== "folder") return undefined;
  const repository = repositoryOf(upload.files);
  const path = stack ? stack.choice.path : (sourceOf(id).folders?.get("") ?? pick ?? "");
  const file = findConfig(repository, path);
  if (!file) return undefined;
  const config = readConfig(repository, file)(path);
  const [kubeVersion] = config.kubeVersions;
  const prerequisites = await Promise.all(
    config.prerequisites.map((entry) =>
      prerequisiteFile(entry.path, entry, { repository, rebuilds: false }, kubeVersion ?? kubeVersionShown),
    ),
  );
  const files = config.cluster.map((name) => readText(repository, name, topOf(file)));
  readClusterFiles(files);
  const cluster = [...prerequisites, ...files];
  const { apiVersions, accepted } = config;
  return {
    file,
    deployer: stack ? undefined : config.deployers[0],
    kubeVersion,
    cluster,
    apiVersions,
    accepted,
  };
}
