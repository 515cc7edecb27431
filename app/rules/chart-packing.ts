import type { Rule } from "./rule.ts";

/** Helm would refuse the file as it is packed. */
export const chartPacking: Rule = {
  name: "chart-packing",
  find: ({ trace }) =>
    trace.source.packingFaults.map(({ cause, remedy }, index) => ({
      severity: "warning",
      key: String(index),
      message: `Helm would refuse this file as it is packed: ${cause}`,
      why: "Helm reads only a gzipped tar that holds one chart folder. The rest of this report is about the chart inside.",
      advice: remedy,
      subjects: [],
    })),
};
