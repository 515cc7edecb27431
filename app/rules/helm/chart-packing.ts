import { HELM_TRAITS } from "../../helm/versions.ts";
import type { TextFile } from "../../text/encoding.ts";
import type { Trace } from "../../trace/trace.ts";
import type { NewProblem, Rule } from "../rule.ts";

function packingOfChart({ source }: Trace): NewProblem[] {
  return source.packingFaults.map(({ cause, remedy }, index) => ({
    severity: "warning",
    key: String(index),
    message: `Helm would refuse this file as it is packed: ${cause}`,
    why: "Helm reads only a gzipped tar that holds one chart folder. The rest of this report is about the chart inside.",
    advice: remedy,
    subjects: [],
  }));
}

/** A reader of several documents adds a one-byte line break unless the last byte is one. */
function breaksInStream({ encoding, text }: TextFile): boolean {
  return encoding === "utf-16le" || (encoding === "utf-16be" && !text.endsWith("\n"));
}

function encodingOfValues({ deployment: { helm, values } }: Trace): NewProblem[] {
  const files = values.filter((source) => source.kind === "file").filter(breaksInStream);
  if (files.length === 0 || !HELM_TRAITS[helm].multiDocumentValues) return [];
  return [
    {
      severity: "warning",
      key: "values",
      message: `Helm ${helm} would refuse a values file that is saved as UTF-16`,
      why: "It splits a values file into documents byte by byte. The rest of this report uses the values as they are meant.",
      advice:
        "Save the file as UTF-8. In Windows PowerShell, write it with `Out-File -Encoding utf8`, not `>`.",
      details: files.map(({ name }) => name),
      subjects: [],
    },
  ];
}

export const chartPacking: Rule = {
  name: "chart-packing",
  manual: {
    summary: "Helm would refuse a file because of how it is packed or saved.",
    explanation:
      "Helm refuses a zip, a plain tar, a source archive, and an archive with macOS's extra files. Helm 4 also refuses a values file in UTF-16. Stowage checks the chart anyway, and says how to repack or save the file.",
    example: {},
  },
  find: ({ trace }) => [...packingOfChart(trace), ...encodingOfValues(trace)],
};
