// A stack renders each release to survey it and again to deploy it, and all once more after any edit.
// One chart is rendered for each deployer.
import type { ChartSource } from "../archive/types.ts";
import { ByIdentity } from "../collections/by-identity.ts";
import { toJson } from "../gotemplate/value.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import { apisOf, kubeVersionOf } from "../helm/render/capabilities.ts";
import { renderChart } from "../helm/render/render.ts";
import type { RenderContext, Rendering } from "../helm/types.ts";
import { canonicalJson, type JsonObject, sameJson } from "../json/value.ts";
import { releaseKey } from "../release/ownership.ts";

/** Without and with the other releases' kinds, and the same before a change. */
const KEPT_PER_RELEASE = 4;

type Lookup = NonNullable<RenderContext["lookup"]>;

interface Kept {
  inputs: string;
  defaults: ResolvedChart["defaults"];
  /** Set if a template read the whole list, which leaves no question behind. */
  apis?: string[];
  lookups: { asked: Parameters<Lookup>; answer: JsonObject | undefined }[];
  rendering: Rendering;
}

const kept = new ByIdentity<ChartSource, Map<string, Kept[]>>();

function getsSameAnswers(
  { apis, lookups, rendering }: Kept,
  served: string[],
  { lookup }: RenderContext,
): boolean {
  if (apis && !sameJson(apis, served)) return false;
  const now = new Set(served);
  return (
    rendering.questions.every(({ by, api, found }) => by === "lookup" || now.has(api) === found) &&
    lookups.every(
      ({ asked, answer }) => (!lookup || now.has(asked[0])) && sameJson(lookup?.(...asked), answer),
    )
  );
}

/** The release's last rendering, if its values are the same and the cluster would answer its templates as it did. */
export async function renderUnlessKnown(resolved: ResolvedChart, context: RenderContext): Promise<Rendering> {
  const { source, helm, givenValues, defaults } = resolved;
  const { release, lookup, later = false, skipSchemaValidation = false } = context;
  const { version } = kubeVersionOf(context, helm);
  const inputs = canonicalJson([release, version, helm, later, skipSchemaValidation, toJson(givenValues)]);
  const served = apisOf(context, helm);
  const releases = kept.get(source, () => new Map());
  const key = releaseKey({ release: release.name, namespace: release.namespace });
  const earlier = releases.get(key) ?? [];
  const known = earlier.find(
    (each) => each.inputs === inputs && each.defaults === defaults && getsSameAnswers(each, served, context),
  );
  if (known) return known.rendering;

  const lookups: Kept["lookups"] = [];
  const noting: Lookup = (...asked) => {
    const noted: Kept["lookups"][number] = { asked, answer: undefined };
    lookups.push(noted);
    return (noted.answer = lookup?.(...asked));
  };
  let apis: Kept["apis"];
  const rendering = await renderChart(resolved, {
    ...context,
    lookup: noting,
    onApisListed: () => (apis = served),
  });
  if (rendering.errors.length === 0)
    releases.set(
      key,
      [{ inputs, defaults, apis, lookups, rendering }, ...earlier].slice(0, KEPT_PER_RELEASE),
    );
  return rendering;
}
