import { releaseKey } from "../../release/ownership.ts";
import { isPending, lastSuccessful } from "../../release/release.ts";
import { deploying } from "../../sequence/sequence.ts";
import type { Fixer } from "../fixer.ts";
import { causesOf } from "../subjects.ts";

/** A rollback is the one command that Helm takes on a pending release and that deletes no more than a revision added. */
export const unlockRelease: Fixer = {
  id: "unlock-release",
  *propose(problem, { deployment, trace }) {
    const last = trace.before.releases.get(releaseKey(deployment));
    const isStuck = last && (isPending(last) || last.status === "uninstalling");
    if (!isStuck || deployment.operation === "rollback" || !problem.failures?.length) return;
    for (const revision of new Set([lastSuccessful(last)?.revision ?? last.revision, last.revision])) {
      for (const flags of [{}, { noHooks: true }]) {
        yield {
          title:
            revision === last.revision
              ? `Complete revision ${revision} by rolling back to it, before the upgrade`
              : `Roll back to revision ${revision} before the upgrade`,
          cost: "Make sure first that no other Helm is still at work on the release.",
          before: [
            deploying({
              ...deployment,
              operation: "rollback",
              revision,
              flags,
              otherFlags: deployment.otherFlags.filter(({ name }) => name !== "install"),
            }),
          ],
          operation: "upgrade",
        };
      }
    }
  },
};

export const changeOperation: Fixer = {
  id: "change-operation",
  *propose(problem, { deployment, trace }) {
    const [{ obstacle } = {}] = causesOf(problem, "release-state");
    const last = trace.before.releases.get(releaseKey(deployment));
    if (obstacle === "uninstalled") {
      yield {
        title: "Drop --keep-history",
        cost: "The release can no longer be rolled back.",
        flags: { keepHistory: false },
      };
    } else if (deployment.operation === "rollback") {
      const earlier = last?.history.findLast(
        ({ status }) => status === "superseded" || status === "deployed",
      );
      if (earlier)
        yield {
          title: `Roll back to revision ${earlier.revision} instead`,
          cost: "It is the latest earlier revision that was deployed, and may not be the one that you want.",
          revision: earlier.revision,
        };
    } else if (!obstacle || deployment.operation === "uninstall") {
      return;
    } else if (last?.status === "uninstalled") {
      const cost = "The new release carries on the history of the old one.";
      yield { title: "Install with --replace", cost, operation: "install", flags: { replace: true } };
    } else if (obstacle === "absent") {
      // A forgotten -n is far more likely than a wish for a second release.
      if ([...trace.before.releases.keys()].some((key) => key.endsWith(`/${deployment.release}`))) return;
      yield {
        title: "Install the release instead",
        cost: "If it runs under another name, there will be two.",
        operation: "install",
      };
    } else if (obstacle === "in-use" && last && !isPending(last)) {
      yield {
        title: "Upgrade the release instead",
        cost: "The chart takes the place of what runs under that name.",
        operation: "upgrade",
      };
    }
  },
};

/** For whatever follows from values that the upgrade forgets. */
export const keepReleaseValues: Fixer = {
  id: "keep-release-values",
  *propose(_, { problems }) {
    if (!problems.some(({ key }) => key === "forgotten-values")) return;
    yield {
      title: "Keep the running release's values with --reset-then-reuse-values",
      cost: "All its values stay, under those that you give. Every later upgrade needs the flag too, or the values themselves. It needs Helm 3.14 or later.",
      flags: { resetThenReuseValues: true },
    };
  },
};
