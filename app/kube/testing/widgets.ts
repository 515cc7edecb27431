import { ApiServer } from "../api-server.ts";

export const STRING = { type: "string" };
export const INTEGER = { type: "integer" };

export const object = (properties, more = {}) => ({ type: "object", properties, ...more });
export const list = (items, more = {}) => ({ type: "array", items, ...more });
export const ruled = (schema, rule, more = {}) => ({
  ...schema,
  "x-kubernetes-validations": [{ rule, ...more }],
});

export function version(name, spec = object({ size: INTEGER }), more = {}) {
  return { name, served: true, storage: true, schema: { openAPIV3Schema: object({ spec }) }, ...more };
}

/** The CRD of Widget, with this schema for its `spec`, and these fields over the CRD's own. */
export function crd(spec = undefined, more = {}) {
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [version("v1", spec)],
      ...more,
    },
  };
}

export function betaCrd(more = {}) {
  const spec = { group: "example.com", version: "v1", names: { kind: "Widget", plural: "widgets" }, ...more };
  return { ...crd(), apiVersion: "apiextensions.k8s.io/v1beta1", spec };
}

export function widget(spec = {}, metadata = {}, apiVersion = "example.com/v1") {
  return { apiVersion, kind: "Widget", metadata: { name: "main", ...metadata }, spec };
}

export const WIDGET = { apiVersion: "example.com/v1", kind: "Widget", namespace: "default", name: "main" };
export const CRD = {
  apiVersion: "apiextensions.k8s.io/v1",
  kind: "CustomResourceDefinition",
  namespace: "",
  name: "widgets.example.com",
};

/** A server that holds these objects, with short ways to write to it as Helm. */
export function cluster(objects = [], kubeVersion = "1.34") {
  const server = new ApiServer(kubeVersion);
  server.seed(objects, "default");
  const by =
    (method) =>
    (sent, more = {}) =>
      server.write({ object: sent, namespace: "default", manager: "helm", method, ...more });
  return { server, create: by("create"), apply: by("apply"), patch: by("patch") };
}

/** What the server finds wrong with a Widget's `spec`. */
export async function faultsOf(schema, spec, method = "create", kubeVersion = "1.34") {
  const { refusal } = await cluster([crd(schema)], kubeVersion)[method](widget(spec));
  return refusal?.fields.map(({ message }) => message) ?? [];
}
