import { gzipSync } from "node:zlib";
import { yamlOf } from "../../deployment/testing/manifests.ts";

export const packed = (bytes) => btoa(gzipSync(bytes).toString("base64"));

/** One revision's Secret as Helm writes it. `objects` are the manifest; the other options are fields of its JSON. */
export function releaseSecret(revision, status, objects = [], options = {}) {
  const { name = "demo", namespace = "demo", defaults = {}, description = "", ...fields } = options;
  const release = {
    name,
    namespace,
    version: revision,
    info: { status, description },
    chart: { metadata: { name: "shop", version: `0.${revision}.0` }, values: defaults, files: null },
    manifest: objects.map((object) => `---\n# Source: shop/templates/all.yaml\n${yamlOf(object)}`).join(""),
    ...fields,
  };
  return {
    apiVersion: "v1",
    kind: "Secret",
    type: "helm.sh/release.v1",
    metadata: {
      name: `sh.helm.release.v1.${name}.v${revision}`,
      namespace,
      labels: { name, owner: "helm", status, version: String(revision) },
    },
    data: { release: packed(JSON.stringify(release)) },
  };
}
