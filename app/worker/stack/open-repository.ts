// A dropped folder or archive as a checkout.
import { Budget } from "../../archive/budget.ts";
import { WEB_CODECS } from "../../archive/codecs.ts";
import { isDebris } from "../../archive/packing-faults.ts";
import { followLinks, safePath } from "../../archive/paths.ts";
import type { Files, Upload } from "../../archive/types.ts";
import { unpack } from "../../archive/unpack.ts";
import { type Repository, repositoryOf } from "../../repository/repository.ts";
import { findStacks } from "../../stack/choices.ts";
import type { StackChoice } from "../../stack/types.ts";

export async function openRepository(upload: Upload): Promise<Repository> {
  return repositoryOf(upload.kind === "folder" ? upload.files : await unpacked(upload.name, upload.bytes));
}

/** An archive of a checkout has all in one folder, which is the root. */
async function unpacked(name: string, bytes: Uint8Array): Promise<Files> {
  const budget = new Budget(name);
  const { entries } = await unpack(name, bytes, budget, WEB_CODECS);
  const all = entries.map((entry) => [safePath(name, entry.path), entry] as const);
  const clean = new Map(all.filter(([path, entry]) => !isDebris(path, entry.bytes)));
  const [top = "", ...others] = new Set(
    [...clean.keys()].map((path) => path.slice(0, path.indexOf("/") + 1)),
  );
  return followLinks(others.length > 0 ? "" : top, clean, budget);
}

/** Beside charts, a plain kustomization is another way to install them, and not what was meant. */
export async function stacksIn(upload: Upload, hasCharts: boolean): Promise<StackChoice[]> {
  const repository = await openRepository(upload);
  const stacks = repository.read("Chart.yaml") ? [] : await findStacks(repository);
  return stacks.filter(({ tool }) => !hasCharts || tool !== "manifests");
}
