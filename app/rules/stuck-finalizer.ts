import { labelOf } from "../deployment/objects.ts";
import { byCause, ofKind, touchesOf } from "./evidence/failures.ts";
import { listed, named, someOf } from "./evidence/phrases.ts";
import { lamp, lampCrd, tokenReader, tokenSecret } from "./manual-examples.ts";
import type { NewProblem, Rule } from "./rule.ts";

export const stuckFinalizer: Rule = {
  name: "stuck-finalizer",
  manual: {
    summary: "A deletion waits for an operator that is deleted with it.",
    explanation:
      "An object with a finalizer stays until its operator removes the finalizer. Helm deletes Deployments before custom resources, so the operator is gone by then. This is an error where the deployer waits for the deletion, and otherwise a warning: the object stays behind, and so do its CRD and namespace if they are deleted. Only finalizers in the chart or the cluster files are seen.",
    example: {
      "crds/lamp.yaml": lampCrd(),
      "templates/lamp.yaml": lamp({ metadata: "finalizers: [example.org/cool-down]" }),
      "templates/operator.yaml": tokenReader("operator"),
      "templates/token.yaml": tokenSecret(),
    },
    flags: "--uninstall --wait",
  },
  find({ trace, failures }) {
    const waits = ofKind(failures, "held");
    const held = touchesOf(trace).flatMap(({ subject, effect }) => {
      const hold = effect === "delete" && trace.intended.server.holdOn(subject.ref);
      return hold ? { subject, hold } : [];
    });
    return byCause(held, ({ hold }) => hold.operators.map(labelOf).join()).map(
      ({ key, first, all }): NewProblem => {
        const subjects = all.map(({ subject }) => subject);
        const own = waits.filter(({ cause }) => subjects.includes(cause.subject));
        const operators = first.hold.operators.map(labelOf);
        const finalizers = listed(all.flatMap(({ hold }) => hold.finalizers));
        const { names, pick } = named(subjects);
        return {
          severity: own.length > 0 ? "error" : "warning",
          key,
          message: `${names} ${pick("stays", "stay")} in Terminating: the finalizer ${finalizers} waits for ${listed(operators)}, which is deleted first`,
          why: `Only its operator removes a finalizer, and a CRD or namespace waits for all that it holds. ${trace.deployer.name} ${own.length > 0 ? "waits for the deletion until the timeout" : "does not wait, and reports success"}.`,
          advice:
            "Delete the resources while their operator runs: by hand, in a pre-delete hook, or as a release of their own.",
          assumes: "that no other operator removes the finalizer",
          details: someOf(all.map(({ hold }) => `${labelOf(hold.on)}: ${hold.finalizers.join(", ")}`)),
          subjects,
          providers: trace.objects.filter(({ label }) => operators.includes(label)),
          failures: own,
        };
      },
    );
  },
};
