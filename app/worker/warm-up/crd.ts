// The warm-up chart's CRD. APP stands for a subchart's name.

const ENTRY = `type: array
maxItems: 16
items:
  description: One entry of
    the list.
  required:
  - name
  properties:
    name:
      description: |-
        ${"The name, by which APP knows it. ".repeat(8)}

        More info: https://example.org/names
      maxLength: 63
      pattern: ^[a-z]+$
      type: string
    port:
      anyOf:
      - type: integer
      - type: string
      x-kubernetes-int-or-string: true
    weight: { format: int32, minimum: 0, type: integer }
    limit: { description: At most., format: int64, maximum: 99, type: integer }
    since: { format: date-time, type: string }
    secure: { description: "Whether\\tit is \\"safe\\".\\n", type: boolean }
    scheme:
      default: http
      enum: [http, https]
      type: string
    path:
      minLength: 1
      type: string
    hosts:
      description: 'The hosts: all
        of them.'
      items:
        type: string
      minItems: 1
      type: array
      x-kubernetes-list-type: set
    extra:
      type: object
      x-kubernetes-preserve-unknown-fields: true
    secret:
      properties:
        key:
          description: Its key.
          type: string
        optional:
          default: false
          type: boolean
      type: object
    labels:
      additionalProperties:
        type: string
      type: object
      x-kubernetes-map-type: atomic
  type: object
x-kubernetes-list-map-keys:
- name
x-kubernetes-list-type: map`;

/** No object sets the field, so the rule is compiled, and the large library that would run it is not loaded. */
const RULE = `
  x-kubernetes-validations:
  - message: needs a port
    rule: '!has(self.since) || has(self.port) && self.name.size() > 0'`;

/** Every other one repeats a block, as generated schemas do. */
function field(name: string, index: number): string {
  const entry = index % 2 === 0 ? ENTRY : ENTRY.replace("One entry", `${name} — an entry`);
  const schema = index === 0 ? entry.replace("\nitems:", `$&${RULE}`) : entry;
  return `\n${name}:\n${schema.replace(/^/gm, "  ")}`.replaceAll("\n", `\n${" ".repeat(16)}`);
}

export function crdOf(fields: string[]): string {
  return `---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routes.APP.example.org
spec:
  group: APP.example.org
  names: { kind: Route, plural: routes }
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - { name: Age, type: date, jsonPath: .metadata.creationTimestamp }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:${fields.map(field).join("")}
`;
}
