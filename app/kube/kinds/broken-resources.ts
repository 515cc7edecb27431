import { at, sameJson } from "../../json/value.ts";
import type { Entry } from "../cluster/object-store.ts";
import { readCrd, storageVersion } from "../crd.ts";
import { unknownField } from "../decode/decode-error.ts";
import { versionOf } from "../objects.ts";
import type { FieldProblem, KubeObject, WriteResult } from "../types.ts";
import { resourceHandler } from "./resource-handler.ts";

type BrokenResource = WriteResult["broken"][number];

/** What a change to a CRD does to the stored objects of its kind, beyond what was wrong with them before. */
export async function resourcesBrokenBy(
  before: KubeObject,
  after: KubeObject,
  stored: Entry[],
  minor: number,
): Promise<BrokenResource[]> {
  if (stored.length === 0 || sameJson(at(before, "spec"), at(after, "spec"))) return [];
  const broken: BrokenResource[] = [];
  for (const entry of stored) {
    const [was, now] = [await assess(entry, before, minor), await assess(entry, after, minor)];
    const [pruned, invalid] = [fresh(now.pruned, was.pruned), fresh(now.invalid, was.invalid)];
    if (pruned.length + invalid.length > 0) broken.push({ ref: entry.ref, pruned, invalid });
  }
  return broken;
}

function fresh(problems: FieldProblem[], known: FieldProblem[]): FieldProblem[] {
  const seen = new Set(known.map(({ message }) => message));
  return problems.filter(({ message }) => !seen.has(message) && seen.add(message));
}

/** Without a conversion webhook, the same content has to fit the version that it was written in and the one that stores it. */
async function assess(
  { ref, object }: Entry,
  definition: KubeObject,
  minor: number,
): Promise<BrokenResource> {
  const crd = readCrd(definition);
  const written = crd.versions.find(({ name, served }) => served && name === versionOf(ref.apiVersion))?.name;
  const versions = [written, crd.conversionWebhook ? undefined : storageVersion(crd)];
  const handlers = versions.flatMap((version) =>
    version ? [resourceHandler(definition, version, minor)] : [],
  );
  const [first] = handlers;
  const problems = first
    ? (await first.validate(first.read(object, undefined).object, undefined)).problems
    : [];
  return {
    ref,
    pruned: handlers.flatMap((handler) => handler.read(object, undefined).dropped.map(unknownField)),
    invalid: problems.filter(({ message }) => !message.includes("rules were not checked")),
  };
}
