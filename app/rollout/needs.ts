// What the parts of one cluster need of each other, read from their objects.
import { aggregates, registersGroup } from "../cluster/runtime-apis.ts";
import { groupBy } from "../collections/group-by.ts";
import { apiOf, type ChartObject, crdsAmong, definedKind, kindKey } from "../deployment/objects.ts";
import { at, listAt, textAt } from "../json/value.ts";
import { ruleMatches } from "../kube/admission/matching.ts";
import { namespaceRef } from "../kube/admission/request.ts";
import { selects } from "../kube/admission/selectors.ts";
import { ADMISSION_GROUP } from "../kube/admission/webhooks.ts";
import type { ApiServer } from "../kube/api-server.ts";
import { isBuiltInGroup } from "../kube/built-in.ts";
import { groupOf } from "../kube/objects.ts";
import { requirementsOf } from "../kube/pods/requirements.ts";
import { suppliersAmong } from "../kube/pods/supplies.ts";
import type { Member, PartNeed } from "./types.ts";

interface Offer {
  member: Member;
  supply?: ChartObject;
}

type Use = Pick<PartNeed, "kind" | "consumer" | "needsPods" | "isSpare"> & {
  subject?: ChartObject;
  offers: Offer[];
};

/** One need for each consumer, kind of need and set of providers. What a part supplies itself is no need. */
function gathered(uses: Use[]): PartNeed[] {
  const between = uses.filter(
    ({ consumer, offers }) => offers.length > 0 && offers.every(({ member }) => member !== consumer),
  );
  const keyOf = ({ kind, consumer, offers, isSpare }: Use): string =>
    [kind, isSpare, consumer.name, ...new Set(offers.map(({ member }) => member.name))].join("\n");
  return [...groupBy(between, keyOf).values()].flatMap((alike) => {
    const [provider, ...others] = new Set(alike[0]?.offers.map(({ member }) => member));
    if (!alike[0] || !provider) return [];
    const { kind, consumer, needsPods, isSpare } = alike[0];
    const subjects = [...new Set(alike.flatMap(({ subject }) => subject ?? []))];
    const supplies = [...new Set(alike.flatMap(({ offers }) => offers[0]?.supply ?? []))];
    return [{ kind, consumer, providers: [provider, ...others], subjects, supplies, needsPods, isSpare }];
  });
}

/** Argo CD and Flux are there before their own objects are, even where the stack goes on to manage them. */
export function isToolsOwn({ ref }: ChartObject): boolean {
  const group = groupOf(ref.apiVersion);
  return (
    group.endsWith(".fluxcd.io") ||
    (group === "argoproj.io" && /^App(?:lication|licationSet|Project)$/.test(ref.kind))
  );
}

/** `start` is the cluster before any part. `unsupplied` are the objects whose kinds no part has a CRD for. */
export function kindNeeds(
  members: readonly Member[],
  start: ApiServer,
): { needs: PartNeed[]; unsupplied: ChartObject[] } {
  const offers = members.flatMap((member) => crdsAmong(member.objects).map((supply) => ({ member, supply })));
  const byKind = groupBy(offers, ({ supply }) => definedKind(supply.object));
  const registrars = new Map<string, Offer[]>();
  const registering = (apiVersion: string): Offer[] => {
    const found =
      registrars.get(apiVersion) ??
      members.flatMap((member) => {
        const supply =
          member.objects.find(({ object }) => aggregates(object, apiVersion)) ??
          registersGroup(member.objects, groupOf(apiVersion))[0];
        return supply ? [{ member, supply }] : [];
      });
    registrars.set(apiVersion, found);
    return found;
  };
  const unsupplied: ChartObject[] = [];
  const uses = members.flatMap((consumer) =>
    consumer.objects.flatMap((subject): Use[] => {
      const { apiVersion, kind } = subject.ref;
      if (
        isBuiltInGroup(groupOf(apiVersion)) ||
        (consumer.part.options.kind !== "helmfile" && isToolsOwn(subject))
      )
        return [];
      const crds = byKind.get(kindKey(subject.ref));
      const isSpare = start.resolve(apiVersion, kind) !== undefined;
      const found = crds ?? (isSpare ? [] : registering(apiVersion));
      if (found.length === 0 && !isSpare) unsupplied.push(subject);
      return [
        {
          kind: consumer.gated.has(subject) ? "capability" : "kind",
          consumer,
          subject,
          offers: found,
          needsPods: !crds,
          isSpare,
        },
      ];
    }),
  );
  return { needs: gathered(uses), unsupplied };
}

/** The namespace that its deployer makes if it is missing. */
function createdNamespaces({ part: { options }, deployments }: Member): string[] {
  const creates =
    options.kind === "application"
      ? options.syncOptions.includes("CreateNamespace=true")
      : "createNamespace" in options && options.createNamespace;
  return creates ? deployments.map(({ deployment }) => deployment.namespace) : [];
}

export function namespaceOffers(members: readonly Member[]): Map<string, Offer[]> {
  const offers = members.flatMap((member): (Offer & { name: string })[] => [
    ...member.objects
      .filter(({ ref }) => ref.kind === "Namespace")
      .map((supply) => ({ member, supply, name: supply.ref.name })),
    ...createdNamespaces(member).map((name) => ({ member, name })),
  ]);
  return groupBy(offers, ({ name }) => name);
}

export function namespaceNeeds(members: readonly Member[], start: ApiServer): PartNeed[] {
  const offers = namespaceOffers(members);
  const crds = new Map(
    members.flatMap(({ objects }) => crdsAmong(objects).map(({ object }) => [definedKind(object), object])),
  );
  const isNamespaced = ({ ref, object }: ChartObject): boolean => {
    const scope = textAt(crds.get(kindKey(ref)), "spec", "scope");
    return scope
      ? scope === "Namespaced"
      : (start.resolve(ref.apiVersion, ref.kind)?.namespaced ?? !!at(object, "metadata", "namespace"));
  };
  return gathered(
    members.flatMap((consumer) =>
      consumer.objects.filter(isNamespaced).flatMap((subject): Use[] => {
        const found = offers.get(subject.ref.namespace) ?? [];
        if (start.get(namespaceRef(subject.ref.namespace))) return [];
        // "Create it if it is missing" does not say that it is missing.
        const isSpare = found.every(({ supply }) => !supply);
        return [{ kind: "namespace", consumer, subject, offers: found, needsPods: false, isSpare }];
      }),
    ),
  );
}

/** Secrets, ConfigMaps, ServiceAccounts, claims and classes that a pod cannot start without. */
export function objectNeeds(members: readonly Member[], start: ApiServer): PartNeed[] {
  const suppliers = suppliersAmong(
    members.flatMap((member) => member.objects.map((supply) => ({ ...supply, member, supply }))),
  );
  return gathered(
    members.flatMap((consumer) =>
      consumer.objects.flatMap((subject) =>
        requirementsOf(subject).map((requirement): Use => {
          const isSpare = start.get(requirement.ref) !== undefined;
          return {
            kind: "object",
            consumer,
            subject,
            offers: suppliers(requirement),
            needsPods: false,
            isSpare,
          };
        }),
      ),
    ),
  );
}

/** The webhooks that fail closed and review another part's objects. `end` is the cluster with all parts on it. */
export function webhookNeeds(members: readonly Member[], start: ApiServer, end: ApiServer): PartNeed[] {
  const written = members.flatMap((consumer) => consumer.objects.map((subject) => ({ consumer, subject })));
  const kinds = [...groupBy(written, ({ subject }) => apiOf(subject.ref)).values()].flatMap((all) => {
    const ref = all[0]?.subject.ref;
    const served = ref && end.resolve(ref.apiVersion, ref.kind);
    return served && served.group !== ADMISSION_GROUP
      ? [{ all, request: { operation: "CREATE", served, ref } as const }]
      : [];
  });
  const configurations = written.filter(({ subject }) => subject.ref.kind.endsWith("WebhookConfiguration"));
  return gathered(
    configurations.flatMap(({ consumer: member, subject: supply }) =>
      listAt(supply.object, "webhooks")
        .filter(
          (webhook) => at(webhook, "failurePolicy") !== "Ignore" && at(webhook, "clientConfig", "service"),
        )
        .flatMap((webhook) =>
          kinds
            .filter(({ request }) =>
              listAt(webhook, "rules").some((rule) => ruleMatches(end, rule, request, true)),
            )
            .flatMap(({ all, request: { served } }) =>
              all.filter(({ subject: { object, ref } }) => {
                const namespace = served.kind === "Namespace" ? ref.name : served.namespaced && ref.namespace;
                const labels = namespace && at(end.get(namespaceRef(namespace)), "metadata", "labels");
                return (
                  selects(at(webhook, "objectSelector"), at(object, "metadata", "labels")) &&
                  (!namespace || selects(at(webhook, "namespaceSelector"), labels))
                );
              }),
            ),
        )
        .map((use): Use => ({
          ...use,
          kind: "webhook",
          offers: [{ member, supply }],
          needsPods: true,
          isSpare: !!start.get(supply.ref),
        })),
    ),
  );
}
