// The syntax tree. `at` is the place that Go's errors name: for a statement an offset into the template's text,
// and within a pipeline an offset from where that starts, so that actions which read alike can share one.
import { quote } from "./strconv.ts";
import type { Value } from "./value.ts";

export type Statement = Text | Action | Branch | TemplateCall | { kind: "break" | "continue"; at: number };

export interface Text {
  kind: "text";
  at: number;
  text: string;
}

export interface Action {
  kind: "action";
  at: number;
  pipeline: Pipeline;
}

export interface Branch {
  kind: "if" | "with" | "range";
  at: number;
  pipeline: Pipeline;
  body: readonly Statement[];
  otherwise: readonly Statement[] | undefined;
}

export interface TemplateCall {
  kind: "template";
  at: number;
  name: string;
  pipeline: Pipeline | undefined;
  pipelineAt: number;
}

export interface Pipeline {
  kind: "pipeline";
  at: number;
  variables: readonly string[];
  /** `=` and not `:=`. */
  assigns: boolean;
  commands: readonly Command[];
}

export interface Command {
  kind: "command";
  at: number;
  head: Operand;
  args: readonly Operand[];
}

export type Operand = Constant | Identifier | Selection | Pipeline;

export interface Constant {
  kind: "constant";
  at: number;
  text: string;
  /** What it is where no parameter asks for a type; undefined for an integer that overflows int. */
  value: Value | undefined;
  /** A number fits any parameter that can hold it exactly. */
  asInteger?: bigint;
  asFloat?: number;
}

export interface Identifier {
  kind: "function";
  at: number;
  name: string;
}

/** Zero or more fields of the dot, a variable or a term: `.`, `.a.b`, `$x.a`, `(f).a`. */
export interface Selection {
  kind: "selection";
  at: number;
  /** "." or a variable's name, or a term. */
  from: string | Identifier | Pipeline;
  fields: readonly string[];
}

export type Located = Operand | Command | TemplateCall;

/** As Go's errors quote it. */
export function describe(node: Located): string {
  switch (node.kind) {
    case "constant":
      return node.text;
    case "function":
      return node.name;
    case "selection": {
      const from = typeof node.from === "string" ? node.from : describeOperand(node.from);
      return node.fields.length === 0 ? from : [from === "." ? "" : from, ...node.fields].join(".");
    }
    case "command":
      return [node.head, ...node.args].map(describeOperand).join(" ");
    case "pipeline": {
      const declared = node.variables.length
        ? `${node.variables.join(", ")} ${node.assigns ? "=" : ":="} `
        : "";
      return declared + node.commands.map(describe).join(" | ");
    }
    case "template":
      return `{{template ${quote(node.name)}${node.pipeline ? ` ${describe(node.pipeline)}` : ""}}}`;
  }
}

function describeOperand(operand: Operand): string {
  return operand.kind === "pipeline" ? `(${describe(operand)})` : describe(operand);
}

/** Go blames a bad value on the last node that it looked at while working the value out. */
export function lastVisited(node: Operand | Command): Located {
  if (node.kind === "pipeline") return lastVisited(node.commands.at(-1) ?? node);
  if (node.kind === "command") return lastVisited(node.args.at(-1) ?? node.head);
  return node.kind === "selection" && typeof node.from !== "string" ? lastVisited(node.from) : node;
}
