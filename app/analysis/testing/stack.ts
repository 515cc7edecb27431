import { yamlOf } from "../../deployment/testing/manifests.ts";
import { repositoryWith } from "../../repository/testing/repository.ts";
import { readStack } from "../../stack/read.ts";
import { diagnoseStack } from "../stack.ts";

/** Files are text, objects or lists of objects. A folder with templates/ or crds/ gets a Chart.yaml. */
async function supplied(files, path) {
  const texts = Object.entries(files).map(([file, content]) => [file, yamlOf(content)]);
  const folders = Object.keys(files).flatMap((file) => /^(.*)\/(?:templates|crds)\//.exec(file)?.[1] ?? []);
  const charts = folders.map((folder) => [
    `${folder}/Chart.yaml`,
    `{ apiVersion: v2, name: ${folder.replace(/.*\//, "")}, version: 1.0.0 }`,
  ]);
  const repository = repositoryWith(Object.fromEntries([...charts, ...texts]));
  return { stack: await readStack(repository, path), supply: { repository, find: async () => undefined } };
}

export async function checkStack(
  files,
  { path = "helmfile.yaml", earlier = undefined, apiVersions = [] } = {},
) {
  return diagnoseStack({
    ...(await supplied(files, path)),
    earlier: earlier && (await supplied(earlier, path)),
    helm: 4,
    cluster: { kubeVersion: "1.34", apiVersions, files: [] },
  });
}

/** Whether it passes, and how: `fails`, `retries` or `passes`; then each finding's severity and rule. */
export async function summaryOf(files, options) {
  const { outcome, findings } = (await checkStack(files, options)).report;
  const result = outcome.succeeds ? (outcome.retries ? "retries" : "passes") : "fails";
  return [result, ...findings.map(({ severity, rule }) => `${severity} ${rule}`)].join(", ");
}
