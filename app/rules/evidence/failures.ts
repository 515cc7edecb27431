import { groupBy } from "../../collections/group-by.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import type { Refusal } from "../../kube/types.ts";
import { type Failure, type Cause, subjectOf, type Touch, type Trace } from "../../trace/trace.ts";

export type FailureOf<Kind extends Cause["kind"]> = Failure & {
  cause: Extract<Cause, { kind: Kind }>;
};

export function ofKind<Kind extends Cause["kind"]>(
  failures: readonly Failure[],
  kind: Kind,
): FailureOf<Kind>[] {
  return failures.filter((failure): failure is FailureOf<Kind> => failure.cause.kind === kind);
}

export function refusedFor(
  failures: readonly Failure[],
  ...reasons: Refusal["reason"][]
): FailureOf<"refused">[] {
  return ofKind(failures, "refused").filter(({ cause }) => reasons.includes(cause.refusal.reason));
}

export function subjectsOf(failures: readonly Failure[]): ChartObject[] {
  return [...new Set(failures.flatMap((failure) => subjectOf(failure) ?? []))];
}

/** Items that share a cause. */
interface Group<Item, Key> {
  key: Key;
  first: Item;
  all: Item[];
}

/** Groups by cause, leaving out the items that have none. */
export function byCause<Item, Key extends string>(
  items: readonly Item[],
  causeOf: (item: Item) => Key | undefined,
): Group<Item, Key>[] {
  return [...groupBy(items, causeOf)].flatMap(([key, all]) =>
    key === undefined || !all[0] ? [] : [{ key, first: all[0], all }],
  );
}

export function touchesOf(trace: Trace): Touch[] {
  return trace.steps.flatMap(({ touches }) => touches);
}

/** The chart's objects whose kinds the server does not know, as opposed to the stored release's. */
export function unknownKinds(failures: readonly Failure[]): FailureOf<"no-such-kind">[] {
  return ofKind(failures, "no-such-kind").filter(({ cause }) => !cause.stored);
}
