import { ByIdentity } from "../../input/by-identity.ts";
import { sameJson } from "../../input/json.ts";
import type { Misfit } from "../decode/misfit.ts";
import type { KubeObject } from "../types.ts";
import type { Handler, Judgement, Reading } from "./handler.ts";

/** A handler that judges each new object once, since plan after plan sends mostly the same ones. */
export function remembering(handler: Handler): Handler {
  const misfits = new ByIdentity<KubeObject, Misfit[]>();
  const readings = new ByIdentity<KubeObject, Map<string | undefined, Reading>>();
  const judgements = new ByIdentity<KubeObject, Promise<Judgement>>();
  return {
    ...handler,
    misfits: (sent) => misfits.get(sent, () => handler.misfits(sent)),

    read(sent, live, method) {
      if (live) return handler.read(sent, live, method);
      const byMethod = readings.get(sent, () => new Map());
      let reading = byMethod.get(method);
      if (reading) return reading;
      reading = handler.read(sent, live, method);
      // The method seldom makes a difference, and then the object's judgement holds too.
      for (const { object } of byMethod.values())
        if (sameJson(object, reading.object)) reading = { ...reading, object };
      byMethod.set(method, reading);
      return reading;
    },

    validate: (object, live) =>
      live ? handler.validate(object, live) : judgements.get(object, () => handler.validate(object, live)),
  };
}
