// One Application or HelmRelease, given beside its chart.
import { InputError } from "../errors/input.ts";
import type { Declaration } from "../flags/settings.ts";
import { withModules } from "../gotemplate/functions.ts";
import { textAt } from "../json/value.ts";
import { documentsIn, isKind, manifestsOf } from "../repository/manifest.ts";
import { topOf } from "../repository/place.ts";
import { repositoryOf } from "../repository/repository.ts";
import { readApplication } from "../stack/argocd/application.ts";
import { contextOf } from "../stack/context.ts";
import { readHelmRelease } from "../stack/flux/helm-release.ts";
import type { Part } from "../stack/types.ts";
import { type TextFile, toBytes } from "../text/encoding.ts";
import { settingsOf } from "./deployments.ts";

/** The file may also hold what the object refers to, such as a ConfigMap with its values. */
function partIn({ name, text }: TextFile): Part {
  const repository = repositoryOf(new Map([[name, toBytes(text)]]));
  const read = (dialect: "kubectl" | "kustomize"): ReturnType<typeof manifestsOf> =>
    manifestsOf(documentsIn(repository, name, topOf(name), dialect));
  const [forArgo, forFlux] = [read("kubectl"), read("kustomize")];
  const parts = [
    ...forArgo
      .filter((each) => isKind(each, "argoproj.io", "Application"))
      .map((each) => readApplication(each)),
    ...forFlux
      .filter((each) => isKind(each, "helm.toolkit.fluxcd.io", "HelmRelease"))
      .map((each) => readHelmRelease(each, contextOf(forFlux))),
  ];
  const [part] = parts;
  if (part && parts.length === 1) return part;
  throw new InputError(
    part
      ? `${name} has ${parts.length} Applications and HelmReleases. Give the one for this chart, or check them all as a stack.`
      : `${name} has no Argo CD Application and no Flux HelmRelease.`,
  );
}

export async function readDeclaration(file: TextFile): Promise<Declaration> {
  const part = await withModules(() => partIn(file));
  const { name, options, charts, unread, standIns } = part;
  const label = `${options.kind === "application" ? "Application" : "HelmRelease"}/${name}`;
  const [chart] = charts;
  if (!chart || charts.length > 1)
    throw new InputError(
      `${label} names ${chart ? "several Helm charts. Check it as a stack" : "no Helm chart"}.`,
    );
  const { deployer, flags } = settingsOf(part, chart, "install");
  return {
    label,
    declaredAs: { name, namespace: textAt(part.declaredBy?.object, "metadata", "namespace") },
    deployer,
    chart,
    flags: { install: flags, upgrade: settingsOf(part, chart, "upgrade").flags },
    unread: [...unread, ...standIns].map(({ what, why }) => ({ what, why })),
  };
}
