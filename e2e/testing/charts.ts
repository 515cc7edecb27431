export const WIDGET_CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
`;

export const WIDGET = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: main\n";

/** Installs, until `widget` is switched on: nothing supplies its kind. */
export const OPTIONAL_WIDGET = {
  "values.yaml": "# Off by default.\nwidget: false\n",
  "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n",
  "templates/widget.yaml": `{{- if .Values.widget }}\n${WIDGET}{{- end }}\n`,
};
