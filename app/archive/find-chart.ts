import { InputError } from "../errors/input.ts";
import { folderOf } from "./paths.ts";

const CHOICES_SHOWN = 8;

/** The upload holds more than one chart. Open it again with one of `choices` as the pick. */
export class SeveralCharts extends InputError {
  override name = "SeveralCharts";

  constructor(
    upload: string,
    readonly choices: string[],
  ) {
    const more = choices.length > CHOICES_SHOWN ? ", …" : "";
    super(`${upload} holds ${choices.length} charts: ${choices.slice(0, CHOICES_SHOWN).join(", ")}${more}`);
  }
}

/**
 * Where the chart is among `paths`: its folder ("" or ending in "/"), or else the path of its own archive,
 * as in a CI artifact. `pick` is a choice's path, or the end of it.
 */
export function findChart(upload: string, paths: string[], pick?: string): string {
  const folders = outermostCharts(paths);
  const places = (folders.length ? folders : paths.filter(isChartArchive)).sort();
  const [only] = places;
  if (only === undefined || places.some((place) => isOrphan(place, paths))) throw noChart(upload, paths);
  if (places.length === 1) return only;
  const choices = places.map((place) => place.replace(/\/$/, ""));
  const wanted = pick?.replace(/\/$/, "");
  const picked = places.filter((_, index) =>
    wanted && choices.includes(wanted)
      ? choices[index] === wanted
      : wanted && choices[index]?.endsWith(`/${wanted}`),
  );
  if (picked.length !== 1 || picked[0] === undefined) throw new SeveralCharts(upload, choices);
  return picked[0];
}

function outermostCharts(paths: string[]): string[] {
  const folders = paths.filter((path) => /(?:^|\/)Chart\.yaml$/.test(path)).map(folderOf);
  const outermost: string[] = [];
  // Sorted, a folder comes directly before all that it holds.
  for (const folder of folders.sort()) {
    const previous = outermost.at(-1);
    if (previous === undefined || !folder.startsWith(previous)) outermost.push(folder);
  }
  return outermost;
}

function isChartArchive(path: string): boolean {
  return /(?:^|\/)[^./][^/]*\.(?:tgz|tar\.gz)$/i.test(path);
}

/** Whether it is the subchart of a chart that has lost its Chart.yaml, and not one of a repository's charts/. */
function isOrphan(place: string, paths: string[]): boolean {
  const parent = /^(|[^/]+\/)charts\/[^/]+\/?$/.exec(place)?.[1];
  return (
    parent !== undefined &&
    paths.includes(`${parent}values.yaml`) &&
    paths.some((path) => path.startsWith(`${parent}templates/`))
  );
}

function noChart(upload: string, paths: string[]): InputError {
  const misnamed = paths.find((path) => /^(?:[^/]+\/)?chart\.ya?ml(?:\.txt)?$/i.test(path));
  const hint = misnamed
    ? `; Helm needs ${misnamed} to have exactly that name`
    : ", so it is not a Helm chart";
  return new InputError(`${upload} has no Chart.yaml${hint}`);
}
