// The limits on what a CRD's rules may cost at worst.
import type { RuledNode } from "../crds/schema-survey.ts";
import type { Field } from "../field.ts";
import type { FieldProblem } from "../types.ts";
import { estimateCost } from "./estimate.ts";
import { asResource } from "./selections.ts";
import { largestSize, mostValues } from "./sizes.ts";
import { parse } from "./syntax.ts";

const RULE_BUDGET = 10_000_000;
const SCHEMA_BUDGET = 100_000_000;
const MOST_NAMED = 4;

/** For all the rules of one version's schema, which is at `root`. */
export function checkBudget(nodes: RuledNode[], root: Field, minor: number): FieldProblem[] {
  // Each release of CEL tracks more sizes, and what those after 1.34 cannot track is not known.
  const sizes = { of: largestSize, unknown: minor <= 34 ? 2 ** 64 : 1 };
  const costs = nodes.flatMap(({ schema, field, isResource, within }) => {
    const self = isResource ? asResource(schema) : schema;
    const runs = mostValues(
      self,
      within.map((each) => each.schema),
    );
    return (schema["x-kubernetes-validations"] ?? []).flatMap((rule, index) =>
      (["rule", "messageExpression"] as const).flatMap((key) => {
        const tree = parse(rule[key] ?? "");
        if (!tree) return [];
        const cost = estimateCost(tree, self, sizes) * (key === "rule" ? runs : 1);
        return [{ key, cost, place: field.child("x-kubernetes-validations", index, key) }];
      }),
    );
  });
  const problems = costs
    .filter(({ cost }) => cost > RULE_BUDGET)
    .map(({ key, cost, place }) => place.forbidden(exceeds(`estimated ${key} cost`, cost / RULE_BUDGET)));
  const total = costs.reduce((sum, { cost }) => sum + cost, 0);
  if (total <= SCHEMA_BUDGET) return problems;
  const dearest = costs.filter(({ cost }) => cost >= SCHEMA_BUDGET / 100).sort((a, b) => b.cost - a.cost);
  return [
    ...problems,
    ...dearest
      .slice(0, MOST_NAMED)
      .map(({ place }) =>
        place.forbidden(
          "contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema",
        ),
      ),
    root.forbidden(
      exceeds(
        "x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema",
        total / SCHEMA_BUDGET,
      ),
    ),
  ];
}

function exceeds(what: string, factor: number): string {
  const times = factor > 100 ? "more than 100" : factor.toFixed(factor < 1.5 ? 6 : 1);
  return `${what} exceeds budget by factor of ${times}x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared)`;
}
