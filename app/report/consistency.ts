import type { Report } from "./types.ts";

/** The first broken promise that the page relies on and a schema cannot state; undefined if there is none. */
export function findInconsistency(report: Report): string | undefined {
  return repeatedId(report) ?? misplacedChart(report) ?? danglingReference(report) ?? faultyStack(report);
}

function faultyStack({ stack, order = [] }: Report): string | undefined {
  if (!stack) return undefined;
  const names = new Set(stack.parts.map(({ name }) => name));
  if (names.size < stack.parts.length) return "two parts have the same name";
  const named = [...order.flat(), ...stack.needs.flatMap(({ from, to }) => [from, to])];
  if (named.some((name) => !names.has(name))) return "the order or a need names a part that is not there";
  return stack.parts.flatMap(({ reports }) => reports.map(findInconsistency)).find(Boolean);
}

function repeatedId({ charts, objects, findings }: Report): string | undefined {
  const lists = [
    ...Object.entries({ charts, objects, findings }),
    ...findings.map(({ fixes }) => ["fixes", fixes] as const),
  ];
  const repeated = lists.find(([, list]) => new Set(list.map(({ id }) => id)).size < list.length);
  return repeated && `two ${repeated[0]} have the same id`;
}

/** A parent that always comes first also rules out cycles. */
function misplacedChart({ charts }: Report): string | undefined {
  const earlier = new Set<string>();
  for (const { id, parent } of charts) {
    if (parent !== undefined && !earlier.has(parent)) return "a subchart does not come after its parent";
    earlier.add(id);
  }
  return undefined;
}

function danglingReference({ steps, charts, objects, needs, findings, ledger }: Report): string | undefined {
  if (objects.some(({ step }) => step >= steps.length)) return "an object names a step that is not there";
  const chartIds = new Set(charts.map(({ id }) => id));
  if (objects.some(({ chart }) => !chartIds.has(chart))) return "an object names a chart that is not there";

  const objectIds = new Set(objects.map(({ id }) => id));
  const references = {
    "a need": needs.flatMap(({ from, to }) => (to === undefined ? [from] : [from, to])),
    "a finding": findings.flatMap((finding) => finding.objectIds),
    "a CRD": ledger.flatMap(({ usedBy }) => usedBy),
  };
  const dangling = Object.entries(references).find(([, ids]) => ids.some((id) => !objectIds.has(id)));
  return dangling && `${dangling[0]} names an object that is not there`;
}
