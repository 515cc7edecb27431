import { lastAppliedBytes } from "../kube/size.ts";
import { counted } from "../report/counted.ts";
import { refusedFor, subjectsOf } from "./evidence/failures.ts";
import { named, someOf } from "./evidence/phrases.ts";
import type { Rule } from "./rule.ts";

export const tooLargeToApply: Rule = {
  name: "too-large-to-apply",
  manual: {
    summary: "Client-side apply cannot fit an object into its annotation.",
    explanation:
      "`kubectl apply` and Argo CD keep a copy of each object in its `last-applied-configuration` annotation, and an object's annotations may hold 256 KiB in all. Large CRDs and dashboards do not fit. Helm keeps its copy elsewhere, so the same chart installs with Helm.",
    example: {
      "templates/dashboard.yaml":
        'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: dashboard }\ndata: { panels: {{ repeat 300000 "x" }} }\n',
    },
    flags: "--deployer argocd",
  },
  find({ trace, failures }) {
    const all = refusedFor(failures, "too-large-to-apply");
    if (all.length === 0) return [];
    const subjects = subjectsOf(all);
    const { names, pick } = named(subjects);
    return [
      {
        severity: "error",
        key: "annotation",
        message: `${names} ${pick("is", "are")} too large for ${trace.deployer.name} to apply client-side`,
        why: "Client-side apply keeps a copy of the object in an annotation, and an object's annotations may hold 256 KiB in all.",
        advice: "Use server-side apply, which needs no copy.",
        details: someOf(
          subjects.map(
            ({ ref, object }) =>
              `${ref.name}: ${counted(Math.ceil(lastAppliedBytes(object) / 1024), "kibibyte")}`,
          ),
        ),
        subjects,
        failures: all,
      },
    ];
  },
};
