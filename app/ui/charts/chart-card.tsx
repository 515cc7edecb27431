import { Library, Package } from "lucide-react";
import type { ReactNode } from "react";
import type { ChartUse } from "../../helm/types.ts";
import { counted } from "../../report/counted.ts";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { useStore } from "../store/store.ts";
import type { ChartFacts } from "./chart-facts.ts";

interface Props {
  chart: ChartUse;
  facts: ChartFacts | undefined;
  parentOff: boolean;
  selected: boolean;
  onToggle(): void;
}

const lastName = (id: string | undefined): string | undefined => id?.split("/").at(-1);

function contents({ chart, facts, parentOff }: Props): string {
  if (!chart.enabled) return parentOff ? `Off, as ${lastName(chart.parent)} is` : "Off";
  if (chart.library) return "Library: templates only";
  return facts?.contribution ?? "No objects";
}

export function ChartCard(props: Props): ReactNode {
  const { chart, facts, selected, onToggle } = props;
  const live = useStore((state) => state.live);
  const select = useStore((state) => state.select);
  const Icon = chart.library ? Library : Package;
  const title = chart.alias ?? chart.name;
  const { findings = [], needs = [], neededBy = [] } = facts ?? {};
  const rules = [
    chart.condition?.includes(",") && `first set of ${chart.condition}`,
    chart.tags.length > 0 && `tags: ${chart.tags.join(", ")}`,
  ];
  return (
    <div className="chart-card" data-off={!chart.enabled || undefined} aria-current={selected || undefined}>
      <div className="chart-card-head">
        <Icon size={14} aria-hidden />
        <strong>{title}</strong>
        <span className="muted">{chart.version}</span>
      </div>
      {chart.alias && <p className="muted">alias of {chart.name}</p>}
      <p className="muted">
        {contents(props)}
        {chart.enabled && chart.appVersion && ` · app ${chart.appVersion}`}
      </p>
      {needs.length > 0 && <p>Needs {needs.join(", ")}</p>}
      {neededBy.length > 0 && <p>Needed by {neededBy.join(", ")}</p>}
      {findings.slice(0, 3).map(({ id, severity, rule }) => (
        <button
          key={id}
          type="button"
          className="chart-finding"
          onClick={() => select({ kind: "finding", id })}
        >
          <SeverityIcon severity={severity} size={12} />
          {rule}
        </button>
      ))}
      {findings.length > 3 && <p className="muted">and {counted(findings.length - 3, "more finding")}</p>}
      {chart.parent && (
        <div className="chart-condition">
          {chart.enabledBy ? (
            <button
              type="button"
              role="switch"
              aria-checked={chart.enabled}
              aria-label={`${title}: ${chart.enabledBy.path}`}
              disabled={!live}
              onClick={onToggle}
            >
              <code>{chart.enabledBy.path}</code>
              <span className="chart-switch" />
            </button>
          ) : (
            <p className="muted">No condition or tag</p>
          )}
          {rules.some(Boolean) && <p className="muted">{rules.filter(Boolean).join("; ")}</p>}
        </div>
      )}
    </div>
  );
}
