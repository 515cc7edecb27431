import { chartFromFiles } from "../../../archive/source.ts";
import { toJson } from "../../../gotemplate/value.ts";
import type { HelmVersion } from "../../types.ts";
import { resolveChart } from "../resolve.ts";

export const chartYaml = (name: string, more = "") =>
  `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

export const shop = (files: Record<string, string>) =>
  chartFromFiles("shop", { "Chart.yaml": chartYaml("shop"), ...files });

export const resolveShop = (files: Record<string, string>, set = "", helm: HelmVersion = 4) =>
  resolveChart(shop(files), [{ kind: "set", text: set }], helm);

export const valuesOf = (...args: Parameters<typeof resolveShop>) => toJson(resolveShop(...args).values());
