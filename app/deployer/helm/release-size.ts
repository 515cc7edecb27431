import { gzippedLength } from "#gzipped-length";
import { fileText } from "../../archive/source.ts";
import type { ChartSource } from "../../archive/types.ts";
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
/** A sample packs worse than the whole does, so an estimate this far under the limit is safe. */
const SURELY_FITS = 0.8 * RELEASE_LIMIT;

/** A part of the release record, whose text is only made where it is needed. */
interface Part {
  length: number;
  text(start: number, end: number): string;
}

const asBase64 = (bytes: Uint8Array): Part => ({
  length: bytes.length,
  text: (start, end) => btoa(toBinary(bytes.subarray(start, end))),
});

const asJson = (text: string): Part => ({
  length: text.length,
  text: (start, end) => JSON.stringify(text.slice(start, end)),
});

/** The record holds the parent chart's files, but none of a subchart's, and all that was rendered. */
function chartParts(chart: Chart, source: ChartSource): Part[] {
  const files = [...chart.templates, ...chart.files, ...(chart.schema ? [chart.schema] : [])];
  const values = fileText(source, "values.yaml").replace(/^\s*#.*\n|^ +/gm, "");
  return [asJson(values), ...files.flatMap(({ name, bytes }) => [asJson(name), asBase64(bytes)])];
}

function renderedParts(documents: Document[]): Part[] {
  return documents.flatMap(({ template, text }) => [asJson(template), asJson(text)]);
}

function lengthOf(parts: Part[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}

function textBetween(parts: Part[], start: number, end: number): string {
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

/** Base64 twice over makes at most 16/9 of the bytes, even of ones that do not pack. */
function mostSize(parts: Part[]): number {
  return 2 * lengthOf(parts);
}

/** Packing megabytes takes longer than the rest of the plan, so a sample from each stretch is tried first. */
async function estimatedSize(parts: Part[], { count, length }: (typeof SAMPLINGS)[number]): Promise<number> {
  const stretch = lengthOf(parts) / count;
  if (stretch <= length) return storedSize(textBetween(parts, 0, Infinity));
  const samples = Array.from({ length: count }, (_, index) => {
    const start = Math.floor(index * stretch + ((index * GOLDEN_RATIO) % 1) * (stretch - length));
    return textBetween(parts, start, start + length);
  });
  return ((await storedSize(samples.join(""))) * stretch) / length;
}

/** The last estimate for a chart, and how many documents of each content it counted. */
const estimates = new WeakMap<ChartSource, { size: number; counts: Map<unknown, number> }>();

function uncounted(documents: Document[], counts: Map<unknown, number>): Document[] {
  const left = new Map(counts);
  return documents.filter(({ content }) => {
    const count = left.get(content) ?? 0;
    left.set(content, count - 1);
    return !content || count <= 0;
  });
}

async function sizeIfNearLimit(
  source: ChartSource,
  chart: Chart,
  { manifest, hooks }: Rendering,
): Promise<number> {
  const documents = [...manifest, ...hooks];
  const last = estimates.get(source);
  if (last && last.size + mostSize(renderedParts(uncounted(documents, last.counts))) < SURELY_FITS) return 0;
  const halves = [chartParts(chart, source), renderedParts(documents)];
  if (mostSize(halves.flat()) < SURELY_FITS) return 0;
  for (const sampling of SAMPLINGS) {
    const sizes = await Promise.all(halves.map((parts) => estimatedSize(parts, sampling)));
    const size = sizes.reduce((sum, half) => sum + half);
    if (size >= SURELY_FITS) continue;
    const counts = new Map<unknown, number>();
    for (const { content } of documents) counts.set(content, (counts.get(content) ?? 0) + 1);
    estimates.set(source, { size, counts });
    return 0;
  }
  return storedSize(textBetween(halves.flat(), 0, Infinity));
}

export async function checkReleaseSize(
  run: HelmRun,
  chart: Chart,
  rendering: Rendering,
  revision: number,
): Promise<void> {
  const bytes = await sizeIfNearLimit(run.deployment.source, chart, rendering);
  if (bytes <= RELEASE_LIMIT) return;
  const record = run.traits.wording.record(run.deployment.release, revision);
  const failure: NewFailure = {
    cause: { kind: "too-large", bytes },
    text: `${record} is invalid: data: Too long: may not be more than ${RELEASE_LIMIT} bytes`,
  };
  run.checkpoint([failure], ([text]) => `create: failed to create: ${text}`);
}
