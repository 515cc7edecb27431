import { type Rendered, crdsAmong, servedApis } from "../../deployment/objects.ts";
import type { ClusterQuestion } from "../../helm/types.ts";
import type { Trace } from "../../trace/trace.ts";

/** The questions that were answered with no, and that the chart's own CRDs turn into yes. */
export function prematureQuestions({ rendering, objects, intended }: Trace): ClusterQuestion[] {
  const late = crdsAmong(objects).filter(
    ({ delivery, ref }) => delivery !== "crds" && intended.server.get(ref),
  );
  const apis = new Set(
    late
      .flatMap(({ object }) => servedApis(object))
      .flatMap((api) => [api, api.slice(0, api.lastIndexOf("/"))]),
  );
  const names = new Set(late.map(({ ref }) => ref.name));
  return (rendering?.questions ?? []).filter(({ by, api, name, found }) => {
    if (found) return false;
    return by === "capabilities"
      ? apis.has(api)
      : api.endsWith("/CustomResourceDefinition") && names.has(name ?? "");
  });
}

/** What the same chart and values would render once this operation is over. */
export async function renderAfterwards(
  { intended, resolved, deployment, deployer }: Trace,
  revision: number,
): Promise<Omit<Rendered, "rendering">> {
  return resolved
    ? deployer.render(intended.server, resolved, deployment, revision)
    : { manifest: [], hooks: [], dropped: [] };
}
