// Server-side apply refuses every repeated key. A create or patch is refused only for those that validation looks for.
import { at, type Json, listAt, textAt } from "../../input/json.ts";
import { Field } from "../field.ts";
import { stepOfItem } from "../fields/layout.ts";
import type { FieldProblem, KubeObject } from "../types.ts";

const TEMPLATE = ["spec", "template", "spec"];

const POD_SPECS = new Map([
  ["Pod", ["spec"]],
  ["Deployment", TEMPLATE],
  ["DaemonSet", TEMPLATE],
  ["ReplicaSet", TEMPLATE],
  ["StatefulSet", TEMPLATE],
  ["Job", TEMPLATE],
  ["CronJob", ["spec", "jobTemplate", ...TEMPLATE]],
]);

export function validateRepeatedKeys(kind: string, object: KubeObject, minor: number): FieldProblem[] {
  if (kind === "Service") return validateServicePorts(listAt(object, "spec", "ports"));
  // Older servers leave a StatefulSet's pod to its controller.
  if (kind === "StatefulSet" && minor < 34) return [];
  const path = POD_SPECS.get(kind);
  return path ? validatePod(at(object, ...path), Field.at(...path)) : [];
}

function validateServicePorts(ports: Json[]): FieldProblem[] {
  return repeats(ports, ["port", "protocol"]).map(([index, port]) =>
    Field.at("spec", "ports", index).duplicate({
      Port: at(port, "port"),
      Protocol: textAt(port, "protocol") || "TCP",
    }),
  );
}

function validatePod(pod: Json | undefined, field: Field): FieldProblem[] {
  const names = ["volumes", "containers", "initContainers"].flatMap((list) =>
    repeats(listAt(pod, list), ["name"]).map(([index, item]) =>
      field.child(list, index, "name").duplicate(at(item, "name")),
    ),
  );
  const mounts = ["containers", "initContainers"].flatMap((list) =>
    listAt(pod, list).flatMap((container, place) =>
      repeats(listAt(container, "volumeMounts"), ["mountPath"]).map(([index, mount]) =>
        field
          .child(list, place, "volumeMounts", index, "mountPath")
          .invalid(at(mount, "mountPath"), "must be unique"),
      ),
    ),
  );
  return [...names, ...mounts];
}

/** The items whose keys an earlier item has. */
function repeats(list: Json[], keys: string[]): [number, Json][] {
  if (list.length < 2) return [];
  const seen = new Set<string>();
  return [...list.entries()].filter(([, item]) => seen.size === seen.add(stepOfItem(item, keys)).size);
}
