// A release Secret's payload: JSON, gzipped, and in base64 once by Helm and once more by Kubernetes.
import * as v from "valibot";
import { WEB_CODECS } from "../archive/codecs.ts";
import { InputError, LimitError } from "../errors/input.ts";
import { isObject, type JsonObject, textAt } from "../json/value.ts";
import { bytesOfBinary, toText } from "../text/encoding.ts";
import { STATUSES } from "./release.ts";
import type { ReleaseSecret } from "./secrets.ts";

/** A Secret holds 1 MiB, and the largest real releases unpack to ten times that. */
const MOST_MIB = 32;

const text = v.nullish(v.string(), "");
const map = v.nullish(v.custom<JsonObject>(isObject), {});
const listOf = <Item extends v.GenericSchema>(
  item: Item,
): v.NullishSchema<v.ArraySchema<Item, undefined>, []> => v.nullish(v.array(item), []);
const files = listOf(v.object({ name: v.string(), data: text }));

const PAYLOAD = v.object({
  info: v.object({ status: v.picklist(STATUSES), description: text }),
  chart: v.object({
    metadata: v.object({ name: v.pipe(v.string(), v.regex(/^[^/]+$/)), version: text, appVersion: text }),
    templates: files,
    files,
    values: map,
  }),
  config: map,
  manifest: text,
  hooks: listOf(
    v.object({
      path: text,
      manifest: text,
      events: listOf(v.string()),
      weight: v.nullish(v.number(), 0),
      delete_policies: listOf(v.string()),
      last_run: v.nullish(v.object({ phase: text }), {}),
    }),
  ),
  apply_method: text,
});

export type Payload = v.InferOutput<typeof PAYLOAD>;

export function secretTitle({ secret, namespace }: ReleaseSecret): string {
  return `The release Secret ${namespace}/${textAt(secret, "metadata", "name")}`;
}

/** `why` never quotes the Secret. */
export function damaged(found: ReleaseSecret, why: string): InputError {
  return new InputError(
    `${secretTitle(found)} is damaged: ${why}. Dump the cluster again, or take this Secret out of the file.`,
  );
}

/** Gives the payload, and how many bytes it took. */
export async function unpack(found: ReleaseSecret): Promise<{ payload: Payload; size: number }> {
  const step = async <Result>(fault: string, call: () => Result): Promise<Awaited<Result>> => {
    try {
      return await call();
    } catch {
      throw damaged(found, fault);
    }
  };
  const encoded = textAt(found.secret, "data", "release");
  if (!encoded) throw damaged(found, "it has no data.release");
  const packed = await step("data.release is not base64", () => bytesOfBinary(atob(atob(encoded))));
  const isGzip = packed[0] === 0x1f && packed[1] === 0x8b;
  const bytes = isGzip
    ? await step("its gzip data is cut short or spoiled", () => WEB_CODECS.gunzip(packed, MOST_MIB * 2 ** 20))
    : packed;
  if (!bytes)
    throw new LimitError(`${secretTitle(found)} unpacks to more than the limit of ${MOST_MIB} MiB.`);
  const parsed = v.safeParse(PAYLOAD, await step("it holds no JSON", () => JSON.parse(toText(bytes))));
  if (parsed.success) return { payload: parsed.output, size: bytes.length };
  throw damaged(found, `its ${v.getDotPath(parsed.issues[0]) ?? "content"} is not as Helm writes it`);
}
