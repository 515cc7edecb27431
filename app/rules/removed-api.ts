import { builtInLife } from "../kube/built-in.ts";
import { apiOf } from "../plan/objects.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import type { Observation, Rule } from "./rule.ts";

/** The target Kubernetes does not serve this built-in API version. */
export const removedApi: Rule = {
  name: "removed-api",
  find({ trace, failures }) {
    const unserved = byCause(
      ofKind(failures, "no-such-kind"),
      ({ obstacle }) => `${apiOf(obstacle.subject.ref)}${obstacle.stored ? " stored" : ""}`,
    );
    return unserved.flatMap(({ key, first, all }): Observation[] => {
      const { subject, stored } = first.obstacle;
      const { apiVersion, kind } = subject.ref;
      const life = builtInLife(apiVersion, kind);
      if (!life) return [];
      const subjects = subjectsOf(all);
      const { names, pick } = named(subjects);
      const target = trace.before.server.kubeVersion;
      const tooNew = Number(target.split(".")[1]) < Number(life.since.split(".")[1]);
      const fate = tooNew
        ? `which Kubernetes serves only from ${life.since}`
        : `which Kubernetes removed in ${life.removedIn}`;
      const move = life.replacement
        ? `Move to ${life.replacement}.`
        : `${kind} has no successor: leave it out on this version.`;
      return [
        {
          severity: "error",
          key,
          message: `${stored ? "The stored release's " : ""}${names} ${pick("uses", "use")} ${apiVersion}, ${fate}`,
          why: stored
            ? "Helm maps the installed release's manifest too, so changing the chart is not enough."
            : `Helm can only send kinds that the server offers, and ${kind} is in ${apiVersion} from ${life.since} to ${life.until} of the modelled versions.`,
          advice: stored
            ? "Rewrite the stored release with the mapkubeapis plugin first."
            : tooNew
              ? `Use an older API version, or Kubernetes ${life.since} or later.`
              : move,
          assumes: `Kubernetes ${trace.scenario.kubeVersion}`,
          subjects,
          source: placeOf(subject, ["apiVersion"]),
          failures: all,
        },
      ];
    });
  },
};
