// The kubectl commands that a fix may put around a deployment.
import { crdRef, labelOf } from "../deployment/objects.ts";
import { isObject, listAt, type Json } from "../json/value.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { readCrd } from "../kube/crd.ts";
import { objectAt, withField, withInner } from "../kube/edit.ts";
import { refOf } from "../kube/objects.ts";
import type { KubeObject, ObjectRef, WriteRequest } from "../kube/types.ts";
import type { Command, VersionChange, CommandError } from "./command.ts";

export async function kubectl(
  server: ApiServer,
  command: Exclude<Command, { run: "deploy" }>,
): Promise<CommandError[]> {
  switch (command.run) {
    case "apply":
      return inTurn(command.documents, ({ object }) =>
        send(server, {
          object,
          namespace: command.namespace ?? "",
          manager: command.manager,
          method: "apply",
          forceConflicts: true,
        }),
      );
    case "label":
    case "annotate": {
      const key = command.run === "label" ? "labels" : "annotations";
      const mark = (live: KubeObject): KubeObject =>
        withInner(live, "metadata", key, { ...objectAt(live, "metadata", key), ...command.entries });
      return inTurn(command.targets, (ref) => patch(server, ref, `kubectl-${command.run}`, mark));
    }
    case "delete":
      return inTurn(command.targets, async (ref) => {
        const { refusal } = await server.delete(ref);
        return refusal ? [{ message: `${labelOf(ref)}: ${refusal.message}` }] : [];
      });
    case "change-versions":
      return patch(server, crdRef(command.crd), "kubectl-patch", (live) =>
        withInner(
          live,
          "spec",
          "versions",
          command.changes.reduce(changed, listAt(live, "spec", "versions")),
        ),
      );
    case "migrate-storage":
      return migrate(server, command.crd, command.version);
    case "create-namespace":
      server.seed([{ apiVersion: "v1", kind: "Namespace", metadata: { name: command.name } }], "");
      return [];
    case "wait-for-pods":
      server.settle();
      command.apis.forEach((api) => server.assume(api));
      return [];
  }
}

async function inTurn<T>(items: T[], act: (item: T) => Promise<CommandError[]>): Promise<CommandError[]> {
  const errors: CommandError[] = [];
  for (const item of items) errors.push(...(await act(item)));
  return errors;
}

function changed(versions: Json[], change: VersionChange): Json[] {
  if (change.op === "add") return versions.toSpliced(change.index, 0, change.entry);
  if (change.op === "remove") return versions.toSpliced(change.index, 1);
  return versions.map((version, index) =>
    index === change.index && isObject(version) ? withField(version, change.flag, change.on) : version,
  );
}

async function send(server: ApiServer, request: WriteRequest): Promise<CommandError[]> {
  const label = labelOf(refOf(request.object, request.namespace));
  const { refusal, broken } = await server.write(request);
  if (refusal) return [{ message: `${label}: ${refusal.message}` }];
  return broken
    .filter(({ pruned }) => pruned.length > 0)
    .map(({ ref }) => ({ message: `${label} would drop fields of ${labelOf(ref)}`, pruned: ref }));
}

async function patch(
  server: ApiServer,
  ref: ObjectRef,
  manager: string,
  edit: (live: KubeObject) => KubeObject,
): Promise<CommandError[]> {
  const original = server.get(ref);
  if (!original) return [{ message: `${labelOf(ref)} is not found` }];
  return send(server, {
    object: edit(original),
    original,
    namespace: ref.namespace,
    manager,
    method: "patch",
  });
}

async function migrate(server: ApiServer, name: string, version: string): Promise<CommandError[]> {
  const crd = server.get(crdRef(name));
  if (!crd) return [{ message: `${labelOf(crdRef(name))} is not found` }];
  const { group, kind } = readCrd(crd);
  const apiVersion = `${group}/${version}`;
  const errors = await inTurn(server.list(apiVersion, kind), ({ ref, object }) =>
    send(server, {
      object: { ...object, apiVersion },
      namespace: ref.namespace,
      manager: "kubectl-replace",
      method: "apply",
      forceConflicts: true,
    }),
  );
  server.seed([withInner(crd, "status", "storedVersions", [version])], "");
  return errors;
}
