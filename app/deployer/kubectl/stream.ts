// What `helm template` prints, which is all that kubectl knows of a chart.
import type { ChartObject, ReadCrdFile, Rendered } from "../../deployment/objects.ts";
import type { ResolvedChart } from "../../helm/chart/types.ts";
import { firstOnly } from "../client-errors.ts";
import { loadingFailures } from "../helm/render.ts";
import { CRDS, RENDER } from "../helm/run.ts";
import { OPERATION_TRAITS } from "../helm/versions.ts";
import { renderFailures, unreadableFiles } from "../render.ts";
import type { Run } from "../run.ts";

interface Output {
  /** In the order printed. */
  stream: ChartObject[];
  leftOut: ChartObject[];
}

/** To kubectl a hook's annotations mean nothing. */
function asPlain(subject: ChartObject): ChartObject {
  return { ...subject, delivery: "template", hook: undefined };
}

export function streamOf(
  run: Run,
  resolved: ResolvedChart,
  files: ReadCrdFile[],
  { rendering, manifest, hooks, dropped }: Rendered,
): Output {
  const { deployment } = run;
  const { includeCrds, noHooks } = deployment.flags;
  const folder = files.flatMap(({ objects }) => objects);
  const unrendered = [
    ...loadingFailures(resolved, { ...deployment, operation: "install" }, OPERATION_TRAITS[deployment.helm]),
    ...renderFailures(rendering),
  ];
  const unreadable = unreadableFiles(includeCrds ? files : []);
  if (unrendered.length + unreadable.length > 0) run.begin({ ...RENDER, label: "helm template" });
  run.checkpoint(unrendered, firstOnly, "Error: ");
  run.checkpoint(unreadable, firstOnly, "error: ");

  const leftOut = [...(includeCrds ? [] : folder), ...(noHooks ? hooks : []), ...dropped];
  if (leftOut.length > 0) {
    run.begin({ ...CRDS, label: "Not printed", skipped: true });
    run.skip(leftOut);
  }
  return {
    stream: [...(includeCrds ? folder : []), ...manifest, ...(noHooks ? [] : hooks.map(asPlain))],
    leftOut,
  };
}
