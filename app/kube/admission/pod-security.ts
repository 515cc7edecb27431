import { at, textAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { Field, invalidObject } from "../field.ts";
import { label } from "../objects.ts";
import type { FieldProblem, KubeObject, Refusal } from "../types.ts";
import { violationsOf } from "./pod-standards.ts";
import { isCore } from "./pods.ts";
import { type AdmissionRequest, forbidden, namespaceRef } from "./request.ts";

const PREFIX = "pod-security.kubernetes.io/";
const LEVELS = ["privileged", "baseline", "restricted"];
const VERSION = /^latest$|^v1\.(0|[1-9]\d*)$/;

/** Pod Security judges a new pod by its namespace's `enforce` label, and the labels of a namespace themselves. */
export function checkPodSecurity(cluster: Cluster, request: AdmissionRequest): Refusal | undefined {
  const { object, old, ref } = request;
  if (cluster.minor < 23) return undefined;
  if (isCore(object, "Namespace")) {
    const problems = labelProblems(object, old);
    return problems.length > 0 ? invalidObject("invalid-built-in", ref, problems) : undefined;
  }
  const namespace = cluster.find(namespaceRef(ref.namespace));
  if (!namespace || !isCore(object, "Pod") || old) return undefined;
  const level = label(namespace.object, `${PREFIX}enforce`) ?? "privileged";
  if (level === "privileged") return undefined;
  const version = label(namespace.object, `${PREFIX}enforce-version`) ?? "latest";
  const minor = Math.min(cluster.minor, Number(VERSION.exec(version)?.[1] ?? Infinity));
  const fields = violationsOf(object, level !== "baseline", minor);
  if (fields.length === 0) return undefined;
  const why = `violates PodSecurity "${level}:${version}": ${fields.map(({ message }) => message).join(", ")}`;
  return forbidden(request, namespace.ref, why, fields);
}

function labelProblems(namespace: KubeObject, old: KubeObject | undefined): FieldProblem[] {
  const check = (key: string, isValid: (value: string) => boolean, words: string): FieldProblem[] => {
    const value = at(namespace, "metadata", "labels", key);
    const passes =
      value === undefined || value === at(old, "metadata", "labels", key) || isValid(textAt(value));
    return passes ? [] : [Field.at("metadata", "labels").key(key).invalid(value, words)];
  };
  return ["enforce", "audit", "warn"].flatMap((mode) => [
    ...check(PREFIX + mode, (value) => LEVELS.includes(value), `must be one of ${LEVELS.join(", ")}`),
    ...check(`${PREFIX}${mode}-version`, (value) => VERSION.test(value), 'must be "latest" or "v1.x"'),
  ]);
}
