import { isCrd } from "../kube/objects.ts";
import { identityOn, labelOf } from "../deployment/objects.ts";
import type { Touch, Trace } from "../trace/trace.ts";
import { counted } from "../report/counted.ts";
import { crdDifference, differenceLines } from "./evidence/crd-difference.ts";
import { byCause, refusedFor, subjectsOf, touchesOf } from "./evidence/failures.ts";
import { dotted, fieldDetails, firstField } from "./evidence/fields.ts";
import { listed, namedCrds, someOf } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import { lampCrd } from "./manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "./rule.ts";

function refused({ failures }: Evidence): NewProblem[] {
  const changes = byCause(refusedFor(failures, "crd-change"), ({ cause }) =>
    cause.refusal.message.includes("storedVersions") ? "stored-version" : "immutable",
  );
  return changes.map(({ key, first, all }) => {
    const { subject, refusal } = first.cause;
    const subjects = subjectsOf(all);
    const { names, pick } = namedCrds(subjects);
    const storedVersion = {
      message: `${names} ${pick("drops", "drop")} a version that objects may still be stored in`,
      why: "The server keeps a list of every version that was ever the storage version, and refuses a CRD that lacks one of them.",
      advice:
        "Keep the old version in the CRD, unserved if you like, until the objects are migrated and it is gone from status.storedVersions.",
      source: placeOf(subject, ["spec", "versions"]),
    };
    const immutable = {
      message: `The API server refuses the change to ${names}: ${firstField(refusal)}`,
      why: "A CRD's scope, group, kind and plural cannot change once it is established.",
      advice:
        "Undo the change, or define a new kind and migrate the objects. Deleting and recreating the CRD deletes them all.",
      source: placeOf(subject, refusal.fields[0]?.path),
    };
    const details = fieldDetails(all.map(({ cause }) => [cause.subject, cause.refusal.fields]));
    return {
      severity: "error",
      key,
      ...(key === "immutable" ? immutable : storedVersion),
      details,
      subjects,
      failures: all,
    };
  });
}

function broken(trace: Trace, changes: Touch[]): NewProblem[] {
  const { server } = trace.intended;
  // What the release writes itself is judged as it is written.
  const rewritten = new Set(
    touchesOf(trace)
      .filter(({ result, effect }) => result ?? effect === "delete")
      .map(({ subject }) => identityOn(server, subject.ref)),
  );
  const victims = changes.flatMap(({ subject, result }) =>
    (result?.broken ?? [])
      .filter(({ ref }) => !rewritten.has(identityOn(server, ref)))
      .map((victim) => ({ ...victim, subject })),
  );
  return byCause(victims, ({ pruned }) => (pruned.length > 0 ? "pruned" : "invalid")).map(({ key, all }) => {
    const subjects = [...new Set(all.map(({ subject }) => subject))];
    const { names } = namedCrds(subjects);
    const objects = counted(all.length, "stored object");
    const pruning = {
      message: `The new schema of ${names} drops ${listed(all.flatMap(({ pruned }) => pruned.map(({ path }) => dotted(path))))} from ${objects}`,
      why: "The server prunes what the schema no longer declares whenever it reads an object, and the next write makes that final.",
      advice:
        "Keep the old fields in the schema until the objects are migrated, or add a new version with a conversion.",
    };
    const invalid = {
      message: `The new schema of ${names} no longer accepts ${objects}`,
      why: "The objects stay as they are, but a later change to one can be refused until it fits the new schema.",
      advice: "Migrate the objects first, or loosen the schema.",
    };
    const details = someOf(
      all.flatMap((victim) =>
        [...victim.pruned, ...victim.invalid].map(({ message }) => `${labelOf(victim.ref)}: ${message}`),
      ),
    );
    const severity = key === "pruned" && trace.deployment.operation !== "install" ? "error" : "warning";
    return { severity, key, lossy: true, ...(key === "pruned" ? pruning : invalid), details, subjects };
  });
}

/** Changes that would harm objects of which the scenario knows none. */
function narrowed(changes: Touch[]): NewProblem[] {
  const narrowings = changes.flatMap(({ subject, before, result }) => {
    if (!before || result?.broken.length) return [];
    const { versions, fields } = crdDifference(before, subject.object);
    const lines = differenceLines({
      versions: { ...versions, added: [] },
      fields: fields.filter(({ narrows }) => narrows),
      settings: [],
    });
    return lines.length > 0 ? [{ subject, lines }] : [];
  });
  if (narrowings.length === 0) return [];
  const subjects = narrowings.map(({ subject }) => subject);
  const { names, pick } = namedCrds(subjects);
  return [
    {
      severity: "note",
      key: "narrowed",
      message: `${names} ${pick("accepts", "accept")} less than before`,
      why: "No known object is affected. One that uses a removed field or version, or breaks a new rule, would be.",
      advice: "Give Stowage the cluster's objects of these kinds (--cluster) to see whether any is affected.",
      assumes: "that the cluster holds no other objects of these kinds",
      details: someOf(
        narrowings.flatMap(({ subject, lines }) =>
          lines.map((line) => (subjects.length > 1 ? `${subject.ref.name} ${line}` : line)),
        ),
      ),
      subjects,
    },
  ];
}

export const breakingCrdChange: Rule = {
  name: "breaking-crd-change",
  aboutData: true,
  manual: {
    summary: "A change to a CRD is refused, or damages stored objects.",
    explanation:
      "The server refuses to change a CRD's scope, or to remove a version that was ever the storage version. It accepts a narrower schema, but stored objects then lose fields or become invalid. If no known object is affected, the finding is a note.",
    example: { "old/templates/crd.yaml": lampCrd(), "templates/crd.yaml": lampCrd({ scope: "Cluster" }) },
    flags: "--upgrade-from old",
  },
  find(evidence) {
    const { trace } = evidence;
    const changes = touchesOf(trace).filter(
      ({ subject, effect, result }) =>
        effect === "change" &&
        !result?.refusal &&
        isCrd(subject.object) &&
        trace.before.server.get(subject.ref),
    );
    return [...refused(evidence), ...broken(trace, changes), ...narrowed(changes)];
  },
};
