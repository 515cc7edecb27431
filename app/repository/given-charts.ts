// A chart that is named by repository and version is looked for among those that the user has at hand.
import { fileText } from "../archive/source.ts";
import type { ChartSource } from "../archive/types.ts";
import { InputError } from "../errors/input.ts";
import { unless } from "../errors/unless.ts";
import { readYaml } from "../goyaml/read.ts";
import { field, textAt } from "../json/value.ts";
import { satisfies } from "../sprig/semver-constraint.ts";
import { compareVersions, parseVersion } from "../sprig/semver-version.ts";
import { baseName } from "./repository.ts";

export interface ChartIdentity {
  name: string;
  version: string;
}

/** `version` is a range; "" means the newest release. */
export interface RemoteChart extends ChartIdentity {
  /** An address, `@name` for one that the user has added to Helm, or "" if it is not known. */
  repository: string;
}

/** Empty where the Chart.yaml under `prefix` cannot be read. */
export function chartIdentity(source: ChartSource, prefix = ""): ChartIdentity {
  const metadata = unless(InputError, () => readYaml(fileText(source, `${prefix}Chart.yaml`)));
  return { name: textAt(metadata, "name"), version: String(field(metadata, "version") ?? "") };
}

/** As Helm chooses: the version that is spelt exactly so, or else the highest in the range. */
export function bestMatch<Given extends ChartIdentity>(
  given: readonly Given[],
  wanted: ChartIdentity,
): Given | undefined {
  // An OCI name may have a path, and its tag has "_" for the "+" of a version.
  const name = baseName(wanted.name);
  const range = wanted.version.replaceAll("_", "+") || "*";
  const named = given.filter((chart) => chart.name === name);
  return (
    named.find(({ version }) => version === range) ??
    named
      .filter(({ version }) => satisfies(range, version))
      .toSorted((a, b) => compareVersions(parseVersion(b.version), parseVersion(a.version)))[0]
  );
}
