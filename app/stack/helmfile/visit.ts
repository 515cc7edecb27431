// Finds the state files of a helmfile, in the order in which it runs them.
import type { GoMap } from "../../gotemplate/value.ts";
import { type Place, RepositoryError, topOf } from "../../repository/place.ts";
import { type Repository, entriesOf, inFolder } from "../../repository/repository.ts";
import { type Entry, entryAt, fieldsOf, itemsAt, switchOf, textOf } from "./entries.ts";
import { NO_ENVIRONMENT, readStateValues } from "./environment.ts";
import type { Visit } from "./parts.ts";
import { glob, isFile, isFolder, isRemote, pathOf } from "./paths.ts";
import { Reading } from "./reading.ts";
import { type Inclusion, type State, loadState } from "./state.ts";
import { allowsMissingFiles } from "./values-files.ts";

const MAX_STATE_FILES = 2000;
const USUAL_NAMES = ["helmfile.yaml", "helmfile.yaml.gotmpl", "helmfile.d"];

interface Call extends Inclusion {
  selectors: readonly Entry[];
  listedAt: Place[];
}

export class Tour {
  readonly visits: Visit[] = [];
  /** One for each state file, also for those that could not be read. */
  readonly readings: Reading[] = [];
  readonly environments = new Set<string>();

  constructor(
    private readonly repository: Repository,
    private readonly environment: string,
  ) {}

  /** From a state file, a folder of them, or the folder in which one would type `helmfile`. */
  start(path: string): void {
    const { repository } = this;
    const found = USUAL_NAMES.map((name) => inFolder(path, name)).filter(
      (usual) => isFile(repository, usual) || isFolder(repository, usual),
    );
    if (found.length > 1)
      throw new RepositoryError(
        topOf(found[0] ?? path),
        `helmfile refuses both ${found.join(" and ")}; remove one`,
      );
    const call = { at: topOf(path), chain: [], selectors: [], listedAt: [] };
    this.visit(found[0] ?? path, call, [], new Reading(repository, this.environment));
  }

  /** Gives the indexes of all state files that are finished once this path is. */
  private visit(path: string, call: Call, before: number[], caller: Reading): number[] {
    if (!isFolder(this.repository, path)) return this.visitFile(path, call, before, caller);
    const finished = entriesOf(this.repository, path)
      .filter((entry) => !entry.isFolder && /\.ya?ml(\.gotmpl)?$/.test(entry.name))
      .flatMap(({ name }) => this.visitFile(inFolder(path, name), call, before, caller));
    return [...new Set([...before, ...finished])];
  }

  private visitFile(path: string, call: Call, before: number[], caller: Reading): number[] {
    const reading = caller.inner();
    if (this.readings.push(reading) > MAX_STATE_FILES)
      throw new RepositoryError(
        call.at,
        `the helmfile runs more state files than the limit of ${MAX_STATE_FILES}`,
      );
    // helmfile never gets to a nested file in an environment that its parent lacks.
    const environments = call.chain.length === 0 ? this.environments : new Set<string>();
    const state = reading.attempt(`the helmfile ${path}`, "objects", () =>
      loadState(reading, path, call, environments),
    );
    if (!state) return before;
    let after = before;
    for (const nested of itemsAt(state.content, "helmfiles")) {
      const { at } = nested;
      const isMap = nested.content instanceof Map;
      const inherits = !isMap || !entryAt(nested, "selectors") || switchOf(nested, "selectorsInherited");
      const selectors = inherits ? call.selectors : itemsAt(nested, "selectors");
      const handed = isMap
        ? { given: givenValues(state, nested), inherited: inheritance(state, nested) }
        : {};
      for (const match of nestedPaths(state, isMap ? textOf(nested, "path") : textOf(nested), at))
        after = this.visit(
          match,
          { at, chain: [...call.chain, path], selectors, listedAt: [...call.listedAt, at], ...handed },
          after,
          reading,
        );
    }
    const index = this.visits.length;
    this.visits.push({
      state,
      selectors: call.selectors,
      stateFile: { path, index, after, listedAt: call.listedAt },
    });
    return [...after, index];
  }
}

function givenValues({ reading, folder }: State, nested: Entry): GoMap | undefined {
  const entries = itemsAt(nested, "values");
  return entries.length > 0 ? readStateValues(reading, folder, entries, NO_ENVIRONMENT) : undefined;
}

function inheritance({ content, environment }: State, nested: Entry): Inclusion["inherited"] {
  const keys = itemsAt(nested, "inherits").map(({ text }) => text);
  const settings = [...fieldsOf(content)].filter(([key]) => key !== "environments" && keys.includes(key));
  return {
    content: { ...content, content: new Map(settings) },
    ...(keys.includes("environments") && { environment }),
  };
}

function nestedPaths({ reading, folder, content }: State, written: string, at: Place): string[] {
  if (isRemote(written)) return reading.leaveOutRemote("helmfile", written, at);
  const pattern = pathOf(folder, written, at);
  const paths = glob(reading.repository, pattern);
  if (paths.length === 0 && !allowsMissingFiles(content)) {
    const why = "It is not in the repository. helmfile fails unless it is there when it runs.";
    reading.leaveOut(`the helmfile ${pattern}`, why, at, "objects");
  }
  return paths;
}
