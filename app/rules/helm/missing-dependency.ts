import { fileText } from "../../archive/source.ts";
import { lineAt } from "../../goyaml/error.ts";
import { groupOf } from "../../kube/objects.ts";
import { isBuiltInGroup } from "../../kube/built-in.ts";
import { knownProject } from "../../cluster/known-projects.ts";
import type { SourceLocation } from "../../helm/types.ts";
import type { Trace } from "../../trace/trace.ts";
import { ofKind, subjectsOf } from "../evidence/failures.ts";
import { listed } from "../evidence/phrases.ts";
import { crdsDefining } from "../evidence/suppliers.ts";
import type { NewProblem, Rule } from "../rule.ts";

function declarationOf({ source }: Trace, name: string): SourceLocation {
  const file = source.files.has("requirements.yaml") ? "requirements.yaml" : "Chart.yaml";
  const text = fileText(source, file);
  return { file, line: lineAt(text, Math.max(0, text.indexOf(name, text.indexOf("dependencies")))) };
}

function unbuilt(trace: Trace): NewProblem[] {
  const names = trace.source.unbuilt ?? [];
  if (names[0] === undefined) return [];
  return [
    {
      severity: "note",
      key: "unbuilt",
      message: `${listed(names, 3)} ${names.length === 1 ? "is" : "are"} not in charts/ yet`,
      why: "Stowage read the chart as it will be once its dependencies are built. Until then Helm refuses it.",
      advice: "Run `helm dependency build` in the chart's folder before you install it.",
      subjects: [],
      source: declarationOf(trace, names[0]),
      failures: [],
    },
  ];
}

export const missingDependency: Rule = {
  name: "missing-dependency",
  manual: {
    summary: "A declared dependency is not in charts/.",
    explanation:
      "Helm downloads nothing when it installs. Every dependency must be in charts/, even one that is disabled.",
    example: {
      "Chart.yaml":
        "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{ name: operator, version: 1.0.0 }]\n",
    },
  },
  find({ trace, failures }) {
    // The absent chart may well be what brings these kinds.
    const unknown = ofKind(failures, "no-such-kind").filter(({ cause: { subject } }) => {
      const group = groupOf(subject.ref.apiVersion);
      return !isBuiltInGroup(group) && !knownProject(group) && crdsDefining(trace, subject.ref).length === 0;
    });
    const missing = ofKind(failures, "missing-dependency").map((failure): NewProblem => {
      const { names } = failure.cause;
      return {
        severity: "error",
        key: "charts",
        message: `${listed(names, 3)} ${names.length === 1 ? "is declared as a dependency" : "are declared as dependencies"}, but not in charts/`,
        why: "Helm never fetches dependencies when it installs. Each must be in charts/, even a disabled one.",
        advice: "Run `helm dependency build` in the chart's folder, then check it again.",
        subjects: subjectsOf(unknown),
        source: declarationOf(trace, names[0] ?? ""),
        failures: [failure, ...unknown],
      };
    });
    return [...missing, ...unbuilt(trace)];
  },
};
