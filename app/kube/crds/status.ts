import { at, textsAt } from "../../json/value.ts";
import { readCrd, storageVersion } from "../crd.ts";
import type { KubeObject } from "../types.ts";

/** A CRD with the status that the server's controllers give it a moment after it is written. */
export function withStatus(crd: KubeObject, nameConflict: string | undefined): KubeObject {
  const status = nameConflict ? "False" : "True";
  const stored = [...textsAt(crd, "status", "storedVersions"), storageVersion(readCrd(crd))];
  return {
    ...crd,
    status: {
      acceptedNames: nameConflict ? { kind: "", plural: "" } : (at(crd, "spec", "names") ?? {}),
      conditions: [
        { type: "NamesAccepted", status, message: nameConflict ?? "no conflicts found" },
        { type: "Established", status },
      ],
      storedVersions: [...new Set(stored)].filter(Boolean),
    },
  };
}
