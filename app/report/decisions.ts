import type { Finding, Review, ReviewEntry } from "./types.ts";

/** One line of the minutes. */
export interface Minute extends Omit<ReviewEntry, "finding"> {
  finding: NonNullable<ReviewEntry["finding"]>;
}

export function isDecided({ decision, note }: ReviewEntry = {}): boolean {
  return Boolean(decision ?? note);
}

/** Every finding with what was decided on it, then the decisions whose finding is no longer there. */
export function minutesOf(findings: Finding[], review: Review): Minute[] {
  const decided = new Map(Object.entries(review));
  const present = findings.map((finding) => ({ ...decided.get(finding.id), finding }));
  return [...present, ...pastMinutes(findings, review)];
}

export function pastMinutes(findings: Finding[], review: Review): Minute[] {
  const present = new Set(findings.map(({ id }) => id));
  return Object.entries(review)
    .filter(([id, entry]) => !present.has(id) && isDecided(entry))
    .map(([id, entry], index) => ({
      ...entry,
      finding: entry.finding ?? unrecorded(id, index),
      fate: entry.fate ?? "gone",
    }));
}

/** Only the rule is taken from the id: the rest may name something private. */
function unrecorded(id: string, index: number): Minute["finding"] {
  const [rule = ""] = id.split(":");
  return {
    id: `${rule}:gone ${index + 1}`,
    rule,
    severity: "note",
    message: "An earlier finding of this rule.",
  };
}

/** What became of the finding; "" while it stands. */
export function fateLabel({ fate, finding: { when } }: Minute): string {
  if (fate === "gone") return when ? `Gone; found with ${when.join(", ")}` : "Gone";
  return fate ? "Fixed" : "";
}
