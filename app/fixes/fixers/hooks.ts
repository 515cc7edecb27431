import type { ChartObject } from "../../deployment/objects.ts";
import { applyCrds, keepLive } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { crdsOf, inPreviousRelease, named, causesOf, resourcesOf } from "../subjects.ts";
import type { ChartEditor } from "../text/chart-editor.ts";
import { set } from "../text/edit.ts";

export const NOT_IN_RELEASE =
  "A hook is not part of the release: an uninstall leaves it behind, and a rollback does not restore it.";

export function annotateAll(
  editor: ChartEditor,
  objects: ChartObject[],
  key: string,
  value: (subject: ChartObject) => string,
): void {
  for (const subject of objects)
    editor.editObject(subject, [set(["metadata", "annotations", key], value(subject))]);
}

export const postInstallHook: Fixer = {
  id: "post-install-hook",
  *propose(problem, { deployment, trace }) {
    const resources = resourcesOf(problem);
    // One that the release already has would be deleted as it left the manifest.
    if (resources.length === 0 || deployment.flags.noHooks || inPreviousRelease(resources, trace).length > 0)
      return;
    const events = ({ hook }: ChartObject): string =>
      [
        ...new Set(
          hook?.events.map((event) => event.replace(/^pre-(?!delete)/, "post-")) ?? [
            "post-install",
            "post-upgrade",
          ],
        ),
      ].join(",");
    const hooks = resources.every(({ hook }) => hook);
    yield {
      title: hooks
        ? `Run ${named(resources)} after the release, not before it`
        : `Create ${named(resources)} in a post-install and post-upgrade hook`,
      cost: hooks
        ? "The rest of the release no longer waits for it."
        : `${NOT_IN_RELEASE} Each upgrade deletes it and creates it anew.`,
      edit: (editor) => annotateAll(editor, resources, "helm.sh/hook", events),
    };
  },
};

export const hookWeights: Fixer = {
  id: "hook-weights",
  *propose(problem, { trace }) {
    const crds = crdsOf(problem, trace).filter(({ delivery }) => delivery === "hook");
    const weights = resourcesOf(problem).flatMap(({ hook }) => hook?.weight ?? []);
    if (crds.length === 0 || weights.length === 0) return;
    const weight = weights.reduce((least, each) => Math.min(least, each)) - 1;
    yield {
      title: `Give ${named(crds)} the hook weight ${weight}, so that it runs first`,
      cost: "The CRD stays a hook, so it is not part of the release. With Helm 3 the hook fails when it runs a second time.",
      edit: (editor) => annotateAll(editor, crds, "helm.sh/hook-weight", () => String(weight)),
    };
  },
};

export const skipHooks: Fixer = {
  id: "skip-hooks",
  *propose(problem, { trace }) {
    const crds = crdsOf(problem, trace).filter(({ hook }) => hook);
    if (crds.length === 0) return;
    const alone =
      trace.deployer.runsCrdInstallHooks && crds.every(({ delivery }) => delivery === "crd-install");
    yield {
      title: `Apply ${named(crds)} with kubectl, and skip the hook with ${alone ? "--no-crd-hook" : "--no-hooks"}`,
      cost: `Both steps are needed each time${alone ? "" : ", and the flag skips every hook that the chart may gain"}.`,
      flags: alone ? { noCrdHook: true } : { noHooks: true },
      before: applyCrds(crds, trace),
    };
  },
};

export const replaceLeftover: Fixer = {
  id: "replace-leftover",
  *propose(problem, { trace }) {
    const leftovers = causesOf(problem, "refused")
      .filter(({ subject, refusal }) => subject.hook && refusal.reason === "already-exists")
      .map(({ subject }) => subject);
    const hooks = resourcesOf({ ...problem, subjects: leftovers });
    if (hooks.length === 0) return;
    const policies = ({ hook }: ChartObject): string =>
      ["before-hook-creation", ...(hook?.deletePolicies ?? [])].join(",");
    yield {
      title: `Have ${trace.deployer.name} delete ${named(hooks)} before it runs the hook again`,
      cost: "What the last run left, its status included, is replaced each time.",
      edit: (editor) => annotateAll(editor, hooks, "helm.sh/hook-delete-policy", policies),
    };
  },
};

/** A hook is deleted and made anew each time that it runs, which no claim survives. */
export const installOnlyHook: Fixer = {
  id: "install-only-hook",
  *propose({ subjects }, { deployment, trace }) {
    const hooks = subjects.filter(({ hook }) => hook?.events.some((event) => event.endsWith("-upgrade")));
    if (hooks.length === 0 || deployment.operation !== "upgrade") return;
    const events = ({ hook }: ChartObject): string =>
      [...new Set(hook?.events.map((event) => event.replace(/-upgrade$/, "-install")))].join(",");
    yield {
      title: `Run the hook for ${named(hooks)} on install only`,
      cost: `No upgrade changes it, or creates it if it is missing. ${NOT_IN_RELEASE}`,
      edit: (editor) => annotateAll(editor, hooks, "helm.sh/hook", events),
      before: keepLive(inPreviousRelease(hooks, trace), trace),
      omits: hooks,
    };
  },
};
