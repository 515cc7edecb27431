import { renderAgainst, type Rendered } from "../../plan/render.ts";
import type { ClusterQuestion } from "../../helm/types.ts";
import { crdsAmong, servedApis } from "../../plan/objects.ts";
import type { Trace } from "../../plan/trace.ts";

/** The questions that were answered with no, and that the chart's own CRDs turn into yes. */
export function prematureQuestions({ rendering, objects, mended }: Trace): ClusterQuestion[] {
  const late = crdsAmong(objects).filter(
    ({ delivery, ref }) => delivery !== "crds" && mended.server.get(ref),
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
export function renderAfterwards({ mended, resolved, scenario }: Trace, revision: number): Promise<Rendered> {
  return renderAgainst(mended.server, resolved, scenario, revision);
}
