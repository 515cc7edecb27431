import { counted } from "../report/counted.ts";
import { ofKind, subjectsOf } from "./evidence/failures.ts";
import { hookFor, lampCrd } from "./manual-examples.ts";
import type { Rule } from "./rule.ts";

export const crdNotEstablished: Rule = {
  name: "crd-not-established",
  manual: {
    summary: "A health check meets new CRDs before the server has established them.",
    explanation:
      "The API server establishes new CRDs one after another. Argo CD takes one that is waiting its turn for degraded, and fails the try if it has to wait for that wave. This is a race, which a few CRDs win and many lose. The retry finds them established.",
    example: {
      "templates/crds.yaml": `{{- range until 8 }}\n---\n${lampCrd().replaceAll("example.org", "shop{{ . }}.example.org")}{{- end }}\n`,
      "templates/done.yaml": `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: done\n  ${hookFor("post-install")}\n`,
    },
    flags: "--deployer argocd",
  },
  find({ trace, failures }) {
    const all = ofKind(failures, "not-established");
    if (all.length === 0) return [];
    const { name, operation } = trace.deployer;
    return [
      {
        severity: "warning",
        key: "health",
        message: `${name} checks the health of ${counted(all.length, "new CRD")} before all are established`,
        why: `The API server establishes new CRDs one after another, and ${name} takes one that is waiting its turn for degraded.`,
        advice: `Give the ${operation} a retry policy, as an automated one has by default. Or deploy the CRDs beforehand, on their own.`,
        assumes: "that it loses this race, as it did on every try with this many CRDs",
        subjects: subjectsOf(all),
        failures: all,
      },
    ];
  },
};
