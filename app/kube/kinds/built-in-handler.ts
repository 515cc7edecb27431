import { ByIdentity } from "../../collections/by-identity.ts";
import { builtInShape } from "../decode/built-in-shape.ts";
import { decode, type Decoded } from "../decode/decode.ts";
import { withField } from "../edit.ts";
import { Field } from "../field.ts";
import { resourceLayout, shapeLayout } from "../fields/layout.ts";
import { withDefaults } from "../groups/defaulting.ts";
import { STRATEGIES } from "../groups/groups.ts";
import { Part } from "../groups/part.ts";
import { validateGeneration, validateMetadata } from "../metadata.ts";
import { dnsSubdomain, pathSegment } from "../names.ts";
import { apiVersionOf } from "../objects.ts";
import type { FieldProblem, KubeObject, ServedKind } from "../types.ts";
import { type Handler, readingOf } from "./handler.ts";
import { decodeMetadata } from "./resource-handler.ts";

/** For a built-in kind or, without one, for a kind that is served with no schema. It checks only what is sure. */
export function builtInHandler(builtIn: ServedKind | undefined, minor: number, isNewer: boolean): Handler {
  const invalid = builtIn ? "invalid-built-in" : "invalid-resource";
  const shape = builtIn && builtInShape(apiVersionOf(builtIn), builtIn.kind, minor);
  const strategy = builtIn && STRATEGIES.get(builtIn.kind);
  const nameRule = strategy ? (strategy.nameRule?.(minor) ?? dnsSubdomain) : pathSegment;

  const decodings = new ByIdentity<KubeObject, Decoded>();
  const decodeObject = (sent: KubeObject): Decoded =>
    decodings.get(sent, () =>
      shape ? decode(sent, shape, Field.root) : { ...decodeMetadata(sent), value: sent },
    );
  /** A server newer than the tables may have fields that they lack, and rules about them. */
  const isBeyondTables = (sent: KubeObject): boolean =>
    isNewer && !!shape && decodeObject(sent).decodeErrors.some(({ fault }) => fault === "unknown");
  const decodeErrors = (sent: KubeObject): Decoded["decodeErrors"] =>
    decodeObject(sent).decodeErrors.filter(({ fault }) => fault !== "unknown" || !isBeyondTables(sent));

  const problemsOf = (
    object: KubeObject,
    old: KubeObject | undefined,
    step: "validate" | "validateUpdate",
  ): FieldProblem[] => {
    if (isBeyondTables(object) || (old && isBeyondTables(old))) return [];
    const part = new Part(object, shape, Field.root, minor, []);
    if (old) strategy?.[step]?.(part, part.withValue(old));
    else if (step === "validate") strategy?.validate?.(part, undefined);
    return part.problems;
  };

  return {
    layout: shape ? shapeLayout(shape) : resourceLayout(undefined),
    invalid,
    decodeErrors,

    read(sent, live) {
      const isTyped = shape && !isBeyondTables(sent);
      const decoded = withField(
        isTyped ? decodeObject(sent).value : sent,
        "metadata",
        decodeMetadata(sent).value,
      );
      const defaulted = isTyped ? withDefaults(decoded, shape, minor) : decoded;
      return readingOf(strategy?.prepare?.(defaulted, live, minor) ?? defaulted, decodeErrors(sent));
    },

    async validate(object, live) {
      const old = live?.object;
      const found = problemsOf(object, old, "validate");
      // The server lets an update keep what an earlier version of it let in.
      const tolerated = old && found.length > 0 ? problemsOf(old, old, "validate") : [];
      const inItself = [
        ...validateMetadata(object, old ? pathSegment : nameRule, minor),
        ...(builtIn && !old ? validateGeneration(object) : []),
        ...found.filter(({ message }) => !tolerated.some((each) => each.message === message)),
      ];
      const asChange = problemsOf(object, old, "validateUpdate");
      const reason = inItself.length === 0 && asChange.length > 0 ? "immutable-field" : invalid;
      return { reason, problems: [...inItself, ...asChange], unchecked: [] };
    },
  };
}
