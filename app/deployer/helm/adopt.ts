import { namespaceOn, type ChartObject } from "../../deployment/objects.ts";
import { ownershipErrors } from "../../release/ownership.ts";
import type { NewFailure } from "../run.ts";
import { HelmRun } from "./run.ts";
import { describeLive } from "./wording.ts";

interface Adoption {
  /** Those that exist already. */
  existing: ChartObject[];
  failures: NewFailure[];
}

/** Looks for objects that exist, and that the release may not take over. */
export function adopt(run: HelmRun, objects: readonly ChartObject[]): Adoption {
  const { server, deployment } = run;
  const adoption: Adoption = { existing: [], failures: [] };
  for (const subject of objects) {
    const described = describeLive(subject.ref, namespaceOn(server, subject.ref));
    const refusal = server.checkRead(subject.ref);
    if (refusal) {
      const text = `could not get information about the resource ${described}: ${refusal.message}`;
      adoption.failures.push({ cause: { kind: "refused", subject, refusal }, text });
    }
    const live = server.get(subject.ref);
    if (!live) continue;
    adoption.existing.push(subject);
    const errors = deployment.flags.takeOwnership ? [] : ownershipErrors(live, deployment);
    if (errors.length === 0) continue;
    const text = `${described} exists and cannot be imported into the current release: invalid ownership metadata; ${errors.join("; ")}`;
    adoption.failures.push({ cause: { kind: "not-owned", subject, live }, text });
  }
  return adoption;
}
