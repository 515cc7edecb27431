import { ByIdentity } from "../../collections/by-identity.ts";
import { type Crd, readCrd } from "../crd.ts";
import { decode, type Decoded } from "../decode/decode.ts";
import { OBJECT_META } from "../decode/object-meta.ts";
import { objectAt, withField } from "../edit.ts";
import { Field } from "../field.ts";
import { resourceLayout } from "../fields/layout.ts";
import { validateMetadata } from "../metadata.ts";
import { dnsSubdomain } from "../names.ts";
import { applyDefaults, type Nulls, prune } from "../resources/coerce.ts";
import { resourceDecodeErrors } from "../resources/decode-errors.ts";
import { validateReplicas } from "../resources/scale.ts";
import { validateAgainstSchema } from "../resources/validate.ts";
import type { Schema } from "../schema.ts";
import type { KubeObject } from "../types.ts";
import { type Handler, readingOf } from "./handler.ts";

const decodedMetadata = new ByIdentity<KubeObject, Decoded>();

export function decodeMetadata(object: KubeObject): Decoded {
  return decodedMetadata.get(object, () => decode(object.metadata ?? {}, OBJECT_META, Field.at("metadata")));
}

/** A stored CRD has been decoded, so its schemas can be trusted to have their types. */
export function schemaOf(crd: Crd, version: string): Schema | undefined {
  return crd.versions.find(({ name }) => name === version)?.schema as Schema | undefined;
}

/** For the resources of one version of a stored CRD. */
export function resourceHandler(definition: KubeObject, version: string, minor: number): Handler {
  const crd = readCrd(definition);
  const schema = schemaOf(crd, version);
  const strict = crd.preservesUnknownFields ? undefined : schema;
  const { hasStatusSubresource: hasStatus, scale } = crd.versions.find(({ name }) => name === version) ?? {};
  return {
    layout: resourceLayout(strict),
    invalid: "invalid-resource",
    decodeErrors: (sent) => [
      ...decodeMetadata(sent).decodeErrors,
      ...(strict ? resourceDecodeErrors(sent, strict, "apply") : []),
    ],

    read(sent, live, method) {
      const metadata = decodeMetadata(sent);
      const reading = readingOf(withField(sent, "metadata", metadata.value), metadata.decodeErrors);
      const { dropped } = reading;
      const pruned = strict
        ? prune(reading.object, strict, Field.root, { dropped, isResource: true })
        : reading.object;
      // An applied object does not pass the decoder that drops nulls.
      const nulls = (): Nulls =>
        minor < 20 ? "left" : method?.() === "apply" ? "defaulted" : "defaulted-or-dropped";
      const object = objectAt(strict ? applyDefaults(pruned, strict, nulls) : pruned);
      return { ...reading, object: hasStatus ? withField(object, "status", live?.status) : object };
    },

    async validate(object, live) {
      const earlier = [...validateMetadata(object, dnsSubdomain, minor), ...validateReplicas(object, scale)];
      const root = { value: object, schema: schema ?? {}, field: Field.root, old: live?.object };
      return { reason: "invalid-resource", ...(await validateAgainstSchema(root, minor, earlier)) };
    },
  };
}
