import { ByIdentity } from "../../collections/by-identity.ts";
import type { DecodeError } from "../decode/decode-error.ts";
import type { KubeObject } from "../types.ts";
import type { Handler, Judgement, Method, Reading } from "./handler.ts";

/** A handler that judges each new object once, since plan after plan sends mostly the same ones. */
export function remembering(handler: Handler): Handler {
  const decodeErrors = new ByIdentity<KubeObject, DecodeError[]>();
  const readings = new ByIdentity<KubeObject, Map<Method | "any", Reading>>();
  const judgements = new WeakMap<KubeObject, Judgement>();
  return {
    ...handler,
    decodeErrors: (sent) => decodeErrors.get(sent, () => handler.decodeErrors(sent)),

    read(sent, live, method) {
      if (live || !method) return handler.read(sent, live, method);
      const known = readings.get(sent, () => new Map());
      let reading = known.get("any") ?? known.get(method());
      if (reading) return reading;
      let holdsFor: Method | "any" = "any";
      reading = handler.read(sent, live, () => (holdsFor = method()));
      known.set(holdsFor, reading);
      return reading;
    },

    async validate(object, live) {
      if (live) return handler.validate(object, live);
      const judgement = judgements.get(object) ?? (await handler.validate(object, live));
      judgements.set(object, judgement);
      return judgement;
    },
  };
}
