import { unless } from "../../errors/unless.ts";
import { at, isObject, listAt, sameJson, textAt, type Json } from "../../json/value.ts";
import { objectAt } from "../edit.ts";
import { parseQuantity } from "../quantity.ts";
import type { FieldProblem, KubeObject, Refusal } from "../types.ts";
import { itemStep, type Layout, setStep } from "./layout.ts";
import { leavesOf, mergeApplied, type Owners } from "./merge.ts";

/** One entry of `managedFields`. A name that both applies and updates is two managers. */
export interface Manager {
  name: string;
  operation: "Apply" | "Update";
  apiVersion: string;
  subresource?: string;
  /** Worked out when first asked for, which for most objects is never. */
  paths: () => ReadonlySet<string>;
}

export interface Managed {
  object: KubeObject;
  managers: Manager[];
}

/** The name that stands for whichever managers a dump does not show. */
export const HIDDEN = "";

function once(work: () => Iterable<string>): () => ReadonlySet<string> {
  let paths: Set<string> | undefined;
  return () => (paths ??= new Set(work()));
}

const UNOWNED =
  /^\.(apiVersion|kind|metadata\.(name|namespace|creationTimestamp|uid|resourceVersion|generation))$|^\.status\b/;

function ownableLeaves(object: KubeObject, layout: Layout): Map<string, Json> {
  return new Map([...leavesOf(object, layout)].filter(([path]) => !UNOWNED.test(path)));
}

function without(manager: Manager, taken: () => ReadonlySet<string>): Manager {
  return { ...manager, paths: once(() => [...manager.paths()].filter((path) => !taken().has(path))) };
}

/** Whether a value is another as a server may store it: with defaults added, and quantities respelt. */
function isFilledIn(value: Json | undefined, original: Json | undefined): boolean {
  if (Array.isArray(value) && Array.isArray(original))
    return (
      value.length === original.length && value.every((item, index) => isFilledIn(item, original[index]))
    );
  if (parseQuantity(original) !== undefined) return parseQuantity(value) === parseQuantity(original);
  if (!isObject(value) || !isObject(original)) return sameJson(value, original);
  return Object.entries(original).every(([key, part]) => part === null || isFilledIn(value[key], part));
}

function changedPaths(
  old: KubeObject | undefined,
  object: KubeObject,
  layout: Layout,
  isSame = sameJson,
): string[] {
  const before = ownableLeaves(old ?? {}, layout);
  return [...ownableLeaves(object, layout)]
    .filter(([path, value]) => !isSame(value, before.get(path)))
    .map(([path]) => path);
}

/** For a dump that lists none: the known writers keep what is as they left it, and anyone may have set the rest. */
export function presumedManagers(known: Managed | undefined, dumped: KubeObject, layout: Layout): Manager[] {
  const paths = once(() => changedPaths(known?.object, dumped, layout, isFilledIn));
  return [...(known?.managers ?? []), { name: HIDDEN, operation: "Update", apiVersion: "", paths }];
}

/** As a client rewrites `managedFields` when it goes over to server-side apply. */
export function withUpdatesApplied({ object, managers }: Managed, name: string): Managed {
  const own = managers.filter((each) => each.name === name && !each.subresource);
  if (!own[0]) return { object, managers };
  const paths = once(() => own.flatMap((each) => [...each.paths()]));
  const applier: Manager = { ...own[0], operation: "Apply", paths };
  return { object, managers: [...managers.filter((each) => !own.includes(each)), applier] };
}

/** The managers after a create or patch: the writer takes every field that it changed. */
export function managersAfterUpdate(
  live: Managed | undefined,
  object: KubeObject,
  name: string,
  layout: Layout,
): Manager[] {
  const changed = once(() => changedPaths(live?.object, object, layout));
  const own = live?.managers.find((each) => each.name === name && each.operation === "Update");
  const others = live?.managers.filter((each) => each !== own) ?? [];
  const paths = once(() => [...(own?.paths() ?? []), ...changed()]);
  const updater: Manager = { name, operation: "Update", apiVersion: textAt(object, "apiVersion"), paths };
  return [...others.map((each) => without(each, changed)), updater];
}

export interface Applied extends Managed {
  /** Why the server refuses, unless conflicts are forced; `object` and `managers` are as if they were. */
  conflict?: Refusal;
  /** Changed fields whose managers are hidden. */
  overwritten?: FieldProblem[];
  /** The apiVersion of this manager's previous apply. */
  lastAppliedAs?: string;
}

/** Server-side apply. What is sent is compared, as sent, with the live object and its defaults. */
export function applyOver(
  live: Managed | undefined,
  sent: KubeObject,
  name: string,
  layout: Layout,
): Applied {
  const paths = once(() => ownableLeaves(sent, layout).keys());
  const applier: Manager = { name, operation: "Apply", apiVersion: textAt(sent, "apiVersion"), paths };
  if (!live) return { object: sent, managers: [applier] };

  const own = live.managers.find((each) => each.name === name && each.operation === "Apply");
  const others = live.managers.filter((each) => each !== own);
  const changed = once(() => {
    const before = ownableLeaves(live.object, layout);
    const differs = ([path, value]: [string, Json]): boolean =>
      before.has(path) && !sameJson(value, before.get(path));
    return [...ownableLeaves(sent, layout)].filter(differs).map(([path]) => path);
  });
  const owners: Owners = {
    byApplier: (path) => own?.paths().has(path) ?? false,
    byOthers: (path) => others.some((each) => each.name !== HIDDEN && each.paths().has(path)),
  };
  const contested = others
    .map((manager) => ({
      manager,
      fields: [...changed()].filter((path) => manager.paths().has(path)).sort(),
    }))
    .filter(({ fields }) => fields.length > 0);
  const clashes = contested.filter(({ manager }) => manager.name !== HIDDEN);
  const overwritten = contested
    .flatMap(({ manager, fields }) => (manager.name === HIDDEN ? fields : []))
    .map((path) => ({ path: stepsTo(path, sent), message: path }));
  return {
    ...(overwritten.length > 0 && { overwritten }),
    object: objectAt(mergeApplied(live.object, sent, layout, owners)),
    lastAppliedAs: own?.apiVersion,
    managers: [...others.map((each) => without(each, changed)), applier],
    ...(clashes.length > 0 && { conflict: conflictRefusal(clashes, sent) }),
  };
}

function conflictRefusal(clashes: { manager: Manager; fields: string[] }[], sent: KubeObject): Refusal {
  const who = ({ name, operation, apiVersion, subresource }: Manager): string =>
    JSON.stringify(name) +
    (subresource ? ` with subresource "${subresource}"` : "") +
    (operation === "Update" ? ` using ${apiVersion}` : "");
  const fields = clashes.flatMap(({ manager, fields: paths }) =>
    paths.map((path) => ({ path: stepsTo(path, sent), message: `conflict with ${who(manager)}: ${path}` })),
  );
  const listed = clashes
    .map(({ manager, fields: paths }) => [`conflicts with ${who(manager)}:`, ...paths].join("\n- "))
    .sort();
  const message =
    fields.length === 1
      ? `Apply failed with 1 conflict: ${fields[0]?.message}`
      : `Apply failed with ${fields.length} conflicts: ${listed.join("\n")}`;
  return {
    reason: "field-conflict",
    message,
    fields,
    managers: [...new Set(clashes.map(({ manager }) => manager.name))],
  };
}

/** The keys along a field path, as far as its first list. Keys may hold dots, so the object has to say where each ends. */
function stepsTo(path: string, value: Json | undefined): string[] {
  const leadsOn = (key: string): boolean =>
    path.startsWith(`.${key}`) && /^($|[.[])/.test(path.slice(key.length + 1));
  const key = Object.keys(objectAt(value)).filter(leadsOn).sort().at(-1);
  return key === undefined ? [] : [key, ...stepsTo(path.slice(key.length + 1), at(value, key))];
}

/** The managers that a dump made with `--show-managed-fields` lists. */
export function readManagedFields(object: KubeObject): Manager[] {
  return listAt(object, "metadata", "managedFields")
    .filter((entry) => at(entry, "subresource") !== "status")
    .map((entry) => ({
      name: textAt(entry, "manager"),
      operation: at(entry, "operation") === "Apply" ? "Apply" : "Update",
      apiVersion: textAt(entry, "apiVersion"),
      subresource: textAt(entry, "subresource"),
      paths: once(() => pathsIn(at(entry, "fieldsV1"), "")),
    }));
}

function pathsIn(fields: Json | undefined, path: string): string[] {
  const inner = Object.entries(objectAt(fields)).flatMap(([key, child]) => {
    const step = stepOfKey(key);
    return step ? pathsIn(child, path + step) : [];
  });
  return [path, ...inner];
}

function stepOfKey(key: string): string | undefined {
  if (key.startsWith("f:")) return `.${key.slice(2)}`;
  // "." stands for the value itself.
  const value = unless(SyntaxError, (): Json => JSON.parse(key.slice(2)));
  if (value === undefined) return undefined;
  return key.startsWith("k:") && isObject(value) ? itemStep(value, Object.keys(value)) : setStep(value);
}
