import { groupOf } from "../../kube/objects.ts";
import { projectKinds } from "../../kube/project-kinds.ts";
import { knownProject } from "../../cluster/known-projects.ts";
import { apiOf } from "../../deployment/objects.ts";
import type { Trace } from "../../trace/trace.ts";
import type { NewProblem } from "../rule.ts";
import { byCause, subjectsOf, type FailureOf } from "./failures.ts";
import { named } from "./phrases.ts";
import { placeOf } from "./places.ts";
import { nearestName } from "./spelling.ts";

/** Kinds that a known project does not have, so that installing it would not help. */
export async function wrongKinds(failures: FailureOf<"no-such-kind">[], trace: Trace): Promise<NewProblem[]> {
  const found: NewProblem[] = [];
  for (const { key, first, all } of byCause(failures, ({ cause }) => apiOf(cause.subject.ref))) {
    const { subject } = first.cause;
    const { apiVersion, kind } = subject.ref;
    const group = groupOf(apiVersion);
    const kinds = projectKinds(group);
    if (!kinds || kinds.includes(kind)) continue;
    const near = await nearestName(kind, kinds);
    // It may be newer than the list, and then the project is what is missing.
    if (!near && !trace.before.server.apiVersions().includes(apiVersion)) continue;
    const project = knownProject(group)?.name ?? group;
    const subjects = subjectsOf(all);
    const { names, pick } = named(subjects);
    found.push({
      severity: "error",
      key,
      message: `${names} ${pick("is", "are")} of a kind that ${project} is not known to have${near ? `; it has ${near}` : ""}`,
      why: "A kind must be spelt exactly as the cluster serves it. Assuming a known project's group and version covers only the kinds that the project has.",
      advice: `Correct the kind${near ? ` to ${near}` : ""}. If your cluster does serve it, say so with --api-versions ${key}.`,
      assumes: `that ${project} has not added this kind lately`,
      subjects,
      source: placeOf(subject, ["kind"]),
      failures: all,
    });
  }
  return found;
}
