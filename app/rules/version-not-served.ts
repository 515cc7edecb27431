import { versionOf } from "../kube/objects.ts";
import { readCrd } from "../kube/crd.ts";
import { apiOf } from "../deployment/objects.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { listed, named } from "./evidence/phrases.ts";
import { placeOf } from "./evidence/places.ts";
import { crdsDefining, crdsFor, crdsServing, liveCrdFor } from "./evidence/suppliers.ts";
import { lamp, lampCrd } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

export const versionNotServed: Rule = {
  name: "version-not-served",
  manual: {
    summary: "The CRD exists, but does not serve the version that a resource uses.",
    explanation:
      "Helm also checks the installed release's manifest. So a version that the CRD has stopped serving since the last upgrade blocks the next one.",
    example: { "crds/lamp.yaml": lampCrd({ version: "v2" }), "templates/lamp.yaml": lamp() },
  },
  find({ trace, failures }) {
    const unserved = byCause(
      ofKind(failures, "no-such-kind"),
      ({ cause }) => `${apiOf(cause.subject.ref)}${cause.stored ? " stored" : ""}`,
    );
    return unserved.flatMap(({ key, first, all }): NewProblem[] => {
      const { subject, stored } = first.cause;
      const { ref } = subject;
      const inCluster = liveCrdFor(trace.before, ref);
      const inChart = crdsServing(trace, ref).length > 0;
      const crd =
        inCluster ??
        liveCrdFor(trace.intended, ref) ??
        (inChart ? undefined : crdsDefining(trace, ref)[0]?.object);
      const served = crd
        ? readCrd(crd)
            .versions.filter((version) => version.served)
            .map(({ name }) => name)
        : [];
      if (!crd || served.includes(versionOf(ref.apiVersion))) return [];
      const subjects = subjectsOf(all);
      const { names, pick } = named(subjects);
      const offer = served.length > 0 ? `serves only ${listed(served, 4)}` : "serves no version";
      return [
        {
          severity: "error",
          key,
          message: `${stored ? "The stored release's " : ""}${names} ${pick("uses", "use")} ${ref.apiVersion}, but the ${inCluster ? "cluster's" : "installed"} CRD ${offer}`,
          why: stored
            ? `${trace.deployer.name} also checks the installed release's manifest, so changing the chart is not enough.`
            : `${trace.deployer.name} can use only the versions that the CRD serves when it checks the release.`,
          advice: stored
            ? `Serve ${versionOf(ref.apiVersion)} again until this operation is done, or rewrite the stored release with the mapkubeapis plugin.`
            : inChart
              ? "Apply the chart's copy of the CRD that has this version first."
              : "Move the resource to a served version, or install a CRD that serves this one.",
          subjects,
          providers: crdsFor(trace, subjects),
          source: placeOf(subject, ["apiVersion"]),
          failures: all,
        },
      ];
    });
  },
};
