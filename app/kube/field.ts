import { canonicalJson, type Json } from "../json/value.ts";
import { clipped } from "../text/phrases.ts";
import type { FieldProblem, ObjectRef, Refusal } from "./types.ts";

type Step = string | number;

/**
 * A place in an object, and the server's ways to complain of it. Its path and name are put together
 * only for a complaint, since a large CRD has tens of thousands of places and nothing wrong with any.
 */
export class Field {
  static readonly root = new Field(undefined, "", "");

  private constructor(
    private readonly parent: Field | undefined,
    private readonly step: Step,
    /** How the step is written: as `.step`, as `[step]`, or not at all but under the name given. */
    private readonly style: "." | "[]" | { name: string } | "",
  ) {}

  static at(...steps: Step[]): Field {
    return Field.root.child(...steps);
  }

  child(...steps: Step[]): Field {
    return steps.reduce<Field>((parent, step) => parent.next(step), this);
  }

  next(step: Step): Field {
    return new Field(this, step, typeof step === "number" ? "[]" : ".");
  }

  /** An entry of a map. */
  key(key: string): Field {
    return new Field(this, key, "[]");
  }

  /** The same place, under the name that the server's internal type has for it. */
  renamed(name: string): Field {
    return new Field(this.parent, this.step, { name });
  }

  get path(): Step[] {
    return this.parent ? [...this.parent.path, this.step] : [];
  }

  get name(): string {
    if (typeof this.style === "object") return this.style.name;
    const before = this.parent?.name ?? "";
    if (this.style === "[]") return `${before}[${this.step}]`;
    return before ? `${before}.${this.step}` : `${this.step}`;
  }

  problem(words: string, detail = ""): FieldProblem {
    return { path: this.path, message: `${this.name || "<nil>"}: ${words}${detail && `: ${detail}`}` };
  }

  required(detail = ""): FieldProblem {
    return this.problem("Required value", detail);
  }

  forbidden(detail: string): FieldProblem {
    return this.problem("Forbidden", detail);
  }

  invalid(value: Json | undefined, detail: string): FieldProblem {
    return this.problem(`Invalid value: ${show(value)}`, detail);
  }

  duplicate(value: Json | undefined): FieldProblem {
    return this.problem(`Duplicate value: ${show(value)}`);
  }

  unsupported(value: Json | undefined, supported: readonly Json[]): FieldProblem {
    const quoted = supported.map((each) => JSON.stringify(typeof each === "string" ? each : show(each)));
    return this.problem(`Unsupported value: ${show(value)}`, `supported values: ${quoted.join(", ")}`);
  }

  tooLong(limit: number, minor: number): FieldProblem {
    const bytes = `${limit} ${limit === 1 ? "byte" : "bytes"}`;
    return this.problem(
      "Too long",
      minor >= 32 ? `may not be more than ${bytes}` : `must have at most ${bytes}`,
    );
  }

  tooMany(count: number, limit: number): FieldProblem {
    return this.problem(`Too many: ${count}`, `must have at most ${limit} ${limit === 1 ? "item" : "items"}`);
  }
}

const LONGEST_SHOWN = 400;

function show(value: Json | undefined): string {
  return clipped(canonicalJson(value), LONGEST_SHOWN);
}

/** Several errors as Kubernetes joins them: each once, and in brackets. */
export function aggregate(problems: FieldProblem[]): string {
  const messages = [...new Set(problems.map(({ message }) => message))];
  return messages.length === 1 ? messages.join("") : `[${messages.join(", ")}]`;
}

export function invalidObject(reason: Refusal["reason"], ref: ObjectRef, fields: FieldProblem[]): Refusal {
  const [group, version] = ref.apiVersion.split("/");
  const kind = version ? `${ref.kind}.${group}` : ref.kind;
  return { reason, message: `${kind} ${JSON.stringify(ref.name)} is invalid: ${aggregate(fields)}`, fields };
}
