import type { Problem } from "../../rules/rule.ts";
import type { Fixer } from "../fixer.ts";
import { safeName } from "../output/attachments.ts";
import { extraStep } from "../subjects.ts";
import { escapeBraces } from "../text/spell.ts";

function namespacesOf({ subjects }: Problem): string[] {
  return [...new Set(subjects.map(({ ref }) => ref.namespace))];
}

export const createNamespace: Fixer = {
  id: "create-namespace",
  *propose(problem, { deployment, trace }) {
    const names = namespacesOf(problem);
    if (problem.key === deployment.namespace) {
      const title = `Have ${trace.deployer.name} create the namespace ${problem.key}`;
      yield { title, cost: "An uninstall leaves the namespace.", flags: { createNamespace: true } };
      return;
    }
    yield {
      title: `Create the namespace ${names.join(" and ")} first`,
      cost: `It is ${extraStep(trace)} on each new cluster, and an uninstall leaves the namespace.`,
      before: names.map((name) => ({ run: "create-namespace", name })),
    };
  },
};

export const addNamespace: Fixer = {
  id: "add-namespace",
  *propose(problem) {
    const names = namespacesOf(problem);
    const template = (name: string): string =>
      `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${escapeBraces(JSON.stringify(name))}\n  annotations:\n    helm.sh/resource-policy: keep\n`;
    yield {
      title: `Add the namespace ${names.join(" and ")} to the chart`,
      cost: "The install then fails where the namespace exists already, and the name does not follow the values.",
      edit: (editor) =>
        names.forEach((name) => editor.create(`templates/namespace-${safeName(name)}.yaml`, template(name))),
    };
  },
};
