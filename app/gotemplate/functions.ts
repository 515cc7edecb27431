import type { Limiter } from "./limiter.ts";
import type { Place, Span, Trace } from "./trace.ts";
import {
  type GoList,
  type GoMap,
  GoStruct,
  type Method,
  type Parameters,
  type ParameterType,
  SizedInt,
  type Value,
  isList,
  isMap,
} from "./value.ts";

/** The last parameter may be variadic, as `...string`; its arguments arrive as one array. */
type Declared = ParameterType | `...${keyof Parameters}`;

type Argument<Type> = Type extends keyof Parameters
  ? Parameters[Type]
  : Type extends `...${infer Item extends keyof Parameters}`
    ? Parameters[Item][]
    : GoStruct;

type Arguments<Types extends readonly Declared[]> = {
  -readonly [Index in keyof Types]: Argument<Types[Index]>;
};

/** What a function may use besides its arguments, which it gets after them. */
export interface Environment {
  limiter: Limiter;
  /** With "seeded", one chart always gives one result, and keys may be quick stand-ins. */
  randomness: "real" | "seeded";
  randomBytes(count: number): Uint8Array;
  /** Milliseconds since 1970. */
  now(): number;
  /** To be called before an argument, or a part of one, is changed in place. */
  willChange(collection: GoMap | GoList): void;
}

export interface GoFunction extends Method {
  /** For `and` and `or`: the engine gives the first argument with this truth, in place of a call. */
  stopsAt?: boolean;
  /** Adds to the run's trace what the call did with its arguments. */
  observe?(call: ObservedCall, trace: Trace): void;
  /** Whether it hands this argument on, and sees no more of it than `if` does. Any other it is taken to read whole. */
  passesOn?(position: number): boolean;
  /** Whether it does no more than look the other arguments up in the first, one within the other. */
  takesKeys?: boolean;
}

export interface ObservedCall {
  /** As `call` got them. */
  values: readonly unknown[];
  /** How each argument came about; the variadic ones count singly. */
  spans: readonly Span[];
  result: Value;
  place: Place;
}

export type FunctionTable = Readonly<Record<string, GoFunction>>;

/** Declares a function: `fn(["int", "...string"], (count, words, env) => …)`. It throws GoError to fail. */
export function fn<const Types extends readonly Declared[]>(
  types: Types,
  call: (...args: [...Arguments<Types>, Environment]) => Value,
): GoFunction {
  const last = types.at(-1);
  const variadic = last?.startsWith("...") ? (last.slice(3) as ParameterType) : undefined;
  const parameters = (variadic ? types.slice(0, -1) : types) as readonly ParameterType[];
  // All have the same fields, which keeps the evaluator's property look-ups quick.
  return {
    parameters,
    variadic,
    call: call as GoFunction["call"],
    stopsAt: undefined,
    observe: undefined,
    passesOn: undefined,
    takesKeys: false,
  };
}

/** Declares a method, which gets its receiver first: `method(["string"], (time: Time, layout) => …)`. */
export function method<Receiver extends Value, const Types extends readonly Declared[]>(
  types: Types,
  call: (receiver: Receiver, ...args: [...Arguments<Types>, Environment]) => Value,
): GoFunction {
  return fn(types, call as () => Value);
}

export function methodOf(receiver: Value, name: string): GoFunction | undefined {
  if (isMap(receiver) || isList(receiver)) return receiver.type?.methods?.get(name);
  return receiver instanceof GoStruct || receiver instanceof SizedInt
    ? receiver.methods?.get(name)
    : undefined;
}

/** An error that a Go function returns, or its panic. The engine adds `error calling NAME: ` and the place. */
export class GoError extends Error {
  override name = "GoError";
}

/** Stops a run that needs code which is not loaded yet. Await `loading`, then run again from the start. */
export class NotLoaded extends Error {
  override name = "NotLoaded";

  constructor(readonly loading: Promise<void>) {
    super("A module is still loading.");
  }
}

/** Heavy code, loaded when first used: `const re2 = onDemand(() => import("re2js"))`, then `re2().RE2JS`. */
export function onDemand<Module>(load: () => Promise<Module>): () => Module {
  let module: Module | undefined;
  return () => {
    if (module !== undefined) return module;
    throw new NotLoaded(
      load().then((loaded) => {
        module = loaded;
      }),
    );
  };
}

/** Runs `work`, and again after each module that it turns out to need. */
export async function withModules<Result>(work: () => Result): Promise<Result> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.loading;
    }
  }
}
