import { completeReport } from "../../analysis/complete.ts";
import { diagnose } from "../../analysis/diagnose.ts";
import { chartFromFiles } from "../../archive/source.ts";
import { toHtml } from "../../exports/html.ts";
import { toMarkdown } from "../../exports/markdown.ts";
import { toScenario, DEFAULT_SETTINGS } from "../../flags/settings.ts";
import { toSvg } from "../../graph/draw/report-svg.ts";
import { decodeLink, encodeLink } from "../../link/link.ts";
import { toSarif } from "../../exports/sarif.ts";
import { toSavedReport } from "../../report/saved.ts";
import { redact } from "../redact.ts";

export const base64 = (text) => Buffer.from(text).toString("base64");
export const set = (text) => ({ kind: "set", text });
export const file = (text, name = "values.yaml") => ({ kind: "file", name, text });

export const crd = (size = "{type: string, enum: [small, large]}", metadata = "") => `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com, ${metadata}}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: ${size}
`;
export const widget = (name = "main", size = "small", metadata = "") => `
apiVersion: example.com/v1
kind: Widget
metadata:
  name: ${name}
  ${metadata}
spec:
  size: ${size}
`;
export const secret = (data) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n${data}\n`;

export function diagnoseChart(files, scenario = {}) {
  const chart = chartFromFiles("shop", {
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0",
    ...files,
  });
  return diagnose(toScenario({ chart }, { ...DEFAULT_SETTINGS, ...scenario }));
}

export async function share(files, scenario, choices = {}) {
  const diagnosis = await diagnoseChart(files, scenario);
  const report = await completeReport(diagnosis);
  return {
    report,
    ...redact({ report, review: {}, omitted: [] }, diagnosis, {
      values: false,
      ticked: [],
      chart: false,
      ...choices,
    }),
  };
}

export async function sharedForms(shared) {
  return {
    link: toSavedReport(await decodeLink((await encodeLink(shared)).fragment)),
    json: toSavedReport(shared),
    html: toHtml(shared),
    markdown: toMarkdown(shared.report),
    sarif: toSarif(shared.report),
    svg: toSvg(shared.report).svg,
  };
}

/** The forms that show the marker. Only "unredacted" should, and it must, or the test would prove nothing. */
export async function formsWith(marker, { report, shared }) {
  const forms = { unredacted: JSON.stringify(report), ...(await sharedForms(shared)) };
  return Object.keys(forms).filter((name) => marker.test(forms[name]));
}
