import type { ChartSource } from "../archive/types.ts";
import { namespaceOn, type ChartObject } from "../deployment/objects.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf, isCrd } from "../kube/objects.ts";
import { chartOf } from "../release/release.ts";
import type { ReportObject, Step } from "../report/types.ts";
import { ofKind, subjectsOf } from "../rules/evidence/failures.ts";
import { placeOf } from "../rules/evidence/places.ts";
import type { Trace } from "../trace/trace.ts";
import type { ObjectIds } from "./object-ids.ts";
import { dutiesOf } from "./operators.ts";

/** The chart whose files an object came from: the earlier one, for what an operation finds stored. */
export function sourceHolding(
  { source, previous, target }: Trace,
  subject: ChartObject | undefined,
): ChartSource {
  const holder = [previous, target].find(
    (release) =>
      subject && release && [release.manifest, release.hooks].some((objects) => objects.includes(subject)),
  );
  return chartOf(holder).source ?? source;
}

function roleOf({ ref, object }: ChartObject): ReportObject["role"] {
  if (isCrd(object)) return "crd";
  if (!isBuiltInGroup(groupOf(ref.apiVersion))) return "custom";
  if (ref.kind.endsWith("WebhookConfiguration")) return "webhook";
  return ref.kind === "APIService" ? "api-service" : "other";
}

const ACTIONS = { check: "check", write: "apply", wait: "check", delete: "delete" } as const;

export function writeSteps({ steps, failures }: Trace): Step[] {
  const stop = failures[0]?.step ?? steps.length;
  return steps.map(({ phase, label, role, skipped, touches }, index) => {
    const action = skipped ? "skip" : ACTIONS[role];
    // Of an applying step, only what Helm really sends.
    const acted = touches.filter(
      ({ effect, result }) =>
        action === "skip" || (effect !== "skip" && effect !== "keep" && (effect !== "unchanged" || result)),
    );
    const status = index < stop ? "done" : index === stop ? "failed" : "unreached";
    return { phase, action, objects: acted.map(({ subject }) => subject.label), status, label };
  });
}

export function writeObjects(trace: Trace, ids: ObjectIds): ReportObject[] {
  const refused = new Set(subjectsOf(trace.failures));
  const stuck = new Set(
    subjectsOf([...ofKind(trace.failures, "stalled"), ...ofKind(trace.failures, "held")]),
  );
  const charts = new Set(trace.charts.map(({ id }) => id));
  const written = new Set<ChartObject>();
  const duties = dutiesOf(trace, ids);
  const isLeftBehind = ({ ref }: ChartObject): boolean =>
    trace.failures.length > 0 && !trace.before.server.get(ref) && !!trace.after.server.get(ref);
  return trace.steps.flatMap(({ touches }, step) =>
    touches.flatMap(({ subject, batch, effect, reached }): ReportObject[] => {
      // A hook of two events is listed at the first.
      if (written.has(subject)) return [];
      written.add(subject);
      const { ref, document, delivery, hook, label } = subject;
      const namespace = isCrd(subject.object) ? "" : namespaceOn(trace.intended.server, ref);
      return [
        {
          id: ids.get(subject) ?? label,
          apiVersion: ref.apiVersion,
          kind: ref.kind,
          name: label.slice(ref.kind.length + 1),
          ...(namespace && { namespace }),
          chart: charts.has(document.chart) ? document.chart : trace.chart.name,
          role: roleOf(subject),
          delivery,
          step,
          wave: batch,
          effect,
          status: refused.has(subject) ? "refused" : reached ? "done" : "unreached",
          ...(stuck.has(subject) && { stuck: true }),
          source: placeOf(subject),
          ...(hook && { hook: { events: hook.events, weight: hook.weight } }),
          ...duties(subject),
          ...(reached && effect === "create" && isLeftBehind(subject) && { leftBehind: true }),
        },
      ];
    }),
  );
}
