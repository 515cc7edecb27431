// What the engine is told of how a function uses its arguments.
import type { GoFunction, ObservedCall } from "../../gotemplate/functions.ts";
import type { Span, Trace, TracedMap } from "../../gotemplate/trace.ts";
import { type Value, isMap, valueAt } from "../../gotemplate/value.ts";

function notePath(from: Value | undefined, span: Span | undefined, keys: unknown[], trace: Trace): void {
  if (!keys.every((key) => typeof key === "string")) return;
  const holder = valueAt(from, keys.slice(0, -1));
  const last = keys.at(-1);
  if (last === undefined || (isMap(holder) && trace.read(holder, last, holder.get(last)))) return;
  if (isMap(from) && from.origin) {
    const parent = keys.slice(0, -1).reduce((origin, key) => ({ parent: origin, key }), from.origin);
    trace.note({ kind: "read", parent, key: last, value: null, on: false });
  } else if (span) trace.note({ kind: "derived", from: span, fields: keys });
}

function observeKey({ values: [map, key], spans: [span] }: ObservedCall, trace: Trace): void {
  notePath(map as Value, span, [key], trace);
}

/** Functions through which a condition can reach a value tell the trace what they did with it. */
const OBSERVERS: Record<string, GoFunction["observe"]> = {
  get: observeKey,
  hasKey: observeKey,

  index({ values: [map, keys], spans: [span] }, trace) {
    notePath(map as Value, span, keys as Value[], trace);
  },

  dig({ values, spans }, trace) {
    const args = values[0] as Value[];
    notePath(args.at(-1), spans.at(-1), args.slice(0, -2), trace);
  },

  dict({ values, spans, result }) {
    const args = values[0] as Value[];
    if (!isMap(result)) return;
    spans.forEach((span, index) => {
      const key = args[index - 1];
      if (index % 2 === 1 && typeof key === "string" && span.end > span.start)
        ((result as TracedMap).spans ??= new Map()).set(key, span);
    });
  },

  ternary({ spans: [, , condition], place }, trace) {
    if (condition) trace.test(condition, place);
  },
};

// A template that hands its dot or `.Values` to any function but those below is run again in every render.
const PASSING_ON = new Set("include tpl list tuple default coalesce ternary required empty not".split(" "));
const TAKING_KEYS = new Set(["index", "get", "hasKey"]);

function passesOn(name: string): GoFunction["passesOn"] {
  // `dict` makes text of its keys.
  if (name === "dict") return (position) => position % 2 === 1;
  return PASSING_ON.has(name) ? () => true : undefined;
}

export function withObservation(
  name: string,
  { parameters, variadic, call, stopsAt }: GoFunction,
): GoFunction {
  const observe = Object.hasOwn(OBSERVERS, name) ? OBSERVERS[name] : undefined;
  return {
    parameters,
    variadic,
    call,
    stopsAt,
    observe,
    passesOn: passesOn(name),
    takesKeys: TAKING_KEYS.has(name),
  };
}
