// A stack's report is redacted as a whole, against all that its parts were made from.
import { chartFromFiles } from "../archive/source.ts";
import { emptyCluster } from "../cluster/cluster.ts";
import type { Deployment } from "../deployment/deployment.ts";
import { apiOf, objectsOf } from "../deployment/objects.ts";
import { DEFAULT_SETTINGS } from "../flags/settings.ts";
import type { SharedReport } from "../report/shared.ts";
import type { Report } from "../report/types.ts";
import type { Rollout } from "../rollout/types.ts";
import { Censor } from "./censor.ts";
import { mapTexts, textsOf } from "./map-texts.ts";
import { gatherMaterial, type Inputs } from "./material.ts";
import { gatherSources } from "./sources.ts";

const REFERENCE = /^(?:name|parent|after|order|parts|from|to)$/;

/** A repository's layout and names are public, as a chart's are. What its files hold besides is not. */
function namesIn({ stack, members, removed, presumedKinds, needs }: Rollout, report: Report): string[] {
  const all = [...members, ...removed];
  const notes = [
    ...stack.unread,
    ...stack.standIns,
    ...all.flatMap(({ unread, part }) => [...unread, ...part.standIns]),
  ];
  return [
    stack.path,
    stack.environment ?? "",
    ...presumedKinds,
    ...needs.flatMap(({ bootstrappedBy }) => bootstrappedBy ?? []),
    ...notes.flatMap(({ what, at }) => [what, at.file]),
    ...(report.stack?.missingCharts ?? []).flatMap((chart) => Object.values(chart)),
    ...report.findings.flatMap(({ source }) => source?.file ?? []),
    ...all.flatMap(({ name, part, deployments }) => [
      name,
      part.name,
      part.namespace,
      part.at.file,
      ...part.after.map((other) => other.name),
      ...deployments.flatMap(({ deployment: { release, namespace, manifests = [] } }) => [
        release,
        namespace,
        ...manifests.flatMap((document) =>
          objectsOf(document, "template", namespace).flatMap(({ label, ref }) => [
            document.file,
            label,
            apiOf(ref),
            ...Object.values(ref),
          ]),
        ),
      ]),
    ]),
  ].filter(Boolean);
}

function inputsOf(rollout: Rollout, report: Report): Inputs {
  const traces = [...rollout.removed, ...rollout.members].flatMap((member) => member.traces);
  const deployments = traces.map(({ deployment }) => deployment);
  const { kubeVersion, apiVersions } = report.scenario;
  const deployment: Deployment = {
    ...DEFAULT_SETTINGS,
    helm: report.scenario.helm,
    source: chartFromFiles("", {}),
    values: deployments.flatMap(({ values, earlier }) => [...values, ...earlier.values]),
    otherFlags: deployments.flatMap(({ otherFlags }) => otherFlags),
    earlier: { values: [] },
  };
  const before = traces[0]?.before ?? emptyCluster({ kubeVersion, apiVersions, files: [] }, []);
  const objects = traces.flatMap((trace) => [...trace.objects, ...(trace.previous?.manifest ?? [])]);
  const sources = deployments.flatMap(({ source, earlier }) => [source, earlier.source ?? source]);
  return { trace: { deployment, before, objects }, stack: { sources, names: namesIn(rollout, report) } };
}

export function redactStack(draft: SharedReport, rollout: Rollout): SharedReport {
  const { report } = draft;
  const { material } = gatherMaterial(inputsOf(rollout, report), { values: false, ticked: [], chart: false });
  const own = report.stack?.parts.flatMap(({ reports }) => reports) ?? [];
  const flat: Report = {
    ...report,
    charts: own.flatMap(({ charts }) => charts),
    objects: own.flatMap(({ objects }) => objects),
    ledger: own.flatMap(({ ledger }) => ledger),
  };
  const censor = new Censor(material.chart, gatherSources(flat, textsOf(report), material));
  // A part is referred to by its name, which a value may happen to equal.
  const names = new Set(report.stack?.parts.map(({ name }) => name));
  const censored = mapTexts(report, (text, place) =>
    REFERENCE.test(place.key) && names.has(text) ? text : censor.censor(text, place),
  );
  const review = Object.fromEntries(
    Object.entries(draft.review).map(([id, entry]) => [censor.censor(id, { key: "id", file: "" }), entry]),
  );
  return { report: censored, review, view: draft.view, hidden: censor.hiddenCount, omitted: [] };
}
