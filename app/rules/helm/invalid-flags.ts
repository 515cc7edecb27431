import type { FlagClash } from "../../trace/trace.ts";
import { byCause, ofKind } from "../evidence/failures.ts";
import type { NewProblem, Rule } from "../rule.ts";

const CLASHES: Record<FlagClash, Pick<NewProblem, "message" | "why" | "advice">> = {
  "force-replace": {
    message: "Helm refuses --force-replace, formerly --force, together with server-side apply",
    why: "Helm 4 applies server-side by default, and can replace objects only when it writes client-side.",
    advice: "Leave the flag out, or add --server-side=false.",
  },
  "force-conflicts": {
    message: "Helm refuses --force-conflicts when it writes client-side",
    why: "Only server-side apply has conflicts. Helm 4 writes client-side with --server-side=false, and for a release that was last written that way, as by Helm 3.",
    advice: "Leave --force-conflicts out, or pass --server-side=true.",
  },
  "two-forces": {
    message: "Helm refuses --force-replace together with --force-conflicts",
    why: "One is for writing client-side, and the other for server-side apply.",
    advice: "Leave out --force-replace, or its old name --force.",
  },
  "hide-secret": {
    message: "Helm refuses --hide-secret outside a dry run",
    why: "The flag hides Secrets from what a dry run prints.",
    advice: "Leave it out, or add --dry-run.",
  },
  labels: {
    message: "A label given with --labels is reserved or invalid",
    why: "The labels go on the release's Secret, beside Helm's own.",
    advice: "Use valid Kubernetes labels other than name, owner, status, version, createdAt and modifiedAt.",
  },
};

export const invalidFlags: Rule = {
  name: "invalid-flags",
  manual: {
    summary: "Helm refuses this combination of flags.",
    explanation:
      "Helm 4 refuses --force with server-side apply, and --force-conflicts without it. Helm 3 and 4 refuse --hide-secret outside a dry run, and a reserved or invalid label in --labels.",
    example: { "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: shop }\n" },
    flags: "--force-replace --force-conflicts",
  },
  find: ({ failures }) =>
    byCause(ofKind(failures, "refused-flags"), ({ cause }) => cause.clash).map(({ key, all }) => ({
      severity: "error",
      key,
      ...CLASHES[key],
      subjects: [],
      failures: all,
    })),
};
