import { crdsAmong } from "../../deployment/objects.ts";
import { ofKind } from "../evidence/failures.ts";
import type { Rule } from "../rule.ts";

const inKiB = (bytes: number): string => `${Math.round(bytes / 1024).toLocaleString("en")} KiB`;

export const releaseTooLarge: Rule = {
  name: "release-too-large",
  manual: {
    summary: "The release does not fit in its 1 MiB Secret.",
    explanation:
      "The Secret holds the parent chart's files and the whole manifest, gzipped and in base64. Stowage's gzip is not Go's, so the size may be off by about 1%. A large release is first judged by samples, which can miss one that repeats long stretches of random data.",
    example: {
      "templates/big.yaml":
        "{{- range $i := until 3 }}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: { name: big-{{ $i }} }\ndata: { noise: {{ randAlpha 400000 }} }\n{{- end }}\n",
    },
  },
  find: ({ trace, failures }) =>
    ofKind(failures, "too-large").map((failure) => {
      const { templates = [], files = [] } = trace.resolved?.chart ?? {};
      const rendered = new Map<string, number>();
      for (const { file, text } of new Set(
        trace.objects.filter(({ delivery }) => delivery !== "crds").map(({ document }) => document),
      )) {
        rendered.set(file, (rendered.get(file) ?? 0) + text.length);
      }
      const largest = [
        ...[...templates, ...files].map(({ file, bytes }) => ({ file, size: bytes.length, as: "as a file" })),
        ...[...rendered].map(([file, size]) => ({ file, size, as: "rendered" })),
      ]
        .sort((a, b) => b.size - a.size)
        .slice(0, 5);
      return {
        severity: "error",
        key: "secret",
        message: `The release takes about ${inKiB(failure.cause.bytes)} packed, and its Secret holds 1,024 KiB`,
        why: "Helm stores all files of the parent chart and everything that it rendered, gzipped, in one Secret. A subchart's files, its crds/ included, are not stored.",
        advice:
          "Move large CRDs to a subchart's crds/ or a chart of their own, and add what Helm does not need to .helmignore.",
        assumes: "that releases are stored in Secrets, as by default",
        details: largest.map(({ file, size, as }) => `${file}: ${inKiB(size)} ${as}`),
        subjects: crdsAmong(trace.objects).filter(
          ({ delivery, document }) => delivery !== "crds" || !document.chart.includes("/"),
        ),
        source: largest[0] && { file: largest[0].file, line: 1 },
        files: [...new Set(largest.map(({ file }) => file))],
        failures: [failure],
      };
    }),
};
