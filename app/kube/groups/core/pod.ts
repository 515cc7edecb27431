import { type Json, listAt } from "../../../json/value.ts";
import { mapItems, objectAt, withField } from "../../edit.ts";
import type { KubeObject } from "../../types.ts";
import type { Group } from "../group.ts";
import type { Part } from "../part.ts";
import { validatePodAnnotations, validatePodSpec, validatePodTemplate } from "./pod-spec.ts";

const CONTAINER_LISTS = ["containers", "initContainers"];

/** A Pod, unlike a template, requests whatever it only limits. */
function withRequests(container: Json): Json {
  const resources = objectAt(container, "resources");
  if (!resources.limits) return container;
  const requests = { ...objectAt(resources, "limits"), ...objectAt(resources, "requests") };
  return { ...objectAt(container), resources: { ...resources, requests } };
}

function prepare(pod: KubeObject): KubeObject {
  let spec: KubeObject = { enableServiceLinks: true, ...objectAt(pod, "spec") };
  for (const list of CONTAINER_LISTS)
    if (spec[list]) spec = withField(spec, list, mapItems(listAt(spec, list), withRequests));
  return withField(pod, "spec", spec);
}

function validate(pod: Part, old: Part | undefined): void {
  const spec = pod.get("spec");
  validatePodAnnotations(pod.get("metadata", "annotations"), spec);
  validatePodSpec(spec, []);
  for (const container of CONTAINER_LISTS.flatMap((list) => spec.items(list))) {
    const image = container.get("image");
    if (image.text !== image.text.trim()) image.invalid("must not have leading or trailing whitespace");
  }
  if (!old)
    spec
      .find("ephemeralContainers")
      ?.forbidden("cannot be set on create; use the ephemeralcontainers updates instead");
}

/** What no update may change. Admission and the scheduler fill in more than a chart says, so those fields are left out. */
function fixedPart(spec: Part, isGated: boolean): Part {
  const rest = spec.without(
    "activeDeadlineSeconds",
    "tolerations",
    "schedulingGates",
    "nodeName",
    "priority",
    "preemptionPolicy",
    ...(isGated ? ["nodeSelector", "affinity"] : []),
  );
  const imageless = CONTAINER_LISTS.map((list) => [
    list,
    spec.items(list).map((each) => each.without("image").object),
  ]);
  return rest.withValue({ ...rest.object, ...Object.fromEntries(imageless) });
}

function validateUpdate(pod: Part, old: Part): void {
  const [spec, before] = [pod.get("spec"), old.get("spec")];
  for (const list of CONTAINER_LISTS)
    if (spec.get(list).list.length !== before.get(list).list.length)
      return spec.get(list).forbidden("pod updates may not add or remove containers");
  const [deadline, earlier] = [spec.get("activeDeadlineSeconds"), before.find("activeDeadlineSeconds")];
  if (earlier && !deadline.isSet) deadline.invalid("must not update from a positive integer to nil value");
  if (earlier && deadline.number > earlier.number)
    deadline.invalid("must be less than or equal to previous value");
  const [tolerations, held] = [spec.items("tolerations"), before.items("tolerations")];
  const isKept = (one: Part): boolean =>
    tolerations.some((each) => each.without("tolerationSeconds").equals(one.without("tolerationSeconds")));
  // Admission adds the tolerations for a node's conditions again.
  if (!held.every((one) => isKept(one) || one.get("key").text.startsWith("node.kubernetes.io/")))
    spec.get("tolerations").forbidden("existing toleration can not be modified except its tolerationSeconds");
  const isGated = before.has("schedulingGates");
  if (!fixedPart(spec, isGated).equals(fixedPart(before, isGated)))
    spec.forbidden(
      "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)",
    );
}

export const pods: Group = {
  kinds: {
    Pod: { prepare, validate, validateUpdate },
    PodTemplate: { validate: (object) => validatePodTemplate(object.get("template")) },
    ReplicationController: { validate: (object) => validatePodTemplate(object.get("spec", "template")) },
    ServiceAccount: {},
  },
};
