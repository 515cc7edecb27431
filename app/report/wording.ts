// How the exports, the command and the page put a report's facts into words.
import { flagWords } from "../deployment/flags.ts";
import type { SourceLocation } from "../helm/types.ts";
import { counted } from "./counted.ts";
import { SEVERITIES } from "./severity.ts";
import type {
  ChartIdentity,
  Finding,
  Fix,
  LedgerEntry,
  ObjectChanges,
  ObjectDiff,
  Report,
  Review,
  WithFixes,
} from "./types.ts";

export const DECISION_LABELS: Record<NonNullable<Review[string]["decision"]>, string> = {
  fix: "Fix",
  accept: "Accept",
  later: "Later",
};

export const LEDGER_HEADINGS = ["CRD", "Versions", "From", "Install", "Upgrade", "--skip-crds", "Uninstall"];

export function chartTitle({ name, version }: ChartIdentity): string {
  return `${name} ${version}`.trim();
}

export function placeOf({ file, line }: SourceLocation): string {
  return `${file}:${line}`;
}

export function scenarioFacts({ scenario, previousChart, stack, deployerName }: Report): string[] {
  const { operation, helm, kubeVersion, release, namespace, valueSources, clusterFiles } = scenario;
  const { fromRevision, toRevision } = scenario;
  return [
    previousChart ? `${operation} from ${chartTitle(previousChart)}` : operation,
    ...(fromRevision ? [`revision ${fromRevision}${toRevision ? ` back to ${toRevision}` : ""}`] : []),
    scenario.deployer ? `${deployerName} with Helm ${helm}` : `Helm ${helm}`,
    `Kubernetes ${kubeVersion}`,
    stack
      ? `${counted(stack.parts.length, "part")} by ${deployerName}`
      : `release ${release} in namespace ${namespace}`,
    ...flagWords(scenario.flags),
    ...scenario.apiVersions.map((api) => `--api-versions ${api}`),
    ...(valueSources > 0 ? ["with own values"] : []),
    ...(clusterFiles > 0 ? [counted(clusterFiles, "cluster file")] : []),
  ];
}

/** Such as "1 error, 2 warnings". */
export function findingCounts(
  { findings }: { findings: Pick<Finding, "severity">[] },
  separator = ", ",
): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count > 0 ? [counted(count, severity)] : [];
  });
  return counts.join(separator) || "no findings";
}

/** The verdict; beside applied fixes, it says that it is the one without them. */
export function standingHeadline({ outcome, withFixes }: Report): string {
  return withFixes ? `As it stands: ${outcome.headline}` : outcome.headline;
}

/** Such as "With 2 fixes". */
export function withFixesTitle(count: number): string {
  return count === 1 ? "With 1 fix" : `With ${count} fixes`;
}

export function fixedHeadline({ fixes, outcome }: WithFixes): string {
  return `${withFixesTitle(fixes.length)}: ${outcome.headline}`;
}

/** One line for each finding that the applied fixes leave. */
export function remainingLines({ findings }: WithFixes): string[] {
  return findings.map(
    ({ rule, severity, message, when }) =>
      `${rule} (${severity}${when ? `, only with ${when.join(", ")}` : ""}): ${message}`,
  );
}

export function fixStanding({ tried, doubt }: Fix): string {
  return tried ? "Tried: planned again, the finding is gone." : `Not proven. ${doubt ?? ""}`.trim();
}

export function ledgerRow({ name, versions, suppliers, life }: LedgerEntry): string[] {
  const from = suppliers.map(
    ({ chart, delivery }) => `${chart} (${delivery === "crds" ? "crds/" : delivery})`,
  );
  return [
    name,
    versions.map((version) => (version.served ? version.name : `${version.name} (not served)`)).join(", "),
    from.join(", ") || "the cluster",
    ...[life?.install, life?.upgrade, life?.skipCrds, life?.uninstall].map((fate) => fate ?? "…"),
  ];
}

/** One line for each thing that an upgrade or rollback changes. */
export function comparisonLines({ comparison, scenario: { operation } }: Report): string[] {
  if (!comparison) return [];
  const counts = ({ added, changed, deleted }: ObjectChanges): string =>
    `${added.length} added, ${changed.length} changed, ${deleted.length} deleted`;
  const kept = comparison.crds.filter(
    ({ change, applied, blocked }) => change === "removed" && !applied && !blocked,
  );
  const others = comparison.crds.filter((crd) => !kept.includes(crd));
  const crds = others.map(({ name, change, applied, blocked, versions, fields, moreFields }) => {
    const fieldCount = fields.length + moreFields;
    const facts = [
      ...versions.added.map((version) => `gains ${version}`),
      ...versions.removed.map((version) => `loses ${version}`),
      ...(fieldCount > 0 ? [`differs in ${counted(fieldCount, "field")}`] : []),
    ];
    const unapplied = blocked
      ? `the ${operation} fails without applying this`
      : `the ${operation} does not apply this`;
    const how = change === "changed" && facts.length > 0 ? `: it ${facts.join(", ")}` : "";
    return `CRD ${name} is ${change}${how}${applied ? "" : `; ${unapplied}`}.`;
  });
  const keptNames = shortList(
    kept.map(({ name }) => name),
    3,
  ).join(", ");
  if (kept.length > 0)
    crds.push(
      `The ${operation} does not delete ${counted(kept.length, "CRD")} that the chart no longer has: ${keptNames}.`,
    );
  const { objects, blocked } = comparison;
  const behind = blocked ? ` Not done, because the ${operation} fails: ${counts(blocked)}.` : "";
  return [`Objects: ${counts(objects)}.${behind}`, ...crds];
}

/** Such as "Secret/login in shop is changed". */
export function diffTitle({ object, namespace, change, blocked }: ObjectDiff): string {
  return `${object}${namespace ? ` in ${namespace}` : ""} ${blocked ? "would be" : "is"} ${change}`;
}

export const ONLY_LIVE_DIFFERS = "The manifest is the same, and the live object differs from it.";

export function shortLabel(label: string): string {
  return label.replace(/^CustomResourceDefinition\//, "CRD/");
}

export function shortList(items: string[], most = 10): string[] {
  return items.length > most + 1 ? [...items.slice(0, most), `… and ${items.length - most} more`] : items;
}
