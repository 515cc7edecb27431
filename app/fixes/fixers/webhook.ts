import { fileText } from "../../archive/source.ts";
import { groupBy } from "../../collections/group-by.ts";
import { isCustom, type ChartObject } from "../../deployment/objects.ts";
import { at, listAt, textAt } from "../../json/value.ts";
import { placeOf } from "../../rules/evidence/places.ts";
import type { Problem } from "../../rules/rule.ts";
import type { Command } from "../../sequence/command.ts";
import type { Trace } from "../../trace/trace.ts";
import { absentFromCluster, applyCrds, markAsOwned, textOf } from "../commands/build.ts";
import type { Fixer, Proposal } from "../fixer.ts";
import { crdsOf, inPreviousRelease, named, causesOf, resourcesOf } from "../subjects.ts";
import { setFlags, valuePath } from "../switches.ts";
import { set, SourceText, type NewValue, type Path } from "../text/edit.ts";
import { annotateAll, NOT_IN_RELEASE } from "./hooks.ts";

const UNCHECKED = "the webhook neither checks nor changes";

/** A failure policy that is in the way, and the configuration that holds it. */
interface Policy {
  holder: ChartObject;
  path: Path;
  written: boolean;
}

/** The server names only the first webhook that it cannot reach, so where those are not enough, all are taken. */
function policiesOf(problem: Problem, trace: Trace, namedOnly: boolean): Policy[] {
  const complaints = causesOf(problem, "refused").map(({ refusal }) => refusal.message);
  const holders = namedOnly ? (problem.providers ?? []) : trace.objects;
  return holders.flatMap((holder) =>
    listAt(holder.object, "webhooks").flatMap((webhook, index) => {
      const name = `"${textAt(webhook, "name")}"`;
      const blocks = !namedOnly || complaints.length === 0 || complaints.some((text) => text.includes(name));
      const policy = at(webhook, "failurePolicy");
      return blocks && policy !== "Ignore"
        ? { holder, path: ["webhooks", index, "failurePolicy"], written: !!policy }
        : [];
    }),
  );
}

export const failOpenAtFirst: Fixer = {
  id: "fail-open",
  *propose(problem, { deployment, trace }) {
    for (const policies of [true, false].map((namedOnly) => policiesOf(problem, trace, namedOnly))) {
      if (policies.length === 0) continue;
      const editing = (value: (policy: Policy) => NewValue): Pick<Proposal, "edit"> => ({
        edit: (editor) =>
          policies.forEach((policy) => editor.editObject(policy.holder, [set(policy.path, value(policy))])),
      });
      if (deployment.operation === "install" && !trace.deployer.onlyTemplates) {
        yield {
          title: "Let the webhook fail open on the first install",
          cost: `Until the first upgrade, ${UNCHECKED} what is written while its pod is down, this chart's own resources included.`,
          ...editing(
            ({ path, written }) =>
              new SourceText(
                "{{ if $.Release.IsInstall }}Ignore{{ else }}",
                written ? path : "Fail",
                "{{ end }}",
              ),
          ),
        };
      }
      yield {
        title: "Let the webhook fail open",
        cost: `From now on ${UNCHECKED} what is written while its pod is down.`,
        ...editing(() => "Ignore"),
      };
    }
  },
};

export const failOpenByValue: Fixer = {
  id: "fail-open-by-value",
  *propose(problem, { trace }) {
    for (const policies of [true, false].map((namedOnly) => policiesOf(problem, trace, namedOnly))) {
      const assignments = policies.flatMap(({ holder, path }) => {
        const { file, line } = placeOf(holder, path);
        const text = fileText(trace.source, file).split("\n")[line - 1] ?? "";
        const [, key] = /failurePolicy:.*?\.Values\.([\w.]+)/.exec(text) ?? [];
        return key ? `${valuePath(holder, key)}=Ignore` : [];
      });
      const set = [...new Set(assignments)];
      if (set.length === 0) continue;
      yield {
        title: `Let the webhook fail open with ${setFlags(set)}`,
        cost: `Until an upgrade sets it back, ${UNCHECKED} what is written while its pod is down.`,
        set,
      };
    }
  },
};

export const createResourcesFirst: Fixer = {
  id: "create-resources-first",
  *propose(problem, { deployment, trace }) {
    const resources = resourcesOf(problem);
    // A built-in object, such as a Secret, may hold random text, of which a plan has only a stand-in.
    if (
      resources.length === 0 ||
      !resources.every((each) => isCustom(each) && !each.hook) ||
      !trace.deployer.marksOwnership
    )
      return;
    const crds = absentFromCluster(crdsOf(problem, trace), trace);
    const writes = [...groupBy(resources, ({ ref }) => ref.namespace)].flatMap(
      ([namespace, own]): Command[] => [
        ...(namespace === deployment.namespace && namespace !== "default"
          ? [{ run: "create-namespace" as const, name: namespace }]
          : []),
        {
          run: "apply",
          manager: trace.deployer.fieldManager,
          namespace,
          documents: own.map((each) => ({ object: each.object, text: textOf(each) })),
        },
      ],
    );
    const owned = [...crds.filter(({ delivery }) => delivery === "template"), ...resources];
    const applies = trace.deployer.serverSideApply;
    yield {
      title: `Create ${named(resources)} with kubectl before the webhook exists, for Helm to adopt`,
      cost: `It is a step outside Helm, and ${UNCHECKED} these resources.${applies ? " Helm 4 would send them again, so the release uses client-side apply." : ""}`,
      before: [...applyCrds(crds, trace), ...writes, ...markAsOwned(owned, trace)],
      flags: applies ? { clientSide: true } : {},
    };
  },
};

export const preInstallHook: Fixer = {
  id: "pre-install-hook",
  *propose(problem, { deployment, trace }) {
    const resources = resourcesOf(problem);
    if (resources.length === 0 || deployment.flags.noHooks || inPreviousRelease(resources, trace).length > 0)
      return;
    const events = deployment.operation === "install" ? "pre-install" : "pre-install,pre-upgrade";
    yield {
      title: `Create ${named(resources)} in a pre-install hook, before the webhook exists`,
      cost: `${NOT_IN_RELEASE} On install ${UNCHECKED} it, and upgrades do not patch it.`,
      edit: (editor) => annotateAll(editor, resources, "helm.sh/hook", () => events),
    };
  },
};
