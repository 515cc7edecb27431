import { fromJson } from "../../gotemplate/value.ts";
import { readYaml, YamlError } from "../../goyaml/read.ts";
import { writeYaml } from "../../goyaml/write.ts";
import { listAt, type Json, textAt } from "../../json/value.ts";
import { objectAt } from "../../kube/edit.ts";
import { annotation, label } from "../../kube/objects.ts";
import { wordAt } from "../../repository/documents.ts";
import type { Manifest } from "../../repository/manifest.ts";
import { RepositoryError } from "../../repository/place.ts";
import { STAND_IN } from "../../repository/stand-ins.ts";
import type { Context } from "../context.ts";
import type { Part } from "../types.ts";
import { dataOf } from "./data.ts";
import { envsubst } from "./envsubst.ts";

const SUBSTITUTE = "kustomize.toolkit.fluxcd.io/substitute";

/** A server refuses a word where it wants an address or a number. These addresses are kept for documentation. */
const SHAPES: [RegExp, string][] = [
  [/(?:^|_)(?:CIDR|SUBNET)S?(?:_|$)/i, "192.0.2.0/24"],
  [/(?:^|_)(?:V?IP|IPV4|ADDR|ADDRESS)(?:_|$)/i, "192.0.2.1"],
  [/(?:^|_)(?:PORT|REPLICAS|COUNT|P?UID|P?GID)$/i, "1"],
  [/(?:^|_)(?:SIZE|CAPACITY|MEMORY)$/i, "1Gi"],
];

/** A part's objects, with the variables of a Kustomization's `postBuild` filled in. */
export function substituted(
  context: Context,
  postBuild: Json | undefined,
  namespace: string,
  part: Part,
): Manifest[] {
  const variables = new Map<string, string>();
  const unknown: string[] = [];
  for (const reference of listAt(postBuild, "substituteFrom")) {
    const found = dataOf(context, reference, namespace);
    if (found === "unknown") unknown.push(`${textAt(reference, "kind")}/${textAt(reference, "name")}`);
    else for (const [name, value] of found.data) variables.set(name, value);
  }
  for (const [name, value] of Object.entries(objectAt(postBuild, "substitute")))
    variables.set(name, wordAt(value));
  if (variables.size + unknown.length === 0) return part.manifests;

  const noted = new Set<string>();
  return part.manifests.map((manifest) => {
    const { object, at } = manifest;
    const isExempt =
      label(object, SUBSTITUTE) === "disabled" || annotation(object, SUBSTITUTE) === "disabled";
    if (isExempt || !/\$[${]/.test(JSON.stringify(object))) return manifest;
    const text = envsubst(writeYaml(fromJson(object)), (name, hasDefault) => {
      const value = variables.get(name)?.replaceAll("\n", "");
      if (value === undefined ? unknown.length === 0 : value !== STAND_IN) return value;
      const why = value
        ? "It is encrypted."
        : `It may be set in ${unknown.join(" or ")}, which only the cluster has.`;
      if (!noted.has(name)) part.standIns.push({ what: `the variable ${name}`, why, at });
      noted.add(name);
      return hasDefault ? undefined : (SHAPES.find(([pattern]) => pattern.test(name))?.[1] ?? STAND_IN);
    });
    try {
      return { ...manifest, object: objectAt(readYaml(text)) };
    } catch (error) {
      if (!(error instanceof YamlError)) throw error;
      throw new RepositoryError(
        at,
        `with the variables of ${part.name} filled in, this is not YAML: ${error.reason}`,
      );
    }
  });
}
