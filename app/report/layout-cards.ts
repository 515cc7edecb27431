import { groupBy } from "../input/group-by.ts";
import { counted } from "./counted.ts";
import type { Card } from "./layout-types.ts";
import { bySeverity } from "./severity.ts";
import type { Finding, Need, Report, ReportObject } from "./types.ts";

const SHORT_KINDS = new Map([
  ["CustomResourceDefinition", "CRD"],
  ["MutatingWebhookConfiguration", "Mutating webhook"],
  ["ValidatingWebhookConfiguration", "Validating webhook"],
]);

export function shortKind(kind: string): string {
  return SHORT_KINDS.get(kind) ?? kind;
}

/** Names in a release start alike; what tells them apart comes after the last dash that they share. */
function withoutSharedStart(names: string[]): string[] {
  let start = names[0] ?? "";
  while (start && !(start.endsWith("-") && names.every((name) => name.startsWith(start))))
    start = start.slice(0, -1);
  return start.length > 12 ? names.map((name) => `…${name.slice(start.length)}`) : names;
}

/** Words the cards of one report. */
export class CardWriter {
  private readonly findings: Map<string, { finding: Finding }[]>;
  private readonly definedKinds: Map<string, { kind: string; group: string }>;
  private readonly late: Set<string | undefined>;
  /** For each step, the rank of each of its waves. */
  private readonly turns = new Map<number, Map<number, number>>();
  private readonly report: Report;

  constructor(report: Report) {
    this.report = report;
    // A finding from a sweep belongs to another scenario than the one drawn.
    const present = report.findings.filter((finding) => !finding.when);
    const touches = present.flatMap((finding) => finding.objectIds.map((id) => ({ id, finding })));
    this.findings = groupBy(touches, ({ id }) => id);
    this.definedKinds = new Map(report.ledger.map((crd) => [crd.name, crd]));
    this.late = new Set(report.needs.filter((need) => need.state === "late").map((need) => need.to));
    for (const [step, objects] of groupBy(report.objects, (object) => object.step)) {
      const waves = [...new Set(objects.map((object) => object.wave))].sort((a, b) => a - b);
      this.turns.set(step, new Map(waves.map((wave, rank) => [wave, rank + 1])));
    }
  }

  /** Whether a finding names it, or Helm stops at it. */
  isMarked(object: ReportObject): boolean {
    return object.status === "refused" || this.findings.has(object.id);
  }

  isTroubled(object: ReportObject): boolean {
    const touches = this.findings.get(object.id) ?? [];
    return (
      object.status === "refused" ||
      this.late.has(object.id) ||
      touches.some(({ finding }) => finding.severity !== "note")
    );
  }

  object(object: ReportObject): Card {
    const defined = object.role === "crd" ? this.definedKinds.get(object.name) : undefined;
    return {
      ...this.about([object]),
      id: `object:${object.id}`,
      type: "object",
      title: defined?.kind ? `${defined.kind} CRD` : shortKind(object.kind),
      caption: defined?.kind ? defined.group : object.name,
    };
  }

  fold(id: string, objects: ReportObject[], open: boolean): Card {
    const kinds = [...new Set(objects.map((object) => shortKind(object.kind)))];
    const names = objects
      .slice(0, 12)
      .map((object) => this.definedKinds.get(object.name)?.kind ?? object.name);
    const count = objects.length.toLocaleString("en");
    const mixed = kinds.length > 1;
    return {
      ...this.about(objects),
      id,
      type: "fold",
      title: mixed ? counted(objects.length, "other") : `${count} × ${kinds[0]}`,
      caption: (mixed ? kinds : withoutSharedStart(names)).join(", "),
      open,
    };
  }

  outside(id: string, { api, state }: Need, users: ReportObject[]): Card {
    const missing = state !== "cluster";
    const findings = missing ? this.findingsOn(users).filter(({ severity }) => severity !== "note") : [];
    return {
      id,
      type: "outside",
      title: api.slice(api.lastIndexOf("/") + 1),
      caption: api.slice(0, Math.max(0, api.lastIndexOf("/"))),
      role: "crd",
      status: "done",
      tag: { text: missing ? "missing" : "in the cluster", alarming: missing },
      objects: users,
      findings,
    };
  }

  private about(objects: ReportObject[]): Omit<Card, "id" | "type" | "title" | "caption"> {
    const findings = this.findingsOn(objects);
    const has = (status: Card["status"]): boolean => objects.some((object) => object.status === status);
    return {
      role: objects[0]?.role ?? "other",
      status: has("refused") ? "refused" : has("done") ? "done" : "unreached",
      tag: this.tag(objects),
      turn: this.turn(objects),
      objects,
      findings,
      severity: findings[0]?.severity,
    };
  }

  private findingsOn(objects: ReportObject[]): Finding[] {
    const touches = objects.flatMap((object) => this.findings.get(object.id) ?? []);
    return [...new Set(touches.map(({ finding }) => finding))].sort(bySeverity);
  }

  private turn(objects: ReportObject[]): string | undefined {
    const [first, last] = [objects[0], objects.at(-1)];
    const turns = first && this.turns.get(first.step);
    if (!last || !turns || turns.size < 2) return undefined;
    return [...new Set([turns.get(first.wave), turns.get(last.wave)])].join("–");
  }

  /** The first word that fits any of them, with a count unless it fits all. */
  private tag(objects: ReportObject[]): Card["tag"] {
    const { operation } = this.report.scenario;
    const words: [text: string, alarming: boolean, fits: (object: ReportObject) => boolean][] = [
      ["refused", true, (object) => object.status === "refused"],
      ["not ready", true, (object) => this.late.has(object.id) && object.role === "webhook"],
      ["too late", true, (object) => this.late.has(object.id)],
      ["deleted", true, (object) => object.effect === "delete" && object.role === "crd"],
      ["deleted", false, (object) => object.effect === "delete"],
      ["kept", false, (object) => object.effect === "keep"],
      [operation === "uninstall" ? "left" : "skipped", false, (object) => object.effect === "skip"],
      ["new", false, (object) => operation === "upgrade" && object.effect === "create" && !object.hook],
      ["changed", false, (object) => object.effect === "change"],
    ];
    for (const [text, alarming, fits] of words) {
      const count = objects.filter(fits).length;
      if (count > 0) return { text: count === objects.length ? text : `${count} ${text}`, alarming };
    }
    return undefined;
  }
}
