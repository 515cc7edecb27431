import { crdsAmong } from "../../deployment/objects.ts";
import type { Trace } from "../../trace/trace.ts";
import { subjectsOf, unknownKinds } from "../evidence/failures.ts";
import { namedCrds, needing } from "../evidence/phrases.ts";
import { placeOf } from "../evidence/places.ts";
import { crdsServing, isSupplied } from "../evidence/suppliers.ts";
import { hookFor, lamp, lampCrd } from "../manual-examples.ts";
import type { NewProblem, Rule } from "../rule.ts";

const MIGRATE =
  "Move the CRDs to crds/, without the hook annotation. Keep the hook beside them if Helm 2 must still work.";

/** Why the hook does not leave its CRDs behind. */
function skipping({ deployment: { helm, operation, flags }, deployer }: Trace): {
  when: string;
  why: string;
  advice: string;
} {
  if (!deployer.runsCrdInstallHooks) {
    const why =
      "crd-install was Helm 2's way to create CRDs before validation. Later versions throw away any document with that hook.";
    return { when: `Helm ${helm} never runs`, why, advice: MIGRATE };
  }
  const advice = "Create the CRDs with kubectl first.";
  if (operation === "upgrade")
    return {
      when: "Helm 2 does not run on upgrade",
      why: "Helm 2 runs crd-install on the first install only.",
      advice,
    };
  const flag = flags.noCrdHook
    ? "--no-crd-hook"
    : flags.dryRun
      ? "--dry-run"
      : flags.noHooks
        ? "--no-hooks"
        : undefined;
  if (flag === "--dry-run") {
    const why =
      "A dry run creates no CRD, so Helm 2 skips validation altogether, with a warning. With --no-crd-hook it validates.";
    return {
      when: "--dry-run skips, along with all validation",
      why,
      advice: "Do not take this dry run as proof that the chart installs.",
    };
  }
  if (flag)
    return {
      when: `${flag} skips`,
      why: `With ${flag}, Helm 2 validates the manifest without these CRDs.`,
      advice: `Leave out ${flag}, or create the CRDs with kubectl first.`,
    };
  return {
    when: "deletes it again by its policy",
    why: "Helm 2 applies a hook's delete policy to CRDs too.",
    advice: "Remove the hook-succeeded delete policy.",
  };
}

export const crdInstallHook: Rule = {
  name: "crd-install-hook",
  manual: {
    summary: "A CRD is a Helm 2 crd-install hook, and the hook does not run.",
    explanation:
      "Helm 3 and 4 discard these documents. Helm 2.10 to 2.17 create them before validating the manifest, on install only. There, --no-crd-hook and --no-hooks skip them, and --dry-run skips all validation with a warning unless --no-crd-hook is given too. Helm 2 is modelled from its source, not recorded.",
    example: {
      "templates/crd.yaml": lampCrd({ metadata: hookFor("crd-install") }),
      "templates/lamp.yaml": lamp(),
    },
  },
  find({ trace, failures }): NewProblem[] {
    const { deployment } = trace;
    const crds = crdsAmong(trace.objects);
    const hooks =
      deployment.operation === "uninstall" ? [] : crds.filter(({ delivery }) => delivery === "crd-install");
    const elsewhere = new Set(
      crds.filter(({ delivery }) => delivery !== "crd-install").map(({ ref }) => ref.name),
    );
    const only = hooks.filter(({ ref }) => !elsewhere.has(ref.name));
    const starved = unknownKinds(failures).filter(({ cause }) =>
      crdsServing(trace, cause.subject.ref).some((crd) => only.includes(crd)),
    );
    const missing =
      starved.length > 0 ? only : only.filter(({ object }) => !isSupplied(trace.intended, object));
    const [first] = missing.length > 0 ? missing : trace.deployer.runsCrdInstallHooks ? only : [];
    if (!first) return [];
    const source = placeOf(first, ["metadata", "annotations", "helm.sh/hook"]);
    if (missing.length === 0) {
      const { names, pick } = namedCrds(only);
      const why =
        "Helm 2 creates them before it validates the manifest, on install only. Helm 3 and 4 throw the documents away.";
      return [
        {
          severity: "note",
          key: "hook",
          message: `${names} ${pick("relies", "rely")} on the crd-install hook, which only Helm 2 runs`,
          why,
          advice: MIGRATE,
          subjects: only,
          providers: only,
          source,
        },
      ];
    }
    const { when, why, advice } = skipping(trace);
    const { names, pick } = namedCrds(missing);
    const subjects = subjectsOf(starved);
    return [
      {
        severity: starved.length > 0 ? "error" : "warning",
        key: "hook",
        message:
          starved.length > 0
            ? `${needing(subjects)} a CRD from a crd-install hook, which ${when}`
            : `${names} ${pick("is", "are")} left out: ${pick("it is a", "each is a")} crd-install hook, which ${when}`,
        why,
        advice,
        subjects: starved.length > 0 ? subjects : missing,
        providers: missing,
        source,
        failures: starved,
      },
    ];
  },
};
