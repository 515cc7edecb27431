import { gzippedLength } from "#gzipped-length";
import { fileText } from "../../archive/source.ts";
import type { ChartSource } from "../../archive/types.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { toBinary } from "../../gotemplate/bytes.ts";
import type { Chart } from "../../helm/chart/types.ts";
import type { Document, Rendering } from "../../helm/types.ts";
import { toBytes } from "../../text/encoding.ts";
import type { NewFailure } from "../run.ts";
import { HelmRun } from "./run.ts";

/** The most that a Secret holds. */
const RELEASE_LIMIT = 2 ** 20;
/** Short samples are quicker, and pack worse. */
const SAMPLINGS = [
  { count: 16, length: 4096 },
  { count: 32, length: 16_384 },
];
/** Its multiples never fall in step with documents of one size. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
/** A sample packs worse than the whole does, so the whole is never this much larger than an estimate. */
const SAMPLING_MARGIN = 1.25;

/** A part of the release record, whose text is only made where it is needed. */
interface Part {
  /** The same for a part that has not changed since another plan. */
  identity: unknown;
  length: number;
  text(start: number, end: number): string;
}

const asBase64 = (bytes: Uint8Array): Part => ({
  identity: bytes,
  length: bytes.length,
  text: (start, end) => btoa(toBinary(bytes.subarray(start, end))),
});

const asJson = (text: string, identity: unknown = text): Part => ({
  identity,
  length: text.length,
  text: (start, end) => JSON.stringify(text.slice(start, end)),
});

const partsByChart = new ByIdentity<Chart, Part[]>();

/** The record holds the parent chart's files, but none of a subchart's, and all that was rendered. */
function chartParts(chart: Chart, source: ChartSource): Part[] {
  const files = [...chart.templates, ...chart.files, ...(chart.schema ? [chart.schema] : [])];
  const values = fileText(source, "values.yaml").replace(/^\s*#.*\n|^ +/gm, "");
  return [
    asJson(values, source.files.get("values.yaml")),
    ...files.flatMap(({ name, bytes }) => [asJson(name), asBase64(bytes)]),
  ];
}

function renderedParts(documents: Document[]): Part[] {
  return documents.flatMap(({ template, text, content }) => [asJson(template), asJson(text, content)]);
}

function lengthOf(parts: Part[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}

function textBetween(parts: Part[], start = 0, end = Infinity): string {
  let offset = 0;
  let text = "";
  for (const part of parts) {
    if (offset < end && offset + part.length > start)
      text += part.text(Math.max(0, start - offset), end - offset);
    offset += part.length;
  }
  return text;
}

/** Gzipped, then in base64. */
async function storedSize(text: string): Promise<number> {
  return Math.ceil((await gzippedLength(toBytes(text))) / 3) * 4;
}

/** A character that does not pack takes a little over two bytes, and base64 adds a third. */
function mostSize(parts: Part[]): number {
  return 3 * lengthOf(parts);
}

/** Packing megabytes takes longer than the rest of the plan, so a sample from each stretch is tried first. */
async function estimatedSize(parts: Part[], { count, length }: (typeof SAMPLINGS)[number]): Promise<number> {
  const stretch = lengthOf(parts) / count;
  if (stretch <= length) return storedSize(textBetween(parts));
  const samples = Array.from({ length: count }, (_, index) => {
    const start = Math.floor(index * stretch + ((index * GOLDEN_RATIO) % 1) * (stretch - length));
    return textBetween(parts, start, start + length);
  });
  return ((await storedSize(samples.join(""))) * stretch) / length;
}

/** Exact where it is past the limit, and otherwise the most that it can be. */
async function measure(halves: Part[][]): Promise<number> {
  for (const sampling of SAMPLINGS) {
    const sizes = await Promise.all(halves.map((parts) => estimatedSize(parts, sampling)));
    const most = sizes.reduce((sum, half) => sum + half) * SAMPLING_MARGIN;
    if (most <= RELEASE_LIMIT) return most;
  }
  return storedSize(textBetween(halves.flat()));
}

function partsNotIn(parts: Part[], others: Part[]): Part[] {
  const left = new Map<unknown, number>();
  for (const { identity } of others) left.set(identity, (left.get(identity) ?? 0) + 1);
  return parts.filter(({ identity }) => {
    const count = left.get(identity) ?? 0;
    left.set(identity, count - 1);
    return count <= 0;
  });
}

/** The last measure of a chart, by its Chart.yaml, which its edited copies share. */
const measures = new WeakMap<object, { parts: Part[]; size: number }>();

/** As `measure`. The other Helm, a flipped switch and a fix change little, which seldom brings a release across the limit. */
async function sizeOf(source: ChartSource, chart: Chart, { manifest, hooks }: Rendering): Promise<number> {
  const halves = [
    partsByChart.get(chart, () => chartParts(chart, source)),
    renderedParts([...manifest, ...hooks]),
  ];
  const parts = halves.flat();
  if (mostSize(parts) <= RELEASE_LIMIT) return mostSize(parts);
  const key = source.files.get("Chart.yaml") ?? source;
  const last = measures.get(key);
  if (last) {
    const added = partsNotIn(parts, last.parts);
    if (last.size + mostSize(added) <= RELEASE_LIMIT) return last.size + mostSize(added);
    const removed = partsNotIn(last.parts, parts);
    if (last.size - mostSize(removed) > RELEASE_LIMIT)
      return last.size + (await storedSize(textBetween(added))) - (await storedSize(textBetween(removed)));
  }
  const size = await measure(halves);
  measures.set(key, { parts, size });
  return size;
}

export async function checkReleaseSize(
  run: HelmRun,
  chart: Chart,
  rendering: Rendering,
  revision: number,
): Promise<void> {
  const bytes = await sizeOf(run.deployment.source, chart, rendering);
  if (bytes <= RELEASE_LIMIT) return;
  const record = run.traits.wording.record(run.deployment.release, revision);
  const failure: NewFailure = {
    cause: { kind: "too-large", bytes },
    text: `${record} is invalid: data: Too long: may not be more than ${RELEASE_LIMIT} bytes`,
  };
  run.checkpoint([failure], ([text]) => `create: failed to create: ${text}`);
}
