import type { RenderError } from "../../helm/types.ts";
import { starvedOf } from "../evidence/crd-texts.ts";
import { byCause, ofKind, type FailureOf } from "../evidence/failures.ts";
import { someOf } from "../evidence/phrases.ts";
import type { Evidence, NewProblem, Rule } from "../rule.ts";

const STAGES: Record<RenderError["stage"], { lead: string; why: string; advice: string }> = {
  values: {
    lead: "The values are not accepted",
    why: "Helm merges the values, and checks them against each values.schema.json, before it renders.",
    advice: "Correct the values.",
  },
  "kube-version": {
    lead: "The chart does not allow this Kubernetes version",
    why: "Helm compares kubeVersion in Chart.yaml with the server's version.",
    advice: "Choose a Kubernetes version in the chart's range, or widen the range.",
  },
  parse: {
    lead: "A template does not parse",
    why: "Helm parses every template before it renders any, so one syntax error stops the release.",
    advice: "Correct the template at the marked line.",
  },
  execute: {
    lead: "A template fails",
    why: "Helm renders every template before it sends any, so one that fails stops the release.",
    advice: "Give the value that the template expects, or correct the template at the marked line.",
  },
  fail: {
    lead: "The chart refuses to render",
    why: "The chart calls `fail` or `required` here: it checks its values, or the cluster, before it installs.",
    advice: "Do what the chart's message asks: set the value, or describe the cluster that it expects.",
  },
  yaml: {
    lead: "A template renders invalid YAML",
    why: "Helm reads each rendered document as YAML in order to sort it.",
    advice: "Check the indentation and quoting of what the marked line produces.",
  },
};

/** One absent library breaks every template that uses it. */
const NO_SUCH_TEMPLATE = /no template "([^".]*)/;

function causeKey({ cause: { error } }: FailureOf<"render">): string {
  const [, prefix] = NO_SUCH_TEMPLATE.exec(error.cause) ?? [];
  if (prefix !== undefined) return `templates of ${prefix}`;
  const [origin] = error.chain;
  return origin ? `${origin.file}:${origin.line}` : `${error.stage}:${error.chart}`;
}

function renderErrors(evidence: Evidence): NewProblem[] {
  return byCause(ofKind(evidence.failures, "render"), causeKey).map(({ key, first, all }) => {
    const { stage, cause, chain } = first.cause.error;
    const { lead, why, advice } = STAGES[stage];
    const [summary = "", ...more] = cause.trim().split("\n");
    // A CRD in a template that does not render is missing for that reason alone.
    const starved = starvedOf(
      evidence,
      all.flatMap(({ cause }) => cause.error.chain.at(-1)?.file ?? []),
    );
    const details = someOf([
      ...more.filter((line) => line.trim()),
      ...chain.slice(1).map(({ file, line }) => `included from ${file}:${line}`),
    ]);
    return {
      severity: "error",
      key,
      message: `${lead}: ${summary}`,
      why,
      advice,
      details,
      subjects: [],
      source: chain[0],
      failures: [...all, ...starved],
    };
  });
}

export const renderError: Rule = {
  name: "render-error",
  followsFromValues: true,
  manual: {
    summary: "Helm cannot load or render the chart.",
    explanation:
      "The finding gives the line and the includes that led to it. Stowage still renders and checks the other templates.",
    example: { "templates/check.yaml": '{{ required "host must be set" .Values.host }}\n' },
  },
  find(evidence) {
    const refusals = ofKind(evidence.failures, "not-installable").map((failure): NewProblem => ({
      severity: "error",
      key: failure.cause.file,
      message: `Helm refuses the chart: ${failure.cause.reason}`,
      why: "Helm checks this before it renders anything.",
      advice:
        "Fix what the message describes. A library chart can only be a dependency, and no file may be over 5 MiB.",
      subjects: [],
      source: { file: failure.cause.file, line: 1 },
      failures: [failure],
    }));
    return [...refusals, ...renderErrors(evidence)];
  },
};
