// The variables of `postBuild`: the `${…}` forms of a shell, and no others.
import { pathMatcher } from "../../repository/glob.ts";

/** `hasDefault` says whether the text goes on to give a value of its own. Undefined means that it is not set. */
export type Lookup = (name: string, hasDefault: boolean) => string | undefined;

/** Operands may hold variables, one level deep. */
const VARIABLE = /\$\$|\$\{(#?)([A-Za-z_]\w*)((?:\$\{[^{}]*\}|[^}$]|\$(?!\{))*)\}/g;
const OPERATION = /^(:?[-=+?]|:|##?|%%?|\/[/#%]?|\^\^?|,,?|$)(.*)$/s;

export function envsubst(text: string, lookup: Lookup): string {
  return text.replace(VARIABLE, (written, length: string, name: string | undefined, rest: string) => {
    if (name === undefined) return "$";
    const [, operator, operand = ""] = OPERATION.exec(rest) ?? [];
    if (operator === undefined) return written;
    // Flux reads all of `-`, `=`, `+` and `?` as giving a default.
    const hasDefault = /[-=+?]$/.test(operator);
    const value = lookup(name, hasDefault) ?? "";
    if (length) return String(value.length);
    return hasDefault
      ? value || envsubst(operand, lookup)
      : operate(value, operator, envsubst(operand, lookup));
  });
}

function operate(value: string, operator: string, operand: string): string {
  const [, old = "", replacement = ""] = /^((?:\\.|[^/])*)\/?(.*)$/s.exec(operand) ?? [];
  const sought = old.replaceAll("\\/", "/");
  const cuts = Array.from({ length: value.length + 1 }, (_, index) => index);
  switch (operator) {
    case "^^":
      return value.toUpperCase();
    case ",,":
      return value.toLowerCase();
    case "^":
      return value.slice(0, 1).toUpperCase() + value.slice(1);
    case ",":
      return value.slice(0, 1).toLowerCase() + value.slice(1);
    case ":": {
      const [start, count] = operand.split(":").map(Number);
      return value.slice(start).slice(0, count);
    }
    case "#":
    case "##": {
      const matches = pathMatcher(operand);
      return value.slice(
        (operator === "#" ? cuts : cuts.reverse()).find((cut) => matches(value.slice(0, cut))),
      );
    }
    case "%":
    case "%%": {
      const matches = pathMatcher(operand);
      return value.slice(
        0,
        (operator === "%%" ? cuts : cuts.reverse()).find((cut) => matches(value.slice(cut))),
      );
    }
    case "/":
      return value.replace(sought, () => replacement);
    case "//":
      return value.replaceAll(sought, () => replacement);
    case "/#":
      return value.startsWith(sought) ? replacement + value.slice(sought.length) : value;
    case "/%":
      return value.endsWith(sought) ? value.slice(0, value.length - sought.length) + replacement : value;
    default:
      return value;
  }
}
