import { groupBy } from "../../collections/group-by.ts";
import { DEPLOYERS } from "../../deployer/all.ts";
import type { Attachments } from "../../deployer/deployer.ts";
import type { Json } from "../../json/value.ts";
import { groupOf, versionOf } from "../../kube/objects.ts";
import type { ObjectRef } from "../../kube/types.ts";
import type { Command, VersionChange } from "../../sequence/command.ts";
import { join } from "../../text/shell-quoting.ts";
import { yamlFile } from "../text/spell.ts";
import { commandsOf, type Procedure } from "./procedure.ts";

/** Long enough for every API server of a cluster to have seen a changed CRD. */
const SETTLE = "sleep 2";

export function scriptLines(procedure: Procedure, attach: Attachments): string[] {
  return [
    ...DEPLOYERS[procedure.deployment.deployer].preamble(procedure.deployment, attach),
    ...commandsOf(procedure).flatMap((command) => shellLines(command, attach)),
  ];
}

function shellLines(command: Command, attach: Attachments): string[] {
  switch (command.run) {
    case "deploy":
      return DEPLOYERS[command.deployment.deployer].commands(command.deployment, attach);
    case "apply":
      return applyLines(command, attach);
    case "label":
    case "annotate": {
      const entries = Object.entries(command.entries).map(([key, value]) => `${key}=${value}`);
      return byNamespace(command.targets).map((words) =>
        kubectl(command.run, "--overwrite", ...words, ...entries),
      );
    }
    case "delete": {
      const cascade = `--cascade=${command.orphan ? "orphan" : "background"}`;
      return [
        ...command.targets.filter(({ kind }) => kind === "Job").flatMap(waitUntilIdle),
        ...byNamespace(command.targets).map((words) =>
          kubectl("delete", "--ignore-not-found", cascade, "--timeout=5m", ...words),
        ),
      ];
    }
    case "change-versions": {
      const patch = JSON.stringify(command.changes.flatMap(patchSteps));
      const flag =
        patch.length > 1000
          ? `--patch-file=${attach.file("manifests/patch.json", () => patch)}`
          : `--patch=${patch}`;
      return [kubectl("patch", `crd/${command.crd}`, "--type=json", flag), SETTLE];
    }
    case "migrate-storage": {
      const list = kubectl("get", "--all-namespaces", command.crd);
      const status = JSON.stringify({ status: { storedVersions: [command.version] } });
      return [
        `if [ -n "$(${list} -o name)" ]; then ${list} -o json | kubectl replace -f -; fi`,
        kubectl("patch", `crd/${command.crd}`, "--subresource=status", "--type=merge", `--patch=${status}`),
      ];
    }
    case "create-namespace":
      return [
        `${kubectl("get", `namespace/${command.name}`)} || ${kubectl("create", "namespace", "--", command.name)}`,
      ];
    case "wait-for-pods":
      return [
        ...command.workloads
          .flatMap((ref) => byNamespace([ref]))
          .map((words) => kubectl("rollout", "status", "--timeout=5m", ...words)),
        ...command.apis.map(waitForApi),
      ];
  }
}

const kubectl = (...words: string[]): string => join(["kubectl", ...words]);

/** `Kind.version.group`, which no other group's kind can shadow. */
function typeName(apiVersion: string, kind: string): string {
  if (kind === "CustomResourceDefinition") return "crd";
  return groupOf(apiVersion) ? `${kind}.${versionOf(apiVersion)}.${groupOf(apiVersion)}` : kind;
}

function byNamespace(targets: ObjectRef[]): string[][] {
  return [...groupBy(targets, ({ namespace }) => namespace)].map(([namespace, refs]) => [
    ...(namespace ? [`--namespace=${namespace}`] : []),
    ...refs.map(({ apiVersion, kind, name }) => `${typeName(apiVersion, kind)}/${name}`),
  ]);
}

/** `kubectl wait` cannot wait for a Job that may as well have failed. The last line stops the script if it still runs. */
function waitUntilIdle(job: ObjectRef): string[] {
  const active = kubectl(
    "get",
    "--ignore-not-found",
    ...byNamespace([job]).flat(),
    "-o=jsonpath={.status.active}",
  );
  const idle = `[ -z "$(${active})" ]`;
  return [`for _ in {1..150}; do ${idle} && break; sleep 2; done`, idle];
}

function waitForApi(api: string): string {
  const split = api.lastIndexOf("/");
  const get = kubectl("get", "--", typeName(api.slice(0, split), api.slice(split + 1)));
  return `for _ in {1..150}; do ${get} >/dev/null 2>&1 && break; sleep 2; done`;
}

/** Applied as the deployer's own field manager, so that it meets no conflict when it changes them later. */
function applyLines(
  { documents, namespace, manager }: Extract<Command, { run: "apply" }>,
  attach: Attachments,
): string[] {
  const file = attach.file(
    `manifests/${namespace ? "resources" : "crds"}.yaml`,
    () => `---\n${yamlFile(documents.map(({ text }) => text))}`,
  );
  const apply = ["apply", "--server-side", "--force-conflicts", `--field-manager=${manager}`, "-f", file];
  if (namespace) return [kubectl(...apply, `--namespace=${namespace}`)];
  return [
    kubectl(...apply),
    kubectl("wait", "--for=condition=Established", "--timeout=60s", "-f", file),
    SETTLE,
  ];
}

/** Each step first tests the entry's name, so the patch fails on a CRD that is not as it was planned. */
function patchSteps(change: VersionChange): Json[] {
  const path = `/spec/versions/${change.index}`;
  if (change.op === "add") return [{ op: "add", path, value: change.entry }];
  return [
    { op: "test", path: `${path}/name`, value: change.name },
    change.op === "remove"
      ? { op: "remove", path }
      : { op: "replace", path: `${path}/${change.flag}`, value: change.on },
  ];
}
