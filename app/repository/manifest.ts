import type { KubeObject } from "../kube/types.ts";
import type { Place } from "./place.ts";

/** An object as its tool would send it, after every patch and variable. */
export interface Manifest {
  object: KubeObject;
  /** Where it is first written, or the generator that makes it. */
  at: Place;
  /** The patches that changed it, in order. The last one that sets a field is where to change that field. */
  patchedAt: Place[];
}
