import type { Deployment } from "../deployment/deployment.ts";
import { loadChart } from "../helm/chart/load.ts";
import type { Redaction, SharedReport } from "../report/shared.ts";
import { toText } from "../text/encoding.ts";

/** YAML deflates about sixfold, so this leaves room for the report in a link. */
const MOST_BYTES = 48 * 1024;

/** The chart's files for a link, or why it cannot have them. */
export function smallChart({
  source,
  earlier,
  helm,
}: Deployment): Pick<SharedReport, "chartFiles"> & Pick<Redaction, "chartObstacle"> {
  if (source.files.size === 0) return { chartObstacle: "there is none" };
  if (earlier.source) return { chartObstacle: "an upgrade needs two charts" };

  // What .helmignore hides may be private, but a hidden CRD is what a finding is about.
  const ignored = new Set(loadChart(source, helm).ignored);
  const isCrd = (bytes: Uint8Array): boolean => /^kind: *["']?CustomResourceDefinition/m.test(toText(bytes));
  const kept = [...source.files].filter(([name, bytes]) => !ignored.has(name) || isCrd(bytes));
  if (kept.reduce((sum, [, bytes]) => sum + bytes.length, 0) > MOST_BYTES)
    return { chartObstacle: "it is larger than 48 KiB" };

  const files = kept.map(([name, bytes]) => ({ name, text: toText(bytes) }));
  if (files.some(({ text }) => text.includes("\ufffd")))
    return { chartObstacle: "it has files that are not text" };
  return { chartFiles: { form: source.form, files } };
}
