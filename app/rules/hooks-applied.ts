import type { ChartObject } from "../deployment/objects.ts";
import type { Document } from "../helm/types.ts";
import { named } from "./evidence/phrases.ts";
import type { NewProblem, Rule } from "./rule.ts";

export const hooksApplied: Rule = {
  name: "hooks-applied",
  manual: {
    summary: "Hooks and tests are applied as plain objects.",
    explanation:
      "kubectl knows nothing of hooks. It creates them all after the other objects, waits for none and deletes none. It is a warning for a Job or Pod that is meant only for an uninstall or a rollback, and otherwise a note.",
    example: {
      "templates/clean-up.yaml":
        "apiVersion: v1\nkind: Pod\nmetadata:\n  name: clean-up\n  annotations: { helm.sh/hook: pre-delete }\nspec:\n  restartPolicy: Never\n  containers: [{ name: main, image: busybox }]\n",
    },
    flags: "--deployer kubectl",
  },
  find({ trace: { objects, rendering, deployment, deployer } }) {
    if (deployment.operation === "uninstall") return [];
    const events = new Map<Document, string[]>(rendering?.hooks.map((hook) => [hook, hook.events]));
    const plain = objects.filter(({ document, hook }) => !hook && events.has(document));
    const tearsDown = ({ ref, document }: ChartObject): boolean =>
      (ref.kind === "Job" || ref.kind === "Pod") &&
      !!events.get(document)?.every((event) => /-(?:delete|rollback)$/.test(event));
    const problem = (subjects: ChartObject[], severity: "warning" | "note", what: string): NewProblem[] => {
      if (subjects.length === 0) return [];
      const { names, pick } = named(subjects);
      return [
        {
          severity,
          key: severity,
          message: `${names} ${pick("is a hook", "are hooks")}${what}`,
          why: `${deployer.name} knows nothing of hooks. It creates them after the other objects, waits for none and deletes none.`,
          advice: "Pass --no-hooks to helm template, and run by hand those that the chart needs.",
          subjects,
        },
      ];
    };
    return [
      ...problem(plain.filter(tearsDown), "warning", " for an uninstall or rollback, and would run now"),
      ...problem(
        plain.filter((subject) => !tearsDown(subject)),
        "note",
        `, which ${deployer.name} applies like any object`,
      ),
    ];
  },
};
