import { apiOf, type ChartObject } from "../deployment/objects.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf } from "../kube/objects.ts";
import type { Need } from "../report/types.ts";
import { ofKind, subjectsOf } from "../rules/evidence/failures.ts";
import { crdsDefining, crdsServing } from "../rules/evidence/suppliers.ts";
import type { Problem, Rule } from "../rules/rule.ts";
import { runtimeApi } from "../rules/runtime-api.ts";
import { webhookNotReady } from "../rules/webhook-not-ready.ts";
import type { Trace } from "../trace/trace.ts";
import type { ObjectIds } from "./object-ids.ts";
import { writePodNeeds } from "./pod-needs.ts";

function providersBy(problems: Problem[], rule: Rule): Map<ChartObject, ChartObject[]> {
  const ofRule = problems.filter((problem) => problem.rule === rule.name);
  return new Map(
    ofRule.flatMap(({ subjects, providers = [] }) => subjects.map((subject) => [subject, providers])),
  );
}

function kindNeeds(trace: Trace, problems: Problem[], ids: ObjectIds): Need[] {
  const unknown = new Set(subjectsOf(ofKind(trace.failures, "no-such-kind")));
  const [runtime, webhooks] = [providersBy(problems, runtimeApi), providersBy(problems, webhookNotReady)];
  const firstId = (objects: ChartObject[]): string | undefined =>
    objects.flatMap((object) => ids.get(object) ?? [])[0];
  return [...ids].flatMap(([subject, from]): Need[] => {
    const { ref } = subject;
    const api = apiOf(ref);
    const webhook = firstId(webhooks.get(subject) ?? []);
    const blocked: Need[] = webhook ? [{ from, to: webhook, api, state: "late" }] : [];
    if (isBuiltInGroup(groupOf(ref.apiVersion))) return blocked;
    const to = firstId([
      ...crdsServing(trace, ref),
      ...crdsDefining(trace, ref),
      ...(runtime.get(subject) ?? []),
    ]);
    if (to !== undefined && to === webhook) return blocked;
    const state = unknown.has(subject) ? (to ? "late" : "missing") : to ? "met" : "cluster";
    return [{ from, ...(to && { to }), api, state }, ...blocked];
  });
}

export function writeNeeds(trace: Trace, problems: Problem[], ids: ObjectIds): Need[] {
  return [...kindNeeds(trace, problems, ids), ...writePodNeeds(trace, problems, ids)];
}
