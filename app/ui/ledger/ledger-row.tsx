import { Ban, Equal, Lock, type LucideIcon, Plus, RefreshCw, SkipForward, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Delivery } from "../../deployment/objects.ts";
import type { CrdFate, LedgerEntry, Severity } from "../../report/types.ts";
import type { Tone } from "../controls/badge.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { EVENTS, type LifeEvent } from "./ledger-columns.ts";

export const FATE_LOOKS: Record<CrdFate, { tone: Tone; Icon: LucideIcon; means: string }> = {
  created: { tone: "ok", Icon: Plus, means: "is added to the cluster" },
  updated: { tone: "ok", Icon: RefreshCw, means: "is brought in line with the chart" },
  left: { tone: "neutral", Icon: Equal, means: "stays as it is, whatever the chart says" },
  skipped: { tone: "neutral", Icon: SkipForward, means: "is not installed" },
  kept: { tone: "note", Icon: Lock, means: "stays, by its keep policy" },
  refused: { tone: "error", Icon: Ban, means: "is rejected by the deployer or the API server" },
  deleted: { tone: "error", Icon: Trash2, means: "goes, and every object of its kind with it" },
};

const DELIVERIES: Record<Delivery, string> = {
  crds: "in crds/",
  template: "as a template",
  hook: "as a hook",
  "crd-install": "as a crd-install hook",
};

export function Fate({ fate }: { fate: CrdFate }): ReactNode {
  const { tone, Icon } = FATE_LOOKS[fate];
  return (
    <span className="ledger-fate" data-tone={tone}>
      <Icon size={12} aria-hidden />
      {fate}
    </span>
  );
}

interface Props {
  entry: LedgerEntry;
  severity: Severity | undefined;
  selected: boolean;
  onSelect(): void;
}

export function LedgerRow({ entry, severity, selected, onSelect }: Props): ReactNode {
  const { kind, name, group, scope, suppliers, clusterOwner, versions, usedBy, life } = entry;
  return (
    <tr aria-current={selected || undefined}>
      <th scope="row">
        <button type="button" className="ledger-kind" title={name} onClick={onSelect}>
          {kind || name}
          {severity && <SeverityIcon severity={severity} size={12} />}
        </button>
        <small>
          {group}
          {scope === "Cluster" && <span className="ledger-scope"> · cluster-wide</span>}
        </small>
      </th>
      <td>
        {suppliers.map(({ chart, delivery, object }) => (
          <div key={object}>
            {chart.split("/").at(-1)} <small>{DELIVERIES[delivery]}</small>
          </div>
        ))}
        {suppliers.length === 0 && "The cluster"}
        {clusterOwner !== undefined && (
          <small>in the cluster{clusterOwner && `, from ${clusterOwner}`}</small>
        )}
      </td>
      <td>
        {versions.map(({ name: version, served, storage }, index) => (
          <div key={index} className="ledger-version">
            <code>{version}</code> {!served && <small>not served</small>}{" "}
            {storage && versions.length > 1 && <small>stored</small>}
          </div>
        ))}
      </td>
      <td className={usedBy.length > 0 ? undefined : "muted"}>{usedBy.length}</td>
      {Object.keys(EVENTS).map((event) => (
        <td key={event}>
          {life ? <Fate fate={life[event as LifeEvent]} /> : <span className="muted">…</span>}
        </td>
      ))}
    </tr>
  );
}
