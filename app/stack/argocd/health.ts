import { baseName, type Repository, walk } from "../../repository/repository.ts";
import { savedText } from "../../text/encoding.ts";

/** As a key of argocd-cm, in the older `resource.customizations`, and in the operator's `resourceHealthChecks`. */
const HEALTH_CHECK = [
  /^[^#\n]*resource\.customizations\.health\.argoproj\.io_Application["']?\s*[:=]/m,
  /^[ \t]*"?argoproj\.io\/Application"?:\s*health\.lua:/m,
  /^[ \t-]*group: argoproj\.io\s+kind: Application\s+check:/m,
];

/**
 * Whether the repository gives Argo CD a health check for Applications, without which a wave does not wait for one.
 * Argo CD is often installed from outside the stack, so every YAML file counts: a ConfigMap, a patch or chart values.
 */
export function hasApplicationHealthCheck(repository: Repository): boolean {
  const enter = (folder: string): boolean => !/^(?:\.|node_modules$)/.test(baseName(folder));
  for (const { path, isFolder } of walk(repository, "", enter)) {
    const bytes = !isFolder && /\.ya?ml(?:\.\w+)?$/.test(path) && repository.read(path);
    const text = bytes ? savedText(bytes) : "";
    if (text.includes("argoproj.io") && HEALTH_CHECK.some((pattern) => pattern.test(text))) return true;
  }
  return false;
}
