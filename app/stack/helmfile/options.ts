import type { HelmfileOptions, StateFile } from "../types.ts";
import { type Entry, entryAt, itemsAt, switchOf, textOf } from "./entries.ts";

const FLAGS = {
  force: "--force",
  forceConflicts: "--force-conflicts",
  cleanupOnFail: "--cleanup-on-fail",
  disableOpenAPIValidation: "--disable-openapi-validation",
  takeOwnership: "--take-ownership",
  reuseValues: "--reuse-values",
};

export function optionsOf(
  release: Entry,
  defaults: Entry | undefined,
  stateFile: StateFile,
): HelmfileOptions {
  const setting = (key: string): Entry | undefined => entryAt(release, key) ?? entryAt(defaults, key);
  const isOn = (key: string): boolean => switchOf(setting(key)) ?? false;
  const serverSide = textOf(setting("serverSide"));
  // helmfile then watches the workloads itself.
  const tracks = textOf(setting("trackMode")) === "kubedog";
  return {
    kind: "helmfile",
    wait: isOn("wait") || tracks,
    waitForJobs: isOn("waitForJobs") || tracks,
    atomic: isOn("atomic") || isOn("rollbackOnFailure"),
    createNamespace: switchOf(setting("createNamespace")) ?? true,
    flags: [
      ...Object.entries(FLAGS).flatMap(([key, flag]) => (isOn(key) ? flag : [])),
      ...(isOn("reuseValues") ? [] : ["--reset-values"]),
      ...(serverSide ? [`--server-side=${serverSide}`] : []),
      ...["syncArgs", "args"]
        .flatMap((key) => itemsAt(defaults, key))
        .flatMap(({ text }) => text.match(/\S+/g) ?? []),
    ],
    stateFile,
  };
}
