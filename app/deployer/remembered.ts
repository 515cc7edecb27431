// A stack renders each release to survey it and again to deploy it, and all once more after any edit.
import type { ChartSource } from "../archive/types.ts";
import { ByIdentity } from "../collections/by-identity.ts";
import { toJson } from "../gotemplate/value.ts";
import type { ResolvedChart } from "../helm/chart/types.ts";
import { renderChart } from "../helm/render/render.ts";
import type { RenderContext, Rendering } from "../helm/types.ts";
import { canonicalJson, type JsonObject, sameJson } from "../json/value.ts";
import { releaseKey } from "../release/ownership.ts";
import { toText } from "../text/encoding.ts";

/** Without and with the other releases' kinds, and the same before a change. */
const KEPT_PER_RELEASE = 4;

type Lookup = NonNullable<RenderContext["lookup"]>;

interface Kept {
  inputs: string;
  defaults: ResolvedChart["defaults"];
  apiVersions: readonly string[];
  lookups: { asked: Parameters<Lookup>; answer: JsonObject | undefined }[];
  rendering: Rendering;
}

const kept = new ByIdentity<ChartSource, Map<string, Kept[]>>();
const listsApis = new ByIdentity<ChartSource, boolean>();

/** Whether a template may read the list of APIs in a way that leaves no question behind. */
function readsWholeList(source: ChartSource): boolean {
  return listsApis.get(source, () =>
    [...source.files].some(
      ([path, bytes]) => path.includes("templates/") && /\.APIVersions\b(?!\.Has)/.test(toText(bytes)),
    ),
  );
}

function getsSameAnswers(
  { apiVersions, lookups, rendering }: Kept,
  source: ChartSource,
  context: RenderContext,
): boolean {
  const [then, now] = [new Set(apiVersions), new Set(context.apiVersions)];
  const isSameList = then.size === now.size && apiVersions.every((api) => now.has(api));
  if (
    !isSameList &&
    (readsWholeList(source) || rendering.questions.some(({ api }) => then.has(api) !== now.has(api)))
  )
    return false;
  return lookups.every(
    ({ asked, answer }) => now.has(asked[0]) && sameJson(context.lookup?.(...asked), answer),
  );
}

/** The release's last rendering, if its values are the same and the cluster would answer its templates as it did. */
export async function renderUnlessKnown(resolved: ResolvedChart, context: RenderContext): Promise<Rendering> {
  const { source, helm, givenValues, defaults } = resolved;
  const { apiVersions, lookup, ...fixed } = context;
  const inputs = canonicalJson({ ...fixed, helm, canLookUp: !!lookup, values: toJson(givenValues) });
  const releases = kept.get(source, () => new Map());
  const key = releaseKey({ release: fixed.release.name, namespace: fixed.release.namespace });
  const earlier = releases.get(key) ?? [];
  const known = earlier.find(
    (each) => each.inputs === inputs && each.defaults === defaults && getsSameAnswers(each, source, context),
  );
  if (known) return known.rendering;

  const lookups: Kept["lookups"] = [];
  const noting: Lookup = (...asked) => {
    const noted: Kept["lookups"][number] = { asked, answer: undefined };
    lookups.push(noted);
    return (noted.answer = lookup?.(...asked));
  };
  const rendering = await renderChart(resolved, { ...context, lookup: lookup && noting });
  if (rendering.errors.length === 0)
    releases.set(
      key,
      [{ inputs, defaults, apiVersions, lookups, rendering }, ...earlier].slice(0, KEPT_PER_RELEASE),
    );
  return rendering;
}
