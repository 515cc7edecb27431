// Many repositories install some charts, or only their CRDs, with helmfile before Flux or Argo CD takes over.
import { glob } from "../repository/glob.ts";
import type { Repository } from "../repository/repository.ts";
import { glimpse } from "./recognise.ts";

/** The releases of the helmfiles in a folder called `bootstrap`, each with its file. They are templates, so this goes by their lines. */
export function bootstrapReleases(repository: Repository): Map<string, string> {
  const files = ["bootstrap/**", "*/bootstrap/**"].flatMap((pattern) => glob(repository, pattern));
  return new Map(
    files
      .filter(({ name, isFolder }) => !isFolder && /\.(?:ya?ml|gotmpl)$/.test(name))
      .flatMap(({ path }) => {
        const [, releases = ""] = glimpse(repository, path).split(/^releases:/m);
        return Array.from(
          releases.matchAll(/^ {0,2}- name: *["']?([\w.-]+)/gm),
          ([, name = ""]) => [name, path] as const,
        );
      }),
  );
}
