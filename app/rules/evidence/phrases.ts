import type { ChartObject } from "../../deployment/objects.ts";
import { isCrd } from "../../kube/objects.ts";

/** `a`, `a and b`, or `a, b and 3 more`. */
export function listed(items: readonly string[], most = 2): string {
  const distinct = [...new Set(items)];
  const shown =
    distinct.length > most ? [...distinct.slice(0, most), `${distinct.length - most} more`] : distinct;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}` : shown.join();
}

/** Objects as the subject of a sentence, with the words that must agree with them. */
interface Named {
  names: string;
  /** The word for one, or the word for several. */
  pick(one: string, several: string): string;
}

function agreeing(names: string, count: number): Named {
  return { names, pick: (one, several) => (count === 1 ? one : several) };
}

export function named(subjects: readonly ChartObject[]): Named {
  if (subjects.every(({ object }) => isCrd(object))) return namedCrds(subjects);
  const labels = new Set(subjects.map(({ label }) => label));
  // A message also serves as the headline, which two long names would fill.
  const showsBoth = labels.size === 2 && [...labels].join("").length <= 60;
  return agreeing(listed([...labels], showsBoth ? 2 : 1), labels.size);
}

/** `CRD a`, or `3 CRDs`. */
export function namedCrds(crds: readonly (ChartObject | string)[]): Named {
  const names = new Set(crds.map((crd) => (typeof crd === "string" ? crd : crd.ref.name)));
  return agreeing(names.size === 1 ? `CRD ${[...names].join()}` : `${names.size} CRDs`, names.size);
}

/** `Widget/main needs`. */
export function needing(subjects: readonly ChartObject[]): string {
  const { names, pick } = named(subjects);
  return `${names} ${pick("needs", "need")}`;
}

/** Details stay short enough to read, and to fit a link. */
export function someOf(lines: readonly string[], most = 12): string[] {
  const distinct = [...new Set(lines)];
  return distinct.length > most
    ? [...distinct.slice(0, most), `… and ${distinct.length - most} more`]
    : distinct;
}
