import { ByIdentity } from "../../collections/by-identity.ts";
import { listAt, textAt } from "../../json/value.ts";
import { isBetaCrd } from "../crd.ts";
import { crdShape } from "../decode/crd-shape.ts";
import { decode, type Decoded } from "../decode/decode.ts";
import { objectAt, withField } from "../edit.ts";
import { Field } from "../field.ts";
import type { KubeObject } from "../types.ts";

const decodedSpecs = new ByIdentity<KubeObject, Decoded>();

/** A CRD as the server reads it, with its defaults. */
export function decodeCrd(object: KubeObject, minor: number): Decoded {
  const shape = crdShape(isBetaCrd(object) ? "v1beta1" : "v1", minor);
  const decodeSpec = (): Decoded => {
    const { value, decodeErrors } = decode(withField({}, "spec", object.spec), shape, Field.root);
    return { value: withDefaults(objectAt(value, "spec"), isBetaCrd(object)), decodeErrors };
  };
  // Helm copies an object to label it, but the spec, which is nearly all of it, keeps its identity.
  const spec = decodedSpecs.get(objectAt(object, "spec"), decodeSpec, shape);
  const rest = decode({ ...object, spec: {} }, shape, Field.root);
  const aroundSpec = rest.decodeErrors.filter(({ field }) => field.path[0] !== "spec");
  return {
    value: { ...rest.value, spec: spec.value },
    decodeErrors: [...aroundSpec, ...spec.decodeErrors],
  };
}

function withDefaults(spec: KubeObject, beta: boolean): KubeObject {
  const kind = textAt(spec, "names", "kind");
  const derived = kind ? { singular: kind.toLowerCase(), listKind: `${kind}List` } : {};
  const common = {
    ...spec,
    names: { ...derived, ...objectAt(spec, "names") },
    conversion: spec.conversion ?? { strategy: "None" },
  };
  if (!beta) return common;
  const only = textAt(spec, "version");
  const versions = spec.versions ?? (only ? [{ name: only, served: true, storage: true }] : []);
  const version = only || textAt(listAt(versions)[0], "name");
  return { scope: "Namespaced", preserveUnknownFields: true, ...common, version, versions };
}
