// The charts of a repository, as chart-testing finds them.
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../errors/input.ts";
import { unless } from "../../errors/unless.ts";
import { yamlFile } from "../../goyaml/file.ts";
import { readYaml } from "../../goyaml/read.ts";
import { type Json, textAt } from "../../json/value.ts";
import { readBytes, namesIn } from "../disk.ts";
import { absolute, isFile, wayTo } from "./paths.ts";

const PASSED_OVER = /^(?:\.|node_modules$)/;

/** Folders and archives, without the subcharts inside them. */
export function chartsBelow(folder: string, seen = new Set<string>()): string[] {
  if (seen.has(absolute(folder))) return [];
  seen.add(absolute(folder));
  const names = namesIn(folder);
  // One whose Chart.yaml is misnamed is to be reported, not passed over.
  const isMisnamed = names.includes("templates") && names.some((name) => /^chart\.ya?ml$/i.test(name));
  if (names.includes("Chart.yaml") || isMisnamed) return [wayTo(folder)];
  return names
    .filter((name) => !PASSED_OVER.test(name))
    .map((name) => path.join(folder, name))
    .filter(existsSync)
    .flatMap((location) => {
      if (statSync(location).isDirectory()) return chartsBelow(location, seen);
      return location.endsWith(".tgz") ? [wayTo(location)] : [];
    });
}

/** Null for a file that is missing or broken: the check of its chart says so. */
export function chartFile(chart: string, name: string): Json {
  const file = path.join(chart, name);
  return unless(InputError, () => readYaml(yamlFile(file, readBytes(file)).text)) ?? null;
}

/** It cannot be installed, and is checked through the charts that use it. */
export function isLibrary(chart: string): boolean {
  return textAt(chartFile(chart, "Chart.yaml"), "type") === "library";
}

/** From the chart's folder. */
export function ciValuesOf(chart: string): string[] {
  const folder = path.join(chart, "ci");
  if (!existsSync(folder) || isFile(folder)) return [];
  return namesIn(folder)
    .filter((name) => name.endsWith("-values.yaml"))
    .map((name) => `ci/${name}`);
}
