import { at, type Json, listAt, sameJson, textAt, textsAt } from "../../json/value.ts";
import { parseKubeVersion } from "../built-in.ts";
import { isBetaCrd, readCrd } from "../crd.ts";
import { decoderProblem, unknownField } from "../decode/decode-error.ts";
import { Field } from "../field.ts";
import { readingOf } from "../kinds/handler.ts";
import { validateMetadata } from "../metadata.ts";
import { dns1035Label, dnsSubdomain } from "../names.ts";
import { annotation } from "../objects.ts";
import type { FieldProblem, KubeObject } from "../types.ts";
import { validateCaBundleChange, validateConversion } from "./conversion.ts";
import { decodeCrd } from "./decode-crd.ts";
import { validateVersions } from "./versions.ts";

/**
 * All that keeps a new CRD from being stored as written: unknown fields, wrong types and broken rules.
 * Whether its defaults fit their schema and its CEL rules compile is left to `ApiServer.write`.
 */
export function validateCrd(object: KubeObject, kubeVersion: string): FieldProblem[] {
  const { minor } = parseKubeVersion(kubeVersion);
  const { value, decodeErrors } = decodeCrd(object, minor);
  const { dropped, undecodable } = readingOf(value, decodeErrors);
  return [
    ...dropped.map(unknownField),
    ...undecodable.map(decoderProblem),
    ...validateDecodedCrd(value, undefined, minor),
  ];
}

export function validateDecodedCrd(
  crd: KubeObject,
  live: KubeObject | undefined,
  minor: number,
): FieldProblem[] {
  const { spec } = crd;
  const fullName = `${textAt(spec, "names", "plural")}.${textAt(spec, "group")}`;
  const nameRule = (name: string): string[] => [
    ...dnsSubdomain(name),
    ...(name === fullName || live ? [] : ['must be spec.names.plural+"."+spec.group']),
  ];
  const mayPreserve = isBetaCrd(crd) || (live !== undefined && readCrd(live).preservesUnknownFields);
  return [
    ...validateMetadata(crd, nameRule, minor),
    ...validateGroupAndScope(spec),
    ...validateVersions(crd, live, minor, validateNames(at(spec, "names"))),
    ...validateConversion(crd),
    ...(live ? [] : validateFirstStoredVersion(crd)),
    ...validateApproval(crd, live),
    ...(at(spec, "preserveUnknownFields") === true && !mayPreserve ? [cannotPreserve()] : []),
  ];
}

function cannotPreserve(): FieldProblem {
  return Field.at("spec", "preserveUnknownFields").invalid(
    true,
    "cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead",
  );
}

function validateGroupAndScope(spec: Json | undefined): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const [group, groupField] = [textAt(spec, "group"), Field.at("spec", "group")];
  if (!group) problems.push(groupField.required());
  else if (dnsSubdomain(group).length > 0)
    problems.push(groupField.invalid(group, dnsSubdomain(group).join(",")));
  else if (!group.includes("."))
    problems.push(groupField.invalid(group, "should be a domain with at least one dot"));

  const [scope, scopeField, scopes] = [
    textAt(spec, "scope"),
    Field.at("spec", "scope"),
    ["Cluster", "Namespaced"],
  ];
  if (!scope) problems.push(scopeField.required());
  else if (!scopes.includes(scope)) problems.push(scopeField.unsupported(scope, scopes));
  return problems;
}

function validateNames(names: Json | undefined): FieldProblem[] {
  const field = Field.at("spec", "names");
  const keys = ["plural", "singular", "kind", "listKind"];
  const problems = keys.filter((key) => !textAt(names, key)).map((key) => field.child(key).required());
  const check = (place: Field, name: string, mixedCase: boolean): void => {
    const complaints = dns1035Label(mixedCase ? name.toLowerCase() : name).join(",");
    const lead = mixedCase ? "may have mixed case, but should otherwise match: " : "";
    if (complaints) problems.push(place.invalid(name, lead + complaints));
  };
  const checkEach = (key: string): void =>
    textsAt(names, key).forEach((name, index) => check(field.child(key, index), name, false));

  for (const key of keys)
    if (textAt(names, key)) check(field.child(key), textAt(names, key), /kind$/i.test(key));
  checkEach("shortNames");
  const kind = textAt(names, "kind");
  if (kind && kind === textAt(names, "listKind"))
    problems.push(field.child("listKind").invalid(kind, "kind and listKind may not be the same"));
  checkEach("categories");
  return problems;
}

function storedVersionsField(): Field {
  return Field.at("spec", "versions").renamed("status.storedVersions");
}

/** The server notes the first storage version in the status, and then complains of that too. */
function validateFirstStoredVersion(crd: KubeObject): FieldProblem[] {
  const [first, ...others] = readCrd(crd).versions.filter(({ storage }) => storage);
  if (!first) return [storedVersionsField().invalid(null, "must have at least one stored version")];
  return others
    .filter(({ name }) => name !== first.name)
    .map(({ name }) => storedVersionsField().invalid([first.name], `must have the storage version ${name}`));
}

const APPROVAL = "api-approved.kubernetes.io";

function approvalOf(crd: KubeObject): "missing" | "invalid" | "given" {
  const text = annotation(crd, APPROVAL);
  if (!text) return "missing";
  return text.startsWith("unapproved") || /^[a-z][a-z0-9+.-]*:\/\/[^/\s]/i.test(text) ? "given" : "invalid";
}

function validateApproval(crd: KubeObject, live: KubeObject | undefined): FieldProblem[] {
  const approval = approvalOf(crd);
  const isProtected = /(^|\.)(k8s|kubernetes)\.io$/.test(textAt(crd, "spec", "group"));
  if (!isProtected || isBetaCrd(crd) || approval === "given" || (live && approvalOf(live) === approval))
    return [];
  const field = Field.at("metadata", "annotations").key(APPROVAL);
  const demand = `protected groups must have approval annotation "${APPROVAL}"`;
  const see = "see https://github.com/kubernetes/enhancements/pull/1111";
  if (approval === "missing") return [field.required(`${demand}, ${see}`)];
  const text = annotation(crd, APPROVAL);
  return [field.invalid(text, `${demand} with either a URL or a reason starting with "unapproved", ${see}`)];
}

/** What is valid in a new CRD, but not as a change to the stored one. */
export function validateCrdChange(crd: KubeObject, live: KubeObject, minor: number): FieldProblem[] {
  const fixed = [["scope"], ["names", "kind"], ["group"], ["names", "plural"]];
  const changed = fixed
    .filter((path) => !sameJson(at(crd.spec, ...path), at(live.spec, ...path) ?? at(crd.spec, ...path)))
    .map((path) => Field.at("spec", ...path).invalid(at(crd.spec, ...path) ?? "", "field is immutable"));
  const versions = new Set(readCrd(crd).versions.map(({ name }) => name));
  const dropped = listAt(live, "status", "storedVersions").flatMap((stored, index) => {
    const name = textAt(stored);
    if (versions.has(name)) return [];
    const field = storedVersionsField().renamed(`status.storedVersions[${index}]`);
    return [field.invalid(name, minor >= 33 ? stillStored(name) : "must appear in spec.versions")];
  });
  return [...validateCaBundleChange(crd, live, minor), ...changed, ...dropped];
}

function stillStored(version: string): string {
  return (
    `missing from spec.versions; ${version} was previously a storage version, and must remain in spec.versions ` +
    `until a storage migration ensures no data remains persisted in ${version} and removes ${version} from status.storedVersions`
  );
}
