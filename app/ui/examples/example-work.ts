import type { Upload } from "../../archive/types.ts";
import { DEPLOYER_HELMS } from "../../deployment/deployment.ts";
import { toBytes } from "../../text/encoding.ts";
import { holdChart } from "../intake/read-chart.ts";
import { NO_WORK, type Work } from "../store/work.ts";
import type { Example } from "./examples.ts";

const TEXTS = import.meta.glob<string>("./**", {
  base: "./files",
  query: "?raw",
  import: "default",
  eager: true,
  exhaustive: true,
});

function exampleUpload(name: string): Upload {
  const folder = `./${name}/`;
  const files = Object.entries(TEXTS)
    .filter(([path]) => path.startsWith(folder))
    .map(([path, text]) => [path.slice(folder.length), toBytes(text)] as const);
  return { kind: "folder", name, files: new Map(files) };
}

export function exampleWork({
  title,
  chart,
  previous,
  cluster,
  flags = "",
  deployer = "helm",
  helmfile,
}: Example): Work {
  const choice = helmfile ? ({ tool: "helmfile", name: helmfile, path: helmfile } as const) : undefined;
  return {
    ...NO_WORK,
    example: title,
    charts: {
      chart: { ...holdChart(exampleUpload(chart)), ...(choice && { stack: { choice, choices: [choice] } }) },
      ...(previous && { previous: holdChart(exampleUpload(previous)) }),
    },
    picks: {
      ...NO_WORK.picks,
      deployer,
      helm: DEPLOYER_HELMS[deployer] ?? NO_WORK.picks.helm,
      operation: previous ? "upgrade" : "install",
    },
    flagsLine: flags,
    cluster: cluster ? [{ name: cluster, text: TEXTS[`./${cluster}`] ?? "" }] : [],
  };
}
