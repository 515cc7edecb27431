// What the engine is told of how a function uses its arguments.
import { type Run, placeOf } from "../../gotemplate/frame.ts";
import type { GoFunction, ObservedCall } from "../../gotemplate/functions.ts";
import type { Span } from "../../gotemplate/trace.ts";
import { type Value, isMap, valueAt } from "../../gotemplate/value.ts";

function notePath(from: Value | undefined, span: Span | undefined, keys: unknown[], { trace }: Run): void {
  if (!keys.every((key) => typeof key === "string")) return;
  const holder = valueAt(from, keys.slice(0, -1));
  const last = keys.at(-1);
  if (last === undefined || (isMap(holder) && trace.read(holder, last, holder.get(last)))) return;
  if (isMap(from) && from.origin) {
    const parent = keys.slice(0, -1).reduce((origin, key) => ({ parent: origin, key }), from.origin);
    trace.note({ kind: "read", parent, key: last, value: null, on: false });
  } else if (span) trace.note({ kind: "derived", from: span, fields: keys });
}

function observeKey({ values: [map, key], spans: [span] }: ObservedCall, run: Run): void {
  notePath(map as Value, span, [key], run);
}

/** Functions through which a condition can reach a value tell the trace what they did with it. */
const OBSERVERS: Record<string, GoFunction["observe"]> = {
  get: observeKey,
  hasKey: observeKey,

  index({ values: [map, keys], spans: [span] }, run) {
    notePath(map as Value, span, keys as Value[], run);
  },

  dig({ values, spans }, run) {
    const args = values[0] as Value[];
    notePath(args.at(-1), spans.at(-1), args.slice(0, -2), run);
  },

  dict({ values, spans, result }) {
    const args = values[0] as Value[];
    if (!isMap(result)) return;
    spans.forEach((span, index) => {
      const key = args[index - 1];
      if (index % 2 === 1 && typeof key === "string" && span.end > span.start)
        (result.spans ??= new Map()).set(key, span);
    });
  },

  ternary({ spans: [, , condition] }, { trace, frame }) {
    if (condition && frame) trace.test(condition, placeOf(frame));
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
