import type { Unappliable } from "../trace/trace.ts";
import { byCause, ofKind, subjectsOf } from "./evidence/failures.ts";
import { named } from "./evidence/phrases.ts";
import type { NewProblem, Rule } from "./rule.ts";

const CAUSES: Record<Unappliable, { fault: string; why: string; advice: string }> = {
  "other-namespace": {
    fault: "a namespace other than the one that kubectl is given",
    why: "With --namespace, kubectl refuses every object that names another.",
    advice:
      "Set the namespace in the kubeconfig's context instead. Stowage's flag for that is --context-namespace.",
  },
  "generate-name": {
    fault: "a generateName and no name",
    why: "An apply looks an object up by its name. Only a creation can have the server make one up.",
    advice: "Give the object a name, or leave it out of the output and send it with `kubectl create`.",
  },
  "forced-server-side": {
    fault: "the sync option Force=true, together with server-side apply",
    why: "Argo CD applies with kubectl's code, which refuses --force with --server-side.",
    advice: "Drop Force=true from the annotation, or add Replace=true to make the object anew on every sync.",
  },
};

export const cannotApply: Rule = {
  name: "cannot-apply",
  manual: {
    summary: "kubectl refuses its input before the server sees it.",
    explanation:
      "`kubectl apply` refuses an object that has only a generateName, an object outside the namespace that it is given, and empty input. Helm takes all three. Under Argo CD, it also refuses Force=true with ServerSideApply=true.",
    example: {
      "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  generateName: settings-\n",
    },
    flags: "--deployer kubectl",
  },
  find: ({ failures }) => [
    ...byCause(ofKind(failures, "unappliable"), ({ cause }) => cause.why).map(({ key, all }): NewProblem => {
      const subjects = subjectsOf(all);
      const { names, pick } = named(subjects);
      const { fault, why, advice } = CAUSES[key];
      const message = `${names} ${pick("has", "have")} ${fault}`;
      return { severity: "error", key, message, why, advice, subjects, failures: all };
    }),
    ...ofKind(failures, "no-objects").map((failure): NewProblem => ({
      severity: "error",
      key: "no-objects",
      message: "The chart's output has no object to apply",
      why: "kubectl takes empty input for a mistake.",
      advice: "Switch on what is to be deployed. A chart that has only crds/ needs --include-crds.",
      subjects: [],
      failures: [failure],
    })),
  ],
};
