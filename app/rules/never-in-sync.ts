import { named, someOf } from "./evidence/phrases.ts";
import type { Rule } from "./rule.ts";

export const neverInSync: Rule = {
  name: "never-in-sync",
  manual: {
    summary: "An object comes out differently each time that the chart is rendered.",
    explanation:
      "Argo CD renders the chart again for each commit and whenever its cache runs out, and `lookup` finds nothing there. A random password, a generated certificate or a timestamp then changes, the Application is out of sync, and the next sync overwrites the old value.",
    example: {
      "templates/login.yaml":
        "apiVersion: v1\nkind: Secret\nmetadata: { name: login }\nstringData: { password: x{{ randAlphaNum 16 }} }\n",
    },
    flags: "--deployer argocd",
  },
  async find({ trace }) {
    const drifts = (await trace.deployer.drift?.()) ?? [];
    // A checksum in a workload only follows the Secret that it is of.
    const sorted = drifts.toSorted(
      (a, b) => Number(b.subject.ref.kind === "Secret") - Number(a.subject.ref.kind === "Secret"),
    );
    const [first] = sorted;
    if (!first) return [];
    const subjects = sorted.map(({ subject }) => subject);
    const { names, pick } = named(subjects);
    const looksUp = trace.rendering?.questions.some(({ by }) => by === "lookup");
    return [
      {
        severity: "warning",
        key: "chance",
        message: `${names} ${pick("changes", "change")} with every render, and will not stay in sync`,
        why: `A template uses a random value or the time. ${trace.deployer.name} renders the chart again for each commit, and the next sync overwrites the old value.${looksUp ? " The chart's `lookup` cannot keep it, since it finds nothing without a cluster." : ""}`,
        advice:
          "Give the value yourself, or name an existing Secret. Otherwise list the field under `ignoreDifferences`, with the sync option RespectIgnoreDifferences=true.",
        ...(sorted.length > 1 && {
          details: someOf(
            sorted.map(({ subject, source }) => `${subject.label}: ${source.file}:${source.line}`),
          ),
        }),
        subjects,
        source: first.source,
      },
    ];
  },
};
