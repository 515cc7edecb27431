import { at, type Json, listAt, textAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import type { Entry } from "../cluster/object-store.ts";
import { withPatterns } from "../resources/patterns.ts";
import type { Refusal } from "../types.ts";
import { ruleMatches, selectorsMatch } from "./matching.ts";
import { type AdmissionRequest, asReviewed } from "./request.ts";

export const ADMISSION_GROUP = "admissionregistration.k8s.io";

type Stage = "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration";

/** A webhook that would turn the request down, if its `matchConditions` let it be called. */
interface Blocker {
  conditions: string[];
  refusal: Refusal;
}

/** The refusal of the first webhook that must be called and cannot be reached. One that answers is taken to accept. */
export async function admit(
  cluster: Cluster,
  stage: Stage,
  request: AdmissionRequest,
): Promise<Refusal | undefined> {
  for (const { conditions, refusal } of blockersOf(cluster, stage, request)) {
    if (conditions.length === 0) return refusal;
    const { conditionsHold } = await import("../cel/match-conditions.ts");
    if (
      await withPatterns(() => conditionsHold(conditions, asReviewed(request), request.object, request.old))
    )
      return refusal;
  }
  return undefined;
}

function blockersOf(cluster: Cluster, stage: Stage, request: AdmissionRequest): Blocker[] {
  // Or a broken webhook could never be removed.
  if (request.served.group === ADMISSION_GROUP) return [];
  return cluster.store
    .ofKind(ADMISSION_GROUP, stage)
    .flatMap((configuration) =>
      listAt(configuration.object, "webhooks").flatMap(
        (webhook) => blockerOf(cluster, configuration, webhook, request) ?? [],
      ),
    )
    .sort((a, b) => compare(a.refusal.blocker?.name, b.refusal.blocker?.name));
}

function compare(a = "", b = ""): number {
  return Number(a > b) - Number(a < b);
}

const DEFAULTS = { failurePolicy: "Fail", matchPolicy: "Equivalent", timeoutSeconds: 10 };
const BETA_DEFAULTS = { failurePolicy: "Ignore", matchPolicy: "Exact", timeoutSeconds: 30 };

function blockerOf(
  cluster: Cluster,
  configuration: Entry,
  webhook: Json,
  request: AdmissionRequest,
): Blocker | undefined {
  const defaults = configuration.ref.apiVersion.endsWith("/v1beta1") ? BETA_DEFAULTS : DEFAULTS;
  const setting = (key: keyof typeof DEFAULTS): Json => at(webhook, key) ?? defaults[key];
  if (setting("failurePolicy") !== "Fail") return undefined;
  const equivalents = setting("matchPolicy") === "Equivalent";
  if (!listAt(webhook, "rules").some((rule) => ruleMatches(cluster, rule, request, equivalents)))
    return undefined;
  if (!selectorsMatch(cluster, webhook, request)) return undefined;
  const error = cluster.endpoints.call(at(webhook, "clientConfig"), Number(setting("timeoutSeconds")));
  if (!error) return undefined;
  const calling = `failed calling webhook ${JSON.stringify(textAt(webhook, "name"))}`;
  const message = `Internal error occurred: ${calling}: ${cluster.minor >= 22 ? "failed to call webhook: " : ""}${error}`;
  const conditions = cluster.minor >= 28 ? listAt(webhook, "matchConditions") : [];
  return {
    conditions: conditions.map((condition) => textAt(condition, "expression")),
    refusal: { reason: "admission-webhook", message, fields: [], blocker: configuration.ref },
  };
}
