import { at, listAt, textAt, textsAt } from "../../json/value.ts";
import { readCrd, storageVersion } from "../crd.ts";
import type { KubeObject } from "../types.ts";

/** A CRD with the status that the server's controllers give it a moment after it is written. */
export function withStatus(
  crd: KubeObject,
  nameConflict: string | undefined,
  isEstablished: boolean,
): KubeObject {
  const stored = [...textsAt(crd, "status", "storedVersions"), storageVersion(readCrd(crd))];
  return {
    ...crd,
    status: {
      acceptedNames: isEstablished ? (at(crd, "spec", "names") ?? {}) : { kind: "", plural: "" },
      conditions: [
        {
          type: "NamesAccepted",
          status: nameConflict ? "False" : "True",
          message: nameConflict ?? "no conflicts found",
        },
        { type: "Established", status: isEstablished ? "True" : "False" },
      ],
      storedVersions: [...new Set(stored)].filter(Boolean),
    },
  };
}

/** Why a stored CRD's names are not accepted, if another has one of them. */
export function nameConflictOf(crd: KubeObject | undefined): string | undefined {
  const names = listAt(crd, "status", "conditions").find((each) => at(each, "type") === "NamesAccepted");
  return at(names, "status") === "False" ? textAt(names, "message") : undefined;
}
