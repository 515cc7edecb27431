import type { ReactNode } from "react";
import type { Delivery } from "../../deployment/objects.ts";
import type { Switch } from "../../helm/types.ts";
import type { LedgerEntry, Need, Report, ReportObject } from "../../report/types.ts";
import { Badge, type Tone } from "../controls/badge.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { useStore } from "../store/store.ts";
import { ObjectLink, Section, ShortList } from "./parts.tsx";

const DELIVERIES: Record<Delivery, string> = {
  crds: "In crds/ of",
  template: "A template of",
  hook: "A hook of",
  "crd-install": "A crd-install hook of",
};

const EFFECTS: Record<ReportObject["effect"], string> = {
  create: "created",
  change: "changed",
  unchanged: "unchanged",
  delete: "deleted",
  keep: "kept",
  skip: "skipped",
};

const NEEDS: Record<Need["state"], { label: string; tone: Tone }> = {
  met: { label: "met", tone: "ok" },
  cluster: { label: "in the cluster", tone: "ok" },
  late: { label: "too late", tone: "error" },
  missing: { label: "missing", tone: "error" },
};

interface Props {
  report: Report;
  object: ReportObject | undefined;
  crd: LedgerEntry | undefined;
  switches: Switch[] | undefined;
}

export function ObjectFacts({ report, object, crd, switches = [] }: Props): ReactNode {
  const select = useStore((state) => state.select);
  const findings = report.findings.filter(({ objectIds }) => object && objectIds.includes(object.id));
  const needs = report.needs.filter(({ from }) => from === object?.id);
  const needers = report.needs.filter(({ to }) => object && to === object.id).map(({ from }) => from);
  const neededBy = [...new Set([...needers, ...(crd?.usedBy ?? [])])];
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
    <div className="pane-body detail" tabIndex={0}>
      {object && <Origin object={object} />}
      {crd && <Definition crd={crd} />}
      <ShortList
        items={findings}
        show={({ id, rule, severity }) => (
          <button type="button" className="link row" onClick={() => select({ kind: "finding", id })}>
            <SeverityIcon severity={severity} />
            {rule}
          </button>
        )}
      />
      {switches.length > 0 && (
        <Section title="Switched on by">
          <ShortList items={switches} show={(value) => <SwitchLine value={value} />} />
        </Section>
      )}
      {needs.length > 0 && (
        <Section title="Needs">
          <ShortList
            items={needs}
            show={({ to, api, state }) => (
              <>
                <ObjectLink id={to} label={to ?? api} />{" "}
                <Badge tone={NEEDS[state].tone}>{NEEDS[state].label}</Badge>
              </>
            )}
          />
        </Section>
      )}
      {neededBy.length > 0 && (
        <Section title="Needed by">
          <ShortList items={neededBy} show={(id) => <ObjectLink id={id} label={id} />} />
        </Section>
      )}
    </div>
  );
}

function Origin({ object }: { object: ReportObject }): ReactNode {
  const { apiVersion, namespace, delivery, chart, hook, effect, status, source } = object;
  return (
    <div className="detail-section">
      <p className="row">
        <Badge tone={status === "refused" || effect === "delete" ? "error" : "neutral"}>
          {status === "done"
            ? EFFECTS[effect]
            : { refused: object.stuck ? "stuck" : "refused", unreached: "not reached" }[status]}
        </Badge>
        <code>{apiVersion}</code>
      </p>
      <p>
        {DELIVERIES[delivery]} <strong>{chart}</strong>
        {hook && ` (${hook.events.join(", ")}; weight ${hook.weight})`}
        {namespace ? `, in namespace ${namespace}.` : ", cluster-wide."}
      </p>
      <code className="muted">
        {source.file}:{source.line}
      </code>
    </div>
  );
}

function Definition({ crd: { kind, versions, clusterOwner } }: { crd: LedgerEntry }): ReactNode {
  const describe = ({ name, served, storage }: LedgerEntry["versions"][number]): string =>
    `${name}${storage && versions.length > 1 ? " (stored)" : ""}${served ? "" : " (not served)"}`;
  return (
    <p>
      Defines <strong>{kind}</strong> {versions.map(describe).join(", ")}.
      {clusterOwner && ` The cluster has it, from ${clusterOwner}.`}
    </p>
  );
}

function SwitchLine({ value: { path, on, holds } }: { value: Switch }): ReactNode {
  const setValues = useStore((state) => state.setValues);
  return (
    <>
      <code>{path}</code> is {on ? "on" : "off"}{" "}
      {holds !== "other" && (
        <button
          type="button"
          className="link"
          aria-label={`Turn ${on ? "off" : "on"} ${path}`}
          onClick={() => setValues([`${path}=${!on}`])}
        >
          Turn {on ? "off" : "on"}
        </button>
      )}
    </>
  );
}
