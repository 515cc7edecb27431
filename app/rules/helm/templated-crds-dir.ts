import { fileText } from "../../archive/source.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import { lineAt } from "../../goyaml/error.ts";
import type { SourceLocation } from "../../helm/types.ts";
import { isObject, type Json } from "../../json/value.ts";
import { subjectOf, type Failure } from "../../trace/trace.ts";
import { starvedOf } from "../evidence/crd-texts.ts";
import { ofKind, subjectsOf } from "../evidence/failures.ts";
import { listed } from "../evidence/phrases.ts";
import { placeOf } from "../evidence/places.ts";
import { lampCrd } from "../manual-examples.ts";
import type { Evidence, NewProblem, Rule } from "../rule.ts";

type Path = (string | number)[];

/** Other braces may be meant for the operator, which has templates of its own. */
const HELM_ACTION = /\{\{-?\s*(include |template |[^}]*\.(Values|Release|Chart|Capabilities)\b)/;

/** The first string that holds one of Helm's actions. A schema may hold them on purpose, as documentation or defaults. */
function actionIn(value: Json | undefined, path: Path): Path | undefined {
  if (typeof value === "string") return HELM_ACTION.test(value) ? path : undefined;
  const children = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  for (const [key, child] of children) {
    const found =
      key === "openAPIV3Schema" || key === "description" ? undefined : actionIn(child, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

interface Templated {
  source: SourceLocation;
  file: string;
  subject?: ChartObject;
  failures: Failure[];
}

function unreadableFiles(evidence: Evidence): Templated[] {
  const { trace, failures } = evidence;
  return ofKind(failures, "unreadable-crd-file").flatMap((failure) => {
    const { file } = failure.cause.source;
    const text = fileText(trace.source, file);
    const action = text.search(/(^\s*|[:-] +)\{\{/m);
    if (action < 0 || !failure.cause.error) return [];
    return [
      {
        file,
        source: { file, line: lineAt(text, text.indexOf("{{", action)) },
        failures: [failure, ...starvedOf(evidence, [file])],
      },
    ];
  });
}

function literalActions(evidence: Evidence): Templated[] {
  const { trace, failures } = evidence;
  return trace.objects.flatMap((subject) => {
    const path = subject.delivery === "crds" ? actionIn(subject.object, []) : undefined;
    if (!path) return [];
    const { file } = subject.document;
    const refused = ofKind(failures, "refused").filter(
      (failure) => subjectOf(failure) === subject && failure.cause.refusal.message.includes("{{"),
    );
    const starved = refused.length > 0 ? starvedOf(evidence, [file]) : [];
    return [{ file, subject, source: placeOf(subject, path), failures: [...refused, ...starved] }];
  });
}

export const templatedCrdsDir: Rule = {
  name: "templated-crds-dir",
  manual: {
    summary: "A file in crds/ holds template syntax, which is not rendered there.",
    explanation:
      "The braces either make the file invalid or end up in the cluster as written. Braces inside a schema are not reported, because they are often meant for the operator.",
    example: { "crds/lamp.yaml": lampCrd({ metadata: 'labels: {{ include "labels" . }}' }) },
  },
  find(evidence): NewProblem[] {
    const found = [...unreadableFiles(evidence), ...literalActions(evidence)];
    if (found.length === 0) return [];
    const files = [...new Set(found.map(({ file }) => file))];
    const failures = [...new Set(found.flatMap((each) => each.failures))];
    const subjects = [
      ...new Set([...found.flatMap(({ subject }) => subject ?? []), ...subjectsOf(failures)]),
    ];
    return [
      {
        severity: failures.length > 0 ? "error" : "warning",
        key: "crds",
        message: `${listed(files)} ${files.length === 1 ? "holds" : "hold"} template syntax, which Helm does not render in crds/`,
        why: `${evidence.trace.deployer.name} sends the files in crds/ exactly as they are, so the braces ${failures.length > 0 ? "make them invalid" : "end up in the cluster"}.`,
        advice:
          "Write the values out in the file, or move it to templates/ if nothing in the release uses its kind.",
        subjects,
        source: found[0]?.source,
        files,
        failures,
      },
    ];
  },
};
