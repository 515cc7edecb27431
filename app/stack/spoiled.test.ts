import { expect, test } from "vitest";
import { InputError } from "../errors/input.ts";
import { readYaml } from "../goyaml/read.ts";
import { isObject, type Json } from "../json/value.ts";
import { repositoryWith } from "../repository/testing/repository.ts";
import { readStack } from "./read.ts";

const GIT = "repoURL: 'https://example.com/a'";
const SOURCE = "sourceRef: {kind: GitRepository, name: flux-system}";

const FILES = {
  "root/application.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {sources: [
    {${GIT}, path: app, kustomize: {images: [a=b:1], commonLabels: {a: b}, replicas: [{name: a, count: 1}]}},
    {${GIT}, chart: a, helm: {valueFiles: [$v/app/map.yaml], parameters: [{name: a, value: b}], valuesObject: {a: 1}}},
    {${GIT}, ref: v}]}}`,
  "root/set.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: s}, spec: {goTemplate: true,
    generators: [{matrix: {generators: [{list: {elements: [{a: b}]}}, {git: {${GIT}, files: [{path: app/map.yaml}], values: {a: b}}}]}}],
    template: {metadata: {name: "{{ .a }}"}, spec: {source: {${GIT}, path: app}}}}}`,
  "root/flux.yaml": `{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: k}, spec: {${SOURCE},
    path: app, dependsOn: [{name: a}], commonMetadata: {labels: {a: b}}, postBuild: {substituteFrom: [{kind: Secret, name: a}]}}}`,
  "root/release.yaml": `{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: h}, spec: {values: {a: 1},
    chart: {spec: {chart: app, ${SOURCE}, valuesFiles: [app/map.yaml]}}, valuesFrom: [{kind: ConfigMap, name: a}],
    postRenderers: [{kustomize: {patches: [{target: {kind: A}, patch: "[]"}]}}]}}`,
  "app/map.yaml":
    "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {a: b}}, data: {a: '${A}'}}",
  "app/kustomization.yaml": `{resources: [map.yaml], namespace: a, secretGenerator: [{name: a, literals: [a=b], files: [map.yaml]}],
    patches: [{path: map.yaml}, {target: {name: a, labelSelector: "!a"}, patch: "- {op: add, path: /b, value: 1}"}],
    replacements: [{source: {kind: Secret}, targets: [{select: {kind: ConfigMap}, fieldPaths: [data.a]}]}]}`,
};

/** Copies of a value in which one part is of another type. */
function spoiled(value: Json): Json[] {
  const inner = Array.isArray(value)
    ? value.flatMap((item, index) => spoiled(item).map((each) => value.with(index, each)))
    : Object.entries(isObject(value) ? value : {}).flatMap(([key, child = null]) =>
        spoiled(child).map((each) => ({ ...(value as object), [key]: each })),
      );
  return [null, 1, "a: [", [null], { a: {} }, ...inner];
}

test.each(Object.entries(FILES))(
  "%s, with any field of a wrong type, is read or refused in words",
  async (file, text) => {
    expect((await readStack(repositoryWith(FILES), "root")).parts).toHaveLength(4);
    for (const content of spoiled(readYaml(text))) {
      const written = JSON.stringify(content);
      const outcome = await readStack(repositoryWith({ ...FILES, [file]: written }), "root").then(
        // Lines are worked out when they are first asked for.
        (stack) => void JSON.stringify(stack),
        (error: unknown) => (error instanceof InputError ? undefined : error),
      );
      expect({ written, outcome }).toEqual({ written, outcome: undefined });
    }
  },
);
