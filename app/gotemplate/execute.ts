import { NONE, shorten } from "./arrays.ts";
import { sortedKeys } from "./bytes.ts";
import { evaluate, variableOf } from "./evaluate.ts";
import { formatValue } from "./fmt.ts";
import { ExecError, type Frame, type Result, type Run } from "./frame.ts";
import { checkStringLength } from "./limiter.ts";
import { type Action, type Branch, type Statement, type TemplateCall, lastVisited } from "./nodes.ts";
import { keptCalls, recall, record } from "./reuse/memory.ts";
import { quote } from "./strconv.ts";
import type { Template } from "./template-set.ts";
import type { Output, Test } from "./trace.ts";
import { type GoMap, GoStruct, SizedInt, type Value, integerOf, isList, isMap, isTrue } from "./value.ts";

type Jump = "break" | "continue" | undefined;

/** Runs a template, as the run's first or from within another. Throws ExecError. */
export function execute(template: Template, dot: Result, run: Run): Output {
  const { trace, frame: caller } = run;
  const { log, guard } = trace;
  const kept = keptCalls(template, dot, run);
  let output = kept && recall(kept, template, run);
  if (!output) {
    const keep = kept && record(kept, template, dot as GoMap, run);
    output = { source: template.source, text: "", pieces: [], log: [] };
    const variables = [{ name: "$", value: dot, span: undefined }];
    run.frame = { run, template, caller, variables, output, element: undefined, base: 0, at: 0 };
    trace.moveTo(output.log, undefined);
    walk(template.body, dot, run.frame);
    trace.moveTo(log, guard);
    run.frame = caller;
    keep?.(output);
  }
  trace.note({ kind: "call", output, guard });
  return output;
}

export function findTemplate(name: string, run: Run): Template | undefined {
  const template = run.templates.get(name);
  if (template) run.recording?.noteTemplate(template);
  return template;
}

/** Statements that are being run, and what to go back to after them. */
interface Block {
  statements: readonly Statement[];
  next: number;
  dot: Result;
  outer: Block | undefined;
  guard: Test | undefined;
  scope: number;
}

function enter(statements: readonly Statement[], dot: Result, outer: Block | undefined, frame: Frame): Block {
  frame.run.limiter.step(statements.length + 1);
  return { statements, next: 0, dot, outer, guard: frame.run.trace.guard, scope: frame.variables.length };
}

function leave(block: Block, frame: Frame): Block | undefined {
  checkStringLength(frame.output.text.length);
  frame.run.trace.guard = block.guard;
  shorten(frame.variables, block.scope);
  return block.outer;
}

/** `if` and `with` do not recurse, which leaves JavaScript's stack room for the 1,000 includes that Helm allows. */
function walk(statements: readonly Statement[], dot: Result, frame: Frame): Jump {
  const top = enter(statements, dot, undefined, frame);
  let jump: Jump;
  for (let block: Block | undefined = top; block && !jump;) {
    if (block.next === block.statements.length) {
      block = leave(block, frame);
      continue;
    }
    const statement = block.statements[block.next++] as Statement;
    frame.base = statement.at;
    switch (statement.kind) {
      case "text":
        frame.run.trace.write(frame.output, statement.text, statement.at);
        break;
      case "action":
        print(statement, frame.run.trace.log.length, evaluate(statement.pipeline, block.dot, frame), frame);
        break;
      case "if":
      case "with":
        block = choose(statement, block, frame);
        break;
      case "range":
        jump = loop(statement, block.dot, frame);
        break;
      case "template":
        callTemplate(statement, block.dot, frame);
        break;
      default:
        jump = statement.kind;
    }
  }
  if (jump) leave(top, frame);
  return jump;
}

function print({ pipeline, at }: Action, start: number, value: Result, { run, output }: Frame): void {
  if (pipeline.variables.length > 0) return;
  run.recording?.noteUse(value);
  run.trace.write(output, printed(value), at, run.trace.since(start));
}

function printed(value: Result): string {
  if (typeof value === "string") return value;
  if (value === undefined) return "<no value>";
  if (!(value instanceof GoStruct) || value.text) return formatValue(value);
  // Unlike fmt, an action follows a pointer, and finds a String method that only the pointer has.
  return formatValue(value.methods?.get("String")?.call(value) ?? value).replace(/^&/, "");
}

function choose(branch: Branch, outer: Block, frame: Frame): Block {
  const { trace } = frame.run;
  const scope = frame.variables.length;
  const start = trace.log.length;
  const value = evaluate(branch.pipeline, outer.dot, frame);
  const block = isTrue(value)
    ? enter(branch.body, branch.kind === "with" ? value : outer.dot, outer, frame)
    : enter(branch.otherwise ?? NONE, outer.dot, outer, frame);
  block.scope = scope;
  trace.guard = trace.test(trace.since(start), { source: frame.template.source, at: branch.at });
  return block;
}

/** What a `range` goes over. A map's entries are fixed before the first turn. */
interface Turns {
  count: number;
  keys?: string[];
  item(index: number): Value;
}

function turnsOf(value: Result, { pipeline }: Branch, frame: Frame): Turns {
  if (value === undefined) return { count: 0, item: () => null };
  if (isList(value)) return { count: value.length, item: (index) => value[index] ?? null };
  if (value instanceof Uint8Array)
    return { count: value.length, item: (index) => new SizedInt(BigInt(value[index] ?? 0), "uint8") };
  if (isMap(value)) {
    const keys = sortedKeys(value);
    const items = keys.map((key) => value.get(key));
    frame.run.limiter.items(keys.length);
    return { count: keys.length, keys, item: (index) => items[index] ?? null };
  }
  const count = integerOf(value);
  const fail = (problem: string): ExecError => new ExecError(frame, lastVisited(pipeline), problem);
  if (count === undefined) throw fail(`range can't iterate over ${formatValue(value)}`);
  if (pipeline.variables.length > 1) throw fail(`can't use ${count} to iterate over more than one variable`);
  return {
    count: Number(count),
    item: (index) => (value instanceof SizedInt ? new SizedInt(BigInt(index), value.kind) : BigInt(index)),
  };
}

function loop(branch: Branch, dot: Result, frame: Frame): Jump {
  const { pipeline } = branch;
  const { variables, element: outerElement } = frame;
  const scope = variables.length;
  const value = evaluate(pipeline, dot, frame);
  frame.run.recording?.noteUse(value);
  const { count, keys, item } = turnsOf(value, branch, frame);
  const boxes = isMap(value) ? value.type?.zero === undefined : isList(value) && !value.type;
  const declared = pipeline.assigns
    ? pipeline.variables.map((name) => variableOf(name, pipeline, frame))
    : variables.slice(scope);
  const itemVariable = declared.at(-1);
  const keyVariable = pipeline.variables.length > 1 ? declared.at(-2) : undefined;
  for (let index = 0; index < count; index++) {
    const element = item(index);
    if (boxes) frame.element = element;
    if (keyVariable) Object.assign(keyVariable, { value: keys?.[index] ?? BigInt(index), span: undefined });
    if (itemVariable && pipeline.variables.length > 0)
      Object.assign(itemVariable, { value: element, span: undefined });
    if (walk(branch.body, element, frame) === "break") break;
  }
  frame.element = outerElement;
  const jump = count <= 0 && branch.otherwise ? walk(branch.otherwise, dot, frame) : undefined;
  shorten(variables, scope);
  // A `break` in the `else` ends this range, and a `continue` there goes on with the enclosing one.
  return jump === "continue" ? jump : undefined;
}

function callTemplate(statement: TemplateCall, dot: Result, frame: Frame): void {
  const { run } = frame;
  const template = findTemplate(statement.name, run);
  frame.base = 0;
  if (!template) throw new ExecError(frame, statement, `template ${quote(statement.name)} not defined`);
  const start = run.trace.log.length;
  frame.base = statement.pipelineAt;
  const data = statement.pipeline && evaluate(statement.pipeline, dot, frame);
  frame.at = statement.at - frame.base;
  run.trace.write(frame.output, execute(template, data, run).text, statement.at, run.trace.since(start));
}
