import path from "node:path";
import { prerequisiteFile } from "../config/prerequisite.ts";
import type { Prerequisite } from "../config/schema.ts";
import { InputError } from "../errors/input.ts";
import type { TextFile } from "../text/encoding.ts";
import type { Arguments } from "./arguments.ts";
import { openCheckout } from "./checkout.ts";
import { NODE_CODECS } from "./disk.ts";
import { chartFinder } from "./given-charts.ts";

function prerequisitesOf({ flags }: Arguments): Required<Prerequisite>[] {
  const given: Required<Prerequisite>[] = [];
  for (const { name, value } of flags) {
    if (name === "prerequisite") given.push({ path: value, set: [] });
    if (name === "prerequisite-set" && !given.at(-1)?.set.push(value))
      throw new InputError("--prerequisite-set must follow the --prerequisite that it is for");
  }
  return given;
}

/** The CRDs of each `--prerequisite`, as cluster files. */
export function readPrerequisites(args: Arguments, kubeVersion: string): Promise<TextFile[]> {
  const find = chartFinder(args.all("charts"));
  const files = prerequisitesOf(args).map(({ path: location, set }) =>
    args.once(["prerequisite", location, kubeVersion, ...set], async () => {
      const { repository, path: opened } = openCheckout(location, path.parse(path.resolve(location)).root);
      const building = { repository, codecs: NODE_CODECS, rebuilds: false, find };
      return prerequisiteFile(location, { path: opened, set }, building, kubeVersion).catch(
        (error: unknown) => {
          const isUnnamed = error instanceof InputError && !error.message.includes(location);
          throw isUnnamed
            ? new InputError(`the prerequisite ${location} cannot be read: ${error.message}`)
            : error;
        },
      );
    }),
  );
  return Promise.all(files);
}
