import type { ChartObject } from "../../deployment/objects.ts";
import { at, isObject, listAt } from "../../json/value.ts";
import { builtInLife } from "../../kube/built-in.ts";
import { readCrd } from "../../kube/crd.ts";
import { groupOf, versionOf } from "../../kube/objects.ts";
import type { KubeObject } from "../../kube/types.ts";
import type { Command, VersionChange } from "../../sequence/command.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Fixer } from "../fixer.ts";
import { builtInEdits } from "../migrations/built-in.ts";
import { named, causesOf, resourcesOf } from "../subjects.ts";
import { flips, setFlags } from "../switches.ts";
import { set } from "../text/edit.ts";

export const migrateBuiltIn: Fixer = {
  id: "migrate-api",
  *propose(problem) {
    const moves = resourcesOf(problem).flatMap((subject) => {
      const apiVersion = builtInLife(subject.ref.apiVersion, subject.ref.kind)?.replacement;
      return apiVersion ? { subject, apiVersion } : [];
    });
    if (moves.length === 0) return;
    const targets = [...new Set(moves.map(({ apiVersion }) => apiVersion))];
    yield {
      title: `Move ${named(moves.map(({ subject }) => subject))} to ${targets.length > 2 ? "served versions" : targets.join(" and ")}`,
      cost: "The chart no longer installs on a cluster that lacks the newer version. Some defaults differ between the versions, so read the diff.",
      edit: (editor) =>
        editor.editObjects(
          moves.map(({ subject, apiVersion }) => [subject, builtInEdits(subject.object, apiVersion)]),
        ),
    };
  },
};

/** For a kind such as PodSecurityPolicy, which went without a successor. */
export const switchRemovedKindOff: Fixer = {
  id: "switch-removed-kind-off",
  *propose(problem, { trace }) {
    const gone = resourcesOf(problem).filter(
      ({ ref }) => !builtInLife(ref.apiVersion, ref.kind)?.replacement,
    );
    for (const assignments of flips(gone, trace)) {
      yield {
        title: `Leave ${named(gone)} out with ${setFlags(assignments)}`,
        cost: `Kubernetes no longer has ${gone[0]?.ref.kind}, so whatever it enforced must come from elsewhere.`,
        set: assignments,
        // The roles that grant its use go with it.
        omits: [...gone, ...trace.objects.filter(({ ref }) => /Role(Binding)?$/.test(ref.kind))],
      };
    }
  },
};

/** The storage version comes first, as writing it needs no conversion. */
export const useServedVersion: Fixer = {
  id: "use-served-version",
  *propose(problem, { trace }) {
    const rendered = new Set(trace.objects);
    const resources = resourcesOf(problem).filter((subject) => rendered.has(subject));
    for (const choice of [0, 1]) {
      const moves = resources.flatMap((subject) => {
        const version = otherVersions(subject, trace)[choice];
        return version ? { subject, version } : [];
      });
      if (moves.length === 0) return;
      yield {
        title: `Write ${named(resources)} as ${[...new Set(moves.map(({ version }) => version))].join(" and ")}`,
        cost: "The fields are checked against that version's schema, but only its documentation can say that they mean the same.",
        edit: (editor) =>
          editor.editObjects(
            moves.map(({ subject, version }) => [
              subject,
              [set(["apiVersion"], `${groupOf(subject.ref.apiVersion)}/${version}`)],
            ]),
          ),
      };
    }
  },
};

function otherVersions({ ref }: ChartObject, { intended }: Trace): string[] {
  const crd = intended.server.crdFor(groupOf(ref.apiVersion), ref.kind);
  const served = crd
    ? readCrd(crd).versions.filter(({ name, served }) => served && name !== versionOf(ref.apiVersion))
    : [];
  return served.toSorted((a, b) => Number(b.storage) - Number(a.storage)).map(({ name }) => name);
}

export const serveVersionAgain: Fixer = {
  id: "serve-version",
  *propose(problem, { trace }) {
    const unknown = causesOf(problem, "no-such-kind");
    const wanted = new Map<KubeObject, Set<string>>();
    for (const { ref } of unknown.map(({ subject }) => subject)) {
      const crd = trace.before.server.crdFor(groupOf(ref.apiVersion), ref.kind);
      if (crd) wanted.set(crd, (wanted.get(crd) ?? new Set<string>()).add(versionOf(ref.apiVersion)));
    }
    if (wanted.size === 0) return;
    const names = [...new Set([...wanted.values()].flatMap((versions) => [...versions]))].join(" and ");
    const patches = [...wanted].map(([crd, versions]) => ({
      crd: readCrd(crd).name,
      changes: serving(crd, [...versions]),
    }));
    const before = patches.map((patch): Command => ({ run: "change-versions", ...patch }));
    if (!unknown.every(({ stored }) => stored)) {
      const cost =
        "It edits a CRD that this chart does not own. Its owner's next update undoes that, and its controller may no longer understand the version.";
      yield { title: `Serve ${names} again`, cost, before, lastResort: true };
      return;
    }
    const rewritten = new Set(
      trace.objects.flatMap(({ delivery, ref }) => (delivery === "crds" ? [] : ref.name)),
    );
    yield {
      title: `Serve ${names} during the ${trace.deployment.operation}, so that Helm can read its last release`,
      cost: "It edits the CRD twice. Afterwards Helm cannot roll back to a revision that names the old version.",
      before,
      after: patches
        .filter(({ crd }) => !rewritten.has(crd))
        .map(({ crd, changes }) => ({
          run: "change-versions",
          crd,
          changes: changes.toReversed().map(undone),
        })),
    };
  },
};

/** A version that is no longer even listed comes back with the storage version's schema. */
function serving(crd: KubeObject, names: string[]): VersionChange[] {
  const versions = listAt(crd, "spec", "versions");
  const model = versions.find((version) => at(version, "storage") === true);
  let end = versions.length;
  return names.map((name) => {
    const index = versions.findIndex((version) => at(version, "name") === name);
    if (index >= 0) return { op: "flag", index, name, flag: "served", on: true };
    return {
      op: "add",
      index: end++,
      name,
      entry: { ...(isObject(model) && model), name, served: true, storage: false },
    };
  });
}

function undone(change: VersionChange): VersionChange {
  return change.op === "flag"
    ? { ...change, on: !change.on }
    : { op: "remove", index: change.index, name: change.name };
}
