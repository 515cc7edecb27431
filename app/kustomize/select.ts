import { GoError } from "../gotemplate/functions.ts";
import { at, type Json, textAt } from "../json/value.ts";
import { selects } from "../kube/admission/selectors.ts";
import { groupOf, versionOf } from "../kube/objects.ts";
import type { ObjectRef } from "../kube/types.ts";
import { type Place, RepositoryError } from "../repository/place.ts";
import { firstMatch } from "../sprig/regex-engine.ts";
import { idsOf, type Resource, type Resources } from "./resources.ts";

const LITERAL = /^[\w-]+$/;

/** The objects that a `target` or `select` takes. Its names and kinds are regular expressions. */
export function select(resources: Resources, target: Json, place: Place): Resource[] {
  const name = textAt(target, "name");
  const candidates = LITERAL.test(name) ? resources.named(name) : [...resources.all];
  return candidates.filter((resource) => isSelected(resource, target, place));
}

export function isSelected(resource: Resource, target: Json, place: Place): boolean {
  const ids = idsOf(resource);
  const fits = (key: string, textOf: (id: ObjectRef) => string): boolean =>
    ids.some((id) => matchesWhole(textAt(target, key), textOf(id), place));
  const has = (key: string, map: string): boolean =>
    selects(parseSelector(textAt(target, key)), at(resource.object, "metadata", map));
  return (
    fits("kind", ({ kind }) => kind) &&
    fits("name", ({ name }) => name) &&
    fits("namespace", ({ namespace }) => namespace) &&
    fits("group", ({ apiVersion }) => groupOf(apiVersion)) &&
    fits("version", ({ apiVersion }) => versionOf(apiVersion)) &&
    has("labelSelector", "labels") &&
    has("annotationSelector", "annotations")
  );
}

export function matchesWhole(pattern: string, text: string, place: Place): boolean {
  if (pattern === "" || pattern === text) return true;
  if (LITERAL.test(pattern)) return false;
  try {
    return firstMatch(`^(?:${pattern})$`, text) !== undefined;
  } catch (error) {
    throw error instanceof GoError ? new RepositoryError(place, error.message) : error;
  }
}

/** From kubectl's syntax: `a=b,c!=d,e in (f,g),!h`. */
function parseSelector(text: string): Json {
  const terms = text.match(/(?:[^,(]|\([^)]*\))+/g) ?? [];
  return {
    matchExpressions: terms.map((term) => {
      const [, not, key = "", sign, values = ""] =
        /^(!)?\s*([^\s=!]+)\s*(==?|!=|in\b|notin\b)?\s*\(?([^)]*)/.exec(term.trim()) ?? [];
      const comparison = sign === "!=" || sign === "notin" ? "NotIn" : "In";
      return {
        key,
        operator: sign ? comparison : not ? "DoesNotExist" : "Exists",
        values: values.split(",").map((value) => value.trim()),
      };
    }),
  };
}
