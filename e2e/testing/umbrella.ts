import { WIDGET, WIDGET_CRD } from "./charts.ts";

export const configMaps = (count: number) =>
  `{{- range until ${count} }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: page-{{ . }}\n{{- end }}\n`;

export const GADGET_CRD = WIDGET_CRD.replaceAll("widget", "gadget").replace("Widget", "Gadget");

/** A Widget in the parent, its CRD in the `operator` subchart's `folder`, and a `db` that is off. */
export function umbrella(folder: "crds" | "templates"): Record<string, string> {
  return {
    "Chart.yaml": `apiVersion: v2
name: shop
version: 1.0.0
dependencies:
  - { name: operator, version: 2.1.0, condition: operator.enabled }
  - { name: postgres, version: 9.0.0, alias: db, tags: [storage] }
`,
    "values.yaml": "operator: { enabled: true }\ntags: { storage: false }\n",
    "templates/widget.yaml": WIDGET,
    "templates/pages.yaml": configMaps(3),
    "charts/operator/Chart.yaml": "apiVersion: v2\nname: operator\nversion: 2.1.0\n",
    [`charts/operator/${folder}/widgets.yaml`]: WIDGET_CRD,
    "charts/postgres/Chart.yaml": "apiVersion: v2\nname: postgres\nversion: 9.0.0\n",
    "charts/postgres/templates/login.yaml": "apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n",
  };
}
