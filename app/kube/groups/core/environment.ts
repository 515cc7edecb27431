import { asPrefix, configKey, dnsSubdomain, qualifiedName, variableName } from "../../names.ts";
import { canonicalQuantity } from "../../quantity.ts";
import type { Part } from "../part.ts";

const ONE_AT_A_TIME = "may not have more than one field specified at a time";

export function validateEnvironment(container: Part): void {
  const nameRule = variableName(container.minor);
  for (const variable of container.items("env")) {
    variable.need("name")?.follows(nameRule);
    const source = variable.find("valueFrom");
    if (source) validateValueFrom(source, variable.has("value"));
  }
  for (const source of container.items("envFrom")) {
    source.find("prefix")?.follows(nameRule);
    const references = ["configMapRef", "secretRef"].flatMap((key) => source.find(key) ?? []);
    for (const reference of references) reference.need("name")?.follows(asPrefix(dnsSubdomain));
    const whole = source.namedAs(container, "envFrom");
    if (references.length === 0) whole.invalid("must specify one of: `configMapRef` or `secretRef`", "");
    if (references.length > 1) whole.invalid(ONE_AT_A_TIME, "");
  }
}

function validateValueFrom(source: Part, hasValue: boolean): void {
  validateFieldRef(source.find("fieldRef"), variableFields(source.minor));
  validateResourceFieldRef(source.find("resourceFieldRef"));
  for (const reference of ["configMapKeyRef", "secretKeyRef"].flatMap((key) => source.find(key) ?? [])) {
    reference.get("name").follows(dnsSubdomain);
    reference.need("key")?.follows(configKey);
  }
  source.find("fileKeyRef")?.asDeclared();
  const { length } = Object.keys(source.object);
  if (length === 0)
    source.invalid(
      "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
      "",
    );
  else if (hasValue) source.invalid("may not be specified when `value` is not empty", "");
  else if (length > 1) source.invalid(ONE_AT_A_TIME, "");
}

const MAPS = ["metadata.annotations", "metadata.labels"];
const IDENTITY = ["metadata.name", "metadata.namespace", "metadata.uid"];
export const VOLUME_FIELDS = [...MAPS, ...IDENTITY];

function variableFields(minor: number): string[] {
  const addresses = [
    "status.hostIP",
    ...(minor >= 28 ? ["status.hostIPs"] : []),
    "status.podIP",
    "status.podIPs",
  ];
  return [...IDENTITY, "spec.nodeName", "spec.serviceAccountName", ...addresses];
}

const POD_FIELDS = [
  ...MAPS,
  ...variableFields(Infinity),
  "spec.restartPolicy",
  "spec.schedulerName",
  "status.phase",
];

export function validateFieldRef(reference: Part | undefined, supported: string[]): void {
  const path = reference?.need("fieldPath");
  if (!reference || !path) return;
  const unconvertible = (why: string): void => path.invalid(`error converting fieldPath: ${why}`);
  const version = reference.get("apiVersion").text;
  if (version !== "v1") return unconvertible(`unsupported pod version: ${version}`);
  const [, map, key = ""] = /^(.+?)\['(.*)'\]$/s.exec(path.text) ?? [];
  if (map === undefined) {
    // An old name of the field.
    const name = path.text === "spec.host" ? "spec.nodeName" : path.text;
    if (POD_FIELDS.includes(name)) path.withValue(name).oneOf(supported);
    else unconvertible(`field label not supported: ${name}`);
  } else if (!MAPS.includes(map)) unconvertible(`field label does not support subscript: ${path.text}`);
  else path.namedAs(reference).follows(qualifiedName, map === "metadata.labels" ? key : key.toLowerCase());
}

const RESOURCES = ["limits", "requests"].flatMap((bound) =>
  ["cpu", "ephemeral-storage", "memory"].map((name) => `${bound}.${name}`),
);
const BYTE_DIVISORS = "1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei";

export function validateResourceFieldRef(reference: Part | undefined): void {
  const resource = reference?.need("resource");
  if (!reference || !resource || /^(limits|requests)\.hugepages-/.test(resource.text)) return;
  resource.oneOf(RESOURCES);
  const divisor = reference.get("divisor");
  if (divisor.quantity === 0n || !RESOURCES.includes(resource.text)) return;
  const name = resource.text.replace(/.*\./, "").replace("ephemeral-", "local ephemeral ");
  const allowed = name === "cpu" ? "1m and 1" : BYTE_DIVISORS;
  if (!allowed.split(/, | and /).includes(canonicalQuantity(divisor.value)))
    divisor.invalid(
      `only divisor's values ${allowed} are supported with the ${name} resource`,
      resource.text,
    );
}
