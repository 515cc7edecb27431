import { at } from "../../json/value.ts";
import { isBetaCrd, readCrd } from "../crd.ts";
import { validateContents } from "../crds/contents.ts";
import { decodeCrd } from "../crds/decode-crd.ts";
import { validateCrdChange, validateDecodedCrd } from "../crds/validate.ts";
import { objectAt, withField } from "../edit.ts";
import { resourceLayout } from "../fields/layout.ts";
import type { KubeObject } from "../types.ts";
import { type Handler, readingOf } from "./handler.ts";

export function crdHandler(minor: number): Handler {
  return {
    layout: resourceLayout(undefined),
    invalid: "invalid-crd",
    decodeErrors: (sent) => decodeCrd(sent, minor).decodeErrors,

    read(sent, live) {
      const { value, decodeErrors } = decodeCrd(sent, minor);
      return readingOf(withField(value, "status", live?.status), decodeErrors);
    },

    async validate(crd, live) {
      const own = validateDecodedCrd(crd, live?.object, minor);
      const problems = own.length > 0 ? own : await validateContents(crd, minor);
      const asChange = live ? validateCrdChange(crd, live.object, minor) : [];
      const reason = problems.length === 0 ? "crd-change" : "invalid-crd";
      return { reason, problems: [...problems, ...asChange], unchecked: [] };
    },
  };
}

/**
 * A stored CRD as the other API version sees it, near enough for a write over it: the writer replaces
 * the versions and their schemas, but v1 inherits v1beta1's default of preserving unknown fields.
 */
export function crdAsVersionOf(live: KubeObject, sent: KubeObject): KubeObject {
  if (isBetaCrd(live) === isBetaCrd(sent)) return live;
  const { group, names, scope } = objectAt(live, "spec");
  const preserveUnknownFields = readCrd(live).preservesUnknownFields;
  const spec = { ...objectAt(sent, "spec"), group, names, scope, preserveUnknownFields };
  return { ...live, apiVersion: at(sent, "apiVersion"), spec };
}
