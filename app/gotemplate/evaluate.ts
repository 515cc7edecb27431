// Works out the value of a pipeline. The functions here are few and flat, because each `include` nests them.
import { WRONG_TYPE, fitConstant, fitValue, wrongConstantMessage, wrongValueMessage } from "./arguments.ts";
import { NONE } from "./arrays.ts";
import { ExecError, type Frame, type Result, type Variable, placeOf } from "./frame.ts";
import { GoError, type GoFunction, methodOf } from "./functions.ts";
import {
  type Command,
  type Identifier,
  type Located,
  type Operand,
  type Pipeline,
  type Selection,
  describe,
  lastVisited,
} from "./nodes.ts";
import { quote } from "./strconv.ts";
import type { Span } from "./trace.ts";
import {
  type GoMap,
  GoStruct,
  type Value,
  isExported,
  isList,
  isMap,
  isTrue,
  typeName,
  type ParameterType,
} from "./value.ts";

/** What the stage before in a pipeline gave, and where in the log its making starts. */
interface Piped {
  value: Result;
  start: number;
}

/** A call's arguments: those written, then the piped one. */
interface CallInputs {
  args: readonly Operand[];
  piped: Piped | undefined;
  /** Their values, once a method has been called with them. */
  taken: readonly unknown[];
}

const NO_INPUTS: CallInputs = { args: [], piped: undefined, taken: NONE };

export function evaluate(pipeline: Pipeline, dot: Result, frame: Frame): Result {
  const { commands } = pipeline;
  const start = frame.run.trace.log.length;
  let value: Result;
  for (let stage = 0; stage < commands.length; stage++) {
    const command = commands[stage] as Command;
    const { head, args } = command;
    const piped = stage > 0 ? { value, start } : undefined;
    const inputs = piped || args.length > 0 ? { args, piped, taken: NONE } : NO_INPUTS;
    if (head.kind === "function")
      value = call(functionOf(head, frame), head.name, command, inputs, dot, frame);
    else if (head.kind === "selection") value = select(head, inputs, dot, frame);
    else value = evaluateTerm(command, inputs, dot, frame);
    value ??= undefined;
  }
  if (pipeline.variables.length > 0) bind(pipeline, value, frame.run.trace.since(start), frame);
  return value;
}

function bind(pipeline: Pipeline, value: Result, span: Span, frame: Frame): void {
  for (const name of pipeline.variables) {
    if (!pipeline.assigns) frame.variables.push({ name, value, span });
    else Object.assign(variableOf(name, pipeline, frame), { value, span });
  }
}

export function variableOf(name: string, user: Operand, frame: Frame): Variable {
  const { variables } = frame;
  for (let index = variables.length - 1; index >= 0; index--) {
    const variable = variables[index];
    if (variable?.name === name) return variable;
  }
  throw new ExecError(frame, lastVisited(user), `undefined variable: ${name}`);
}

function functionOf(node: Identifier, frame: Frame): GoFunction {
  const found = frame.run.functions.get(node.name);
  if (!found) throw new ExecError(frame, node, `${quote(node.name)} is not a defined function`);
  frame.run.recording?.noteFunction(node.name, found);
  return found;
}

function refuseInputs(node: Operand, inputs: CallInputs, frame: Frame, blamed: Located = node): void {
  if (inputs !== NO_INPUTS)
    throw new ExecError(frame, blamed, `can't give argument to non-function ${describe(node)}`);
}

/** A command that starts with a constant or a parenthesis. */
function evaluateTerm({ head }: Command, inputs: CallInputs, dot: Result, frame: Frame): Result {
  refuseInputs(head, inputs, frame);
  if (head.kind === "constant" && head.value === null)
    throw new ExecError(frame, head, "nil is not a command");
  return argument(head, "reflected", dot, frame) as Result;
}

function select(node: Selection, inputs: CallInputs, dot: Result, frame: Frame): Result {
  const { from, fields } = node;
  const { trace } = frame.run;
  let value = dot;
  let span: Span | undefined;
  if (typeof from !== "string") {
    const start = trace.log.length;
    value = argument(from, "reflected", dot, frame) as Result;
    span = trace.since(start);
  } else if (from !== ".") ({ value, span } = variableOf(from, node, frame));
  const last = fields.length - 1;
  if (last < 0) {
    refuseInputs(node, inputs, frame);
    if (span) trace.note(span);
    return value;
  }
  let boxed = value === frame.element;
  let root: GoMap | undefined;
  let rootAt = 0;
  for (let index = 0; index <= last && value !== undefined; index++) {
    const name = fields[index] as string;
    const given = index === last ? inputs : NO_INPUTS;
    const map = isMap(value) ? value : undefined;
    if (!root && map?.rootName) {
      root = map;
      rootAt = index;
    }
    const type = map?.type;
    if (map && !type?.methods?.has(name)) {
      if (given !== NO_INPUTS) throw new ExecError(frame, node, `${name} is not a method but has arguments`);
      const found = map.get(name);
      if (found === undefined && frame.run.refusesMissingKeys)
        throw new ExecError(frame, node, `map has no entry for key "${name}"`);
      if (index === last && trace.read(map, name, found)) span = undefined;
      boxed = type?.zero === undefined;
      value = found ?? type?.zero ?? null;
    } else {
      value = member(value, name, boxed, node, given, dot, frame);
      boxed = false;
    }
  }
  if (root) frame.run.recording?.noteSelection(node, root, rootAt, inputs.taken, value);
  if (span && span.end > span.start) trace.note({ kind: "derived", from: span, fields });
  return value;
}

/** A method's result or a struct's field. Go names a receiver that is `boxed` by its interface type. */
function member(
  receiver: Value,
  name: string,
  boxed: boolean,
  node: Selection,
  inputs: CallInputs,
  dot: Result,
  frame: Frame,
): Result {
  const method = methodOf(receiver, name);
  if (method) return call(method, name, node, inputs, dot, frame, receiver);
  const fail = (problem: string): ExecError => new ExecError(frame, lastVisited(node), problem);
  if (receiver === null) throw fail(`nil pointer evaluating interface {}.${name}`);
  const type = boxed ? "interface {}" : typeName(receiver);
  const field = receiver instanceof GoStruct ? receiver.field(name) : undefined;
  if (field === undefined) throw fail(`can't evaluate field ${name} in type ${type}`);
  if (!isExported(name)) throw fail(`${name} is an unexported field of struct type ${type}`);
  if (inputs !== NO_INPUTS) throw fail(`${name} has arguments but cannot be invoked as function`);
  return field;
}

function argument(node: Operand, type: ParameterType, dot: Result, frame: Frame): unknown {
  if (node.kind === "constant") {
    const fitted = fitConstant(node, type);
    if (fitted === WRONG_TYPE) throw new ExecError(frame, node, wrongConstantMessage(node, type));
    return fitted;
  }
  let value: Result;
  if (node.kind === "selection") value = select(node, NO_INPUTS, dot, frame);
  else if (node.kind === "pipeline") value = evaluate(node, dot, frame);
  else value = call(functionOf(node, frame), node.name, node, NO_INPUTS, dot, frame);
  return fitted(value, type, node, frame);
}

function fitted(value: Result, type: ParameterType, node: Operand | Command, frame: Frame): unknown {
  const result = fitValue(value, type);
  if (result === WRONG_TYPE) throw new ExecError(frame, lastVisited(node), wrongValueMessage(value, type));
  if (typeof value === "string") frame.run.limiter.scan(value.length);
  else if (isList(value) && type !== "reflected") frame.run.limiter.scan(value.length);
  return result;
}

function checkCount(
  callee: GoFunction,
  name: string,
  node: Operand | Command,
  inputs: CallInputs,
  frame: Frame,
): void {
  const wanted = callee.parameters.length;
  const count = inputs.args.length + (inputs.piped ? 1 : 0);
  if (callee.variadic ? count >= wanted : count === wanted) return;
  const want = callee.variadic ? `at least ${wanted} got ${inputs.args.length}` : `${wanted} got ${count}`;
  throw new ExecError(
    frame,
    node.kind === "command" ? node.head : node,
    `wrong number of args for ${name}: want ${want}`,
  );
}

/** `and` and `or` evaluate no further than the argument that decides. */
function shortCircuit(stopsAt: boolean, { args, piped }: CallInputs, dot: Result, frame: Frame): Result {
  let value: Result;
  for (let index = 0; index < args.length; index++) {
    value = argument(args[index] as Operand, "reflected", dot, frame) as Result;
    if (isTrue(value) === stopsAt) return value;
  }
  return piped ? piped.value : value;
}

/** The arguments as the function takes them, with the variadic ones as one array. */
function gather(
  callee: GoFunction,
  node: Operand | Command,
  { args, piped }: CallInputs,
  dot: Result,
  frame: Frame,
  spans: Span[] | undefined,
): unknown[] {
  const { parameters, variadic = "any" } = callee;
  const { trace } = frame.run;
  const pipedSpan = spans && piped && trace.since(piped.start);
  const values: unknown[] = [];
  const rest: unknown[] = callee.variadic ? [] : values;
  for (let index = 0; index < args.length; index++) {
    const start = trace.log.length;
    const type = parameters[index];
    (type ? values : rest).push(argument(args[index] as Operand, type ?? variadic, dot, frame));
    spans?.push(trace.since(start));
  }
  if (piped) {
    const type = parameters[args.length];
    (type ? values : rest).push(fitted(piped.value, type ?? variadic, node, frame));
    if (pipedSpan) spans.push(pipedSpan);
  }
  if (callee.variadic) values.push(rest);
  return values;
}

function call(
  callee: GoFunction,
  name: string,
  node: Operand | Command,
  inputs: CallInputs,
  dot: Result,
  frame: Frame,
  receiver?: Value,
): Result {
  checkCount(callee, name, node, inputs, frame);
  if (callee.stopsAt !== undefined) return shortCircuit(callee.stopsAt, inputs, dot, frame);
  const { run } = frame;
  const spans = callee.observe && [];
  const values = gather(callee, node, inputs, dot, frame, spans);
  if (receiver !== undefined) {
    if (inputs !== NO_INPUTS) inputs.taken = values.slice();
    values.unshift(receiver);
  }
  frame.at = node.at;
  let result: Value;
  try {
    result = callee.call(...values, run);
  } catch (error) {
    throw error instanceof GoError
      ? new ExecError(frame, node, `error calling ${name}: ${error.message}`, error)
      : error;
  }
  run.recording?.noteCall(callee, values, result);
  if (spans) callee.observe?.({ values, spans, result, place: placeOf(frame) }, run.trace);
  if (typeof result === "string") run.limiter.text(result.length);
  else if (isList(result)) run.limiter.items(result.length);
  return result;
}
