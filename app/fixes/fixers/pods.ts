// Fixes for a pod that comes before what it needs.
import { type ChartObject, labelOf } from "../../deployment/objects.ts";
import { runsToEnd } from "../../kube/pods/products.ts";
import { stalledAmong } from "../../rules/evidence/pod-needs.ts";
import type { Problem } from "../../rules/rule.ts";
import { deploying } from "../../sequence/sequence.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Fixer } from "../fixer.ts";
import { inPreviousRelease, named, causesOf } from "../subjects.ts";
import { type Edit, set } from "../text/edit.ts";
import { annotateAll, NOT_IN_RELEASE } from "./hooks.ts";
import { upgradeOf } from "./keep-policy.ts";

const annotate = (key: string, value: string): Edit =>
  set(["metadata", "annotations", `helm.sh/${key}`], value);
const union = (...lists: string[][]): string => [...new Set(lists.flat())].join(",");

/** The chart's objects that the stalled pods wait for. A claim is never made a hook, which would be made anew each time. */
function suppliersOf({ rule, providers = [], failures = [] }: Problem): ChartObject[] {
  const isAboutPods = rule === "never-ready" || stalledAmong(failures).length > 0;
  const holdsData = providers.some(({ ref }) => /^(PersistentVolumeClaim|StatefulSet)$/.test(ref.kind));
  return isAboutPods && !holdsData ? providers : [];
}

/** A Job that is moved needs its account and rights in the new place too. */
function companionsOf(suppliers: ChartObject[], { objects }: Trace): ChartObject[] {
  const events = suppliers
    .filter(({ object }) => runsToEnd(object))
    .flatMap(({ hook }) => hook?.events ?? []);
  return objects.filter(
    (each) =>
      /^(ServiceAccount|(Cluster)?Role(Binding)?)$/.test(each.ref.kind) &&
      each.hook?.events.some((event) => events.includes(event)) &&
      !suppliers.includes(each),
  );
}

export const supplierFirst: Fixer = {
  id: "supplier-first",
  *propose(problem, { deployment, trace }) {
    const suppliers = suppliersOf(problem);
    if (suppliers.length === 0 || deployment.flags.noHooks || deployment.operation === "uninstall") return;
    const hooks = problem.subjects.flatMap(({ hook }) => hook ?? []);
    const weight = Math.min(...hooks.map((hook) => hook.weight)) - 1;
    const inRelease = inPreviousRelease(suppliers, trace);
    const editsOf = (supplier: ChartObject): Edit[] => {
      const own = supplier.hook?.events ?? [];
      const events =
        hooks.length > 0
          ? union(
              own,
              supplier.hook ? [] : ["pre-install", "pre-upgrade"],
              ...hooks.map((hook) => hook.events),
            )
          : union(own.map((event) => event.replace(/^post-(?!delete)/, "pre-")));
      return [
        ...(events === own.join() ? [] : [annotate("hook", events)]),
        ...(hooks.length > 0 && (supplier.hook?.weight ?? Infinity) > weight
          ? [annotate("hook-weight", String(weight))]
          : []),
        // The upgrade would delete it as it leaves the manifest.
        ...(inRelease.includes(supplier) ? [annotate("resource-policy", "keep")] : []),
      ];
    };
    const moved = suppliers.filter((each) => editsOf(each).length > 0);
    if (moved.length === 0) return;
    const wereHooks = moved.every(({ hook }) => hook);
    yield {
      title:
        hooks.length === 0
          ? `Run ${named(moved)} before the release, not after it`
          : `Make ${named(moved)} a hook of weight ${weight}, which runs before ${named(problem.subjects)}`,
      cost: wereHooks
        ? "It can no longer rely on anything that it now comes before."
        : `${NOT_IN_RELEASE} Each upgrade deletes it and creates it anew.`,
      edit(editor) {
        for (const each of moved) editor.editObject(each, editsOf(each));
        if (hooks.length > 0) return;
        annotateAll(editor, companionsOf(moved, trace), "helm.sh/hook", ({ hook }) => {
          const own = hook?.events ?? [];
          return union(
            own.map((event) => event.replace(/^post-(?!delete)/, "pre-")),
            own,
          );
        });
      },
    };
  },
};

export const keepSupplier: Fixer = {
  id: "keep-supplier",
  *propose(problem) {
    const tidied = suppliersOf(problem).filter(
      ({ hook, object }) => hook?.deletePolicies.includes("hook-succeeded") && !runsToEnd(object),
    );
    if (tidied.length === 0) return;
    yield {
      title: `Let ${named(tidied)} outlive its hook`,
      cost: "It stays until the hook runs again, and an uninstall leaves it behind.",
      edit: (editor) =>
        annotateAll(editor, tidied, "helm.sh/hook-delete-policy", () => "before-hook-creation"),
    };
  },
};

export const preDeleteHook: Fixer = {
  id: "pre-delete-hook",
  *propose({ subjects }, { deployment }) {
    const hooks = subjects.filter(({ hook }) => hook?.events.includes("post-delete"));
    if (hooks.length === 0) return;
    yield {
      title: `Run ${named(hooks)} as a pre-delete hook, and upgrade to that before the uninstall`,
      cost: "The rest of the release is still there while it runs. An uninstall uses the stored hooks, which only an upgrade changes.",
      before: (source) => [deploying({ ...upgradeOf(deployment, []), source })],
      edit: (editor) =>
        annotateAll(editor, hooks, "helm.sh/hook", ({ hook }) =>
          union((hook?.events ?? []).map((event) => event.replace("post-delete", "pre-delete"))),
        ),
    };
  },
};

export const addWait: Fixer = {
  id: "add-wait",
  *propose({ subjects }, { deployment }) {
    const comeAfter = subjects.every(({ hook }) => hook?.events.some((event) => event.startsWith("post-")));
    if (deployment.flags.wait || !comeAfter) return;
    yield {
      title: "Pass --wait, so that the pods are ready before the post hooks run",
      cost: "The flag is needed each time, and the command takes as long as the pods do.",
      flags: { wait: true },
    };
  },
};

export const dropWait: Fixer = {
  id: "drop-wait",
  *propose(problem, { deployment: { flags } }) {
    if (causesOf(problem, "stalled").length === 0 || !(flags.wait || flags.atomic)) return;
    yield {
      title: `Drop ${flags.atomic ? "--atomic" : "--wait"}, so that the post hooks run`,
      cost: "Helm ends before the pods are ready, and no longer notices one that does not start.",
      flags: { wait: false, legacyWait: false, atomic: false },
      lastResort: true,
    };
  },
};

export const deleteFirst: Fixer = {
  id: "delete-first",
  *propose({ subjects }, { trace }) {
    const held = subjects.flatMap(({ ref }) => trace.intended.server.holdOn(ref)?.on ?? []);
    const targets = [...new Map(held.map((ref) => [`${ref.namespace}/${labelOf(ref)}`, ref])).values()];
    const [first] = targets;
    if (!first) return;
    yield {
      title: `Delete ${targets.length === 1 ? labelOf(first) : `${targets.length} resources`} first, while the operator runs`,
      cost: "It is a step outside the chart, and the operator removes whatever the resources stand for.",
      before: [{ run: "delete", targets, orphan: false }],
    };
  },
};
