import { InputError } from "../errors/input.ts";
import { type Repository, inFolder, parentOf } from "../repository/repository.ts";

export const CONFIG_NAME = ".stowage.yaml";

/** The path of the nearest `.stowage.yaml`, at a chart or above it. */
export function findConfig(repository: Repository, chart: string): string | undefined {
  const file = inFolder(chart, CONFIG_NAME);
  if (repository.read(file)) return file;
  const misnamed = inFolder(chart, ".stowage.yml");
  if (repository.read(misnamed)) throw new InputError(`${misnamed} must be named ${CONFIG_NAME}`);
  return chart ? findConfig(repository, parentOf(chart)) : undefined;
}
