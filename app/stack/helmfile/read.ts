import { unless } from "../../errors/unless.ts";
import { withModules } from "../../gotemplate/functions.ts";
import { InputError } from "../../errors/input.ts";
import { RepositoryError } from "../../repository/place.ts";
import type { Repository } from "../../repository/repository.ts";
import type { Part, Stack } from "../types.ts";
import { repositoriesOf } from "./chart.ts";
import { noteHooks } from "./left-out.ts";
import { partsOf } from "./parts.ts";
import { DEFAULT_ENVIRONMENT } from "./state.ts";
import { Tour } from "./visit.ts";

/** `path` is a state file, a folder of them, or a folder that holds `helmfile.yaml` or `helmfile.d`. */
export function readHelmfile(
  repository: Repository,
  path: string,
  environment = DEFAULT_ENVIRONMENT,
): Promise<Stack> {
  return withModules(() => {
    const tour = new Tour(repository, environment);
    tour.start(path);
    const { visits, readings, environments } = tour;
    if (visits.length === 0 && readings.every(({ unread }) => unread.length === 0)) {
      const known = [...new Set([DEFAULT_ENVIRONMENT, ...environments])].join(", ");
      throw new InputError(
        environment === DEFAULT_ENVIRONMENT
          ? `${path || "."} holds no helmfile state`
          : `${path || "."} defines no environment ${environment}; it has ${known}`,
      );
    }
    // Helm keeps one list of repositories, so a file may use those that another has added.
    const shared = visits.flatMap(({ state }) => repositoriesOf(state));
    const ids = new Set<string>();
    const parts = visits.flatMap((visit) => {
      const own = partsOf(visit, new Map([...shared, ...repositoriesOf(visit.state)]));
      noteHooks(visit.state.reading, visit.state.content);
      return withUniqueIds(own, ids);
    });
    return {
      tool: "helmfile",
      path,
      environment,
      parts,
      unread: readings.flatMap(({ unread }) => unread),
      standIns: readings.flatMap(({ standIns }) => standIns),
    };
  });
}

/** One state file may hold a release twice only if one is skipped. Two files may each hold it. */
function withUniqueIds(parts: Part[], taken: Set<string>): Part[] {
  const chosen = new Map<string, Part>();
  for (const part of parts) {
    const twin = chosen.get(part.id);
    if (!twin || twin.inactive?.state === "skipped") chosen.set(part.id, part);
    else if (part.inactive?.state !== "skipped")
      throw new RepositoryError(part.at, `the release ${part.id} is declared twice; helmfile refuses that`);
  }
  const ids = new Map<string, string>();
  for (const id of chosen.keys()) {
    let unique = id;
    for (let count = 2; taken.has(unique); count++) unique = `${id}#${count}`;
    taken.add(unique);
    ids.set(id, unique);
  }
  const renamed = <Named extends { id: string }>(named: Named): Named => ({
    ...named,
    id: ids.get(named.id) ?? named.id,
  });
  return parts
    .filter((part) => chosen.get(part.id) === part)
    .map((part) => ({ ...renamed(part), after: part.after.map(renamed) }));
}

/** Those that the state files define, or else the default one. */
export function helmfileEnvironments(repository: Repository, path: string): Promise<string[]> {
  return withModules(() => {
    const tour = new Tour(repository, DEFAULT_ENVIRONMENT);
    // Many helmfiles cannot be rendered in the default environment. Reading the chosen one reports any fault.
    unless(RepositoryError, () => tour.start(path));
    return tour.environments.size > 0 ? [...tour.environments] : [DEFAULT_ENVIRONMENT];
  });
}
