import { textAt } from "../../json/value.ts";
import type { Repository } from "../../repository/repository.ts";
import { waitsForPods } from "../../rollout/schedule.ts";
import type { Member } from "../../rollout/types.ts";
import { type Pair, type Proposal, addItem, setField, together } from "./proposal.ts";

/** As `dependsOn` names a part. */
export function referenceTo(consumer: Member, provider: Member): { name: string; namespace?: string } {
  const [own, namespace] = [consumer, provider].map(({ part }) =>
    textAt(part.declaredBy?.object, "metadata", "namespace"),
  );
  return { name: provider.part.name, ...(namespace && namespace !== own && { namespace }) };
}

function dependOn({ repository, misspelt }: Pair, consumer: Member, provider: Member): Proposal {
  const [value, wrong] = [referenceTo(consumer, provider), misspelt(consumer, provider)];
  return {
    id: "depends-on",
    title: `Add ${provider.name} to the dependsOn of ${consumer.name}`,
    cost: `Flux then leaves ${consumer.name} alone whenever ${provider.name} is not ready.`,
    changes: () => [
      wrong
        ? { op: "set", at: wrong.at, path: [], value }
        : addItem(repository, consumer.part.declaredBy, ["spec", "dependsOn"], value),
    ],
  };
}

function waitFor(repository: Repository, { part, name }: Member): Proposal {
  const isRelease = part.options.kind === "helm-release";
  return {
    id: "wait",
    title: `Set ${isRelease ? "disableWait: false" : "wait: true"} on ${name}`,
    cost: `${name} is then ready only while all its objects are healthy.`,
    changes: () => [
      setField(
        repository,
        part.declaredBy,
        isRelease ? ["spec", "install", "disableWait"] : ["spec", "wait"],
        !isRelease,
      ),
    ],
  };
}

/** `dependsOn` joins only two of one kind, so it may take the Kustomizations that hold them. The nearest come first. */
export function orderFluxParts(pair: Pair): Proposal[] {
  const { consumer, provider, needs, repository, lineage } = pair;
  const [own, theirs] = [lineage(consumer), lineage(provider)];
  const needsPods = needs.some((need) => need.needsPods);
  return own
    .filter((later) => !theirs.includes(later))
    .flatMap((later) =>
      theirs.flatMap((earlier, depth) => {
        if (own.includes(earlier) || earlier.part.options.kind !== later.part.options.kind) return [];
        const impatient = theirs
          .slice(needsPods ? 0 : 1, depth + 1)
          .filter(({ part }) => !waitsForPods(part));
        const isNamed = later.part.after.some(({ id }) => id === earlier.part.id);
        const [first, ...others] = [
          ...(isNamed ? [] : [dependOn(pair, later, earlier)]),
          ...impatient.map((member) => waitFor(repository, member)),
        ];
        return first ? [together(first, ...others)] : [];
      }),
    );
}
