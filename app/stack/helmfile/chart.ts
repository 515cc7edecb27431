// Where a release's chart is.
import { listAt, textAt } from "../../json/value.ts";
import { readDocuments } from "../../repository/documents.ts";
import { textIfThere } from "../../repository/files.ts";
import { baseName, parentOf } from "../../repository/repository.ts";
import { satisfies } from "../../sprig/semver-constraint.ts";
import { STAND_IN } from "../../repository/stand-ins.ts";
import type { ChartReference } from "../types.ts";
import { type Entry, entryAt, itemsAt, switchOf, textOf } from "./entries.ts";
import { isFile, isFolder, isRemote, pathOf } from "./paths.ts";
import type { State } from "./state.ts";

/** Addresses by name. */
export type Repositories = ReadonlyMap<string, string>;

export function repositoriesOf({ content }: State): [string, string][] {
  return itemsAt(content, "repositories").map((entry) => {
    const url = textOf(entry, "url").replace(/\/+$/, "");
    if (url.includes(STAND_IN)) return [textOf(entry, "name"), ""];
    return [
      textOf(entry, "name"),
      switchOf(entry, "oci") && !url.startsWith("oci://") ? `oci://${url}` : url,
    ];
  });
}

export function chartOf(
  state: State,
  repositories: Repositories,
  release: Entry,
  chart: Entry,
): ChartReference {
  const { repository } = state.reading;
  const written = chart.text.trim();
  const asked = textOf(release, "version").trim();
  const takesPrereleases = switchOf(
    entryAt(release, "devel") ?? entryAt(state.content, "helmDefaults", "devel"),
  );
  const version = asked && !asked.includes(STAND_IN) ? asked : takesPrereleases ? ">0.0.0-0" : "";
  if (isRemote(written)) return atAddress(written, version);

  const path = pathOf(state.folder, written, chart.at);
  const [alias = "", ...rest] = written.split("/");
  const address = repositories.get(alias);
  const isThere = isFile(repository, path) || isFolder(repository, path);
  const isPath = /^\.\.?$/.test(alias) || rest.length === 0 || (rest.length > 2 && address === undefined);
  if (isPath || (isThere && address === undefined)) return { kind: "local", path };
  if (address?.startsWith("git+"))
    return atAddress(address.replace(/(?=\?|$)/, `/${rest.join("/")}`), version);
  const name = rest.at(-1) ?? "";
  const pinned = lockedVersion(state, rest.join("/"), version) ?? version;
  if (address?.startsWith("oci://")) return atAddress([address, ...rest].join("/"), pinned);
  return { kind: "remote", repository: address ?? `@${alias}`, name, version: pinned };
}

function atAddress(address: string, version: string): ChartReference {
  if (address.startsWith("oci://")) {
    const [name = "", tag] = baseName(address).replace(/@.*/, "").split(":");
    return {
      kind: "remote",
      repository: address.includes(STAND_IN) ? "" : parentOf(address),
      name,
      version: tag ?? version.replace(/@.*/, ""),
    };
  }
  const [, name, packed] = /\/([^/]+?)-(v?\d+\.\d+\.\d[^/]*)\.tgz$/.exec(address) ?? [];
  if (name && packed) return { kind: "remote", repository: parentOf(address), name, version: packed };
  const [location = "", query] = address.replace(/^git(::|\+)/, "").split("?");
  const [, repository = location, path = ""] = /^(.*?:\/\/[^/]*\/.*?)(?:@|\/\/)(.*)$/.exec(location) ?? [];
  return { kind: "git", repository, path, revision: /(?:^|&)ref=([^&]*)/.exec(query ?? "")?.[1] ?? "" };
}

/** What `helmfile deps` wrote down for this range. */
function lockedVersion(
  { reading, content, folder, path }: State,
  name: string,
  range: string,
): string | undefined {
  const written =
    textOf(content, "lockFilePath") || baseName(path).replace(/(\.ya?ml)?(\.gotmpl)?$/, ".lock");
  const lock = textIfThere(reading.repository, pathOf(folder, written, content.at), content.at);
  return listAt(lock && readDocuments(lock)[0]?.content, "dependencies")
    .filter((locked) => textAt(locked, "name") === name)
    .map((locked) => textAt(locked, "version"))
    .find((version) => satisfies(range || "*", version));
}
