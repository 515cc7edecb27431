import { BookOpen, FlaskConical, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deployerOf } from "../../report/deployers.ts";
import type { Finding, Report } from "../../report/types.ts";
import { AssumeButton } from "../cluster/assume-button.tsx";
import { Diff, Excerpt, Plain } from "../code/listing.tsx";
import { Button } from "../controls/button.tsx";
import { deferred } from "../controls/deferred.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { Decision } from "../present/decision.tsx";
import { Fixes } from "../repair/fixes.tsx";
import { selectedFinding } from "../store/selected.ts";
import { useStore } from "../store/store.ts";
import { ObjectLink, Section, ShortList, usePane } from "./parts.tsx";

const RuleEntry = deferred(async () => (await import("./rule-entry.tsx")).RuleEntry);

export function FindingPane({ report }: { report: Report }): ReactNode {
  const finding = useStore(selectedFinding);
  const { pane, close } = usePane(finding?.id);
  const [showRule, setShowRule] = useState(false);
  if (!finding) return null;
  return (
    <section ref={pane} className="finding-pane" aria-label="Finding">
      <div className="pane-head">
        <SeverityIcon severity={finding.severity} />
        <button type="button" className="link row" title="About this rule" onClick={() => setShowRule(true)}>
          <code>{finding.rule}</code>
          <BookOpen size={13} aria-label="rule" />
        </button>
        <Button variant="quiet" icon={X} aria-label="Close the finding" onClick={close} />
      </div>
      <FindingDetail key={finding.id} finding={finding} report={report} />
      {showRule && <RuleEntry rule={finding.rule} onClose={() => setShowRule(false)} />}
    </section>
  );
}

function FindingDetail({ finding, report }: { finding: Finding; report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const { message, why, helmSays, details, diff, assumes, prerequisite, advice, when } = finding;
  return (
    <div className="pane-body detail">
      <h2>{message}</h2>
      {when && <When finding={finding} when={when} />}
      <p>{why}</p>
      {details && <ShortList className="details" items={details} show={(line) => line} />}
      {helmSays && (
        <Section title={`${deployerOf(report)} will say`}>
          <Plain text={helmSays} />
        </Section>
      )}
      <Where finding={finding} report={report} />
      {diff && <Diff text={diff} />}
      <Section title="What to do">
        <p>{advice}</p>
        {assumes && <p className="muted">Assumes {assumes}.</p>}
        {live && prerequisite && !when && (
          <div className="row">
            <AssumeButton prerequisite={prerequisite} />
          </div>
        )}
        <Fixes finding={finding} />
      </Section>
      <Section title="Review">
        <Decision findingId={finding.id} />
      </Section>
    </div>
  );
}

function When({ finding, when }: { finding: Finding; when: string[] }): ReactNode {
  const live = useStore((state) => state.live);
  const goToScenario = useStore((state) => state.goToScenario);
  return (
    <Section title="Only with these values">
      <Plain text={when.map((set) => `--set ${set}`).join("\n")} />
      {live && (
        <div className="row">
          <Button icon={FlaskConical} onClick={() => goToScenario(when, finding.id)}>
            Go to this scenario
          </Button>
        </div>
      )}
    </Section>
  );
}

function Where({ finding, report }: { finding: Finding; report: Report }): ReactNode {
  const { source, objects, objectIds, parts } = finding;
  if (!source && !objects.length) return null;
  const inGraph = new Set(objectIds);
  const ids = new Map(
    report.objects.filter(({ id }) => inGraph.has(id)).map(({ id, kind, name }) => [`${kind}/${name}`, id]),
  );
  return (
    <Section title="Where">
      <Excerpt finding={finding} />
      {parts && (
        <p className="row">
          {parts.map((name) => (
            <button
              key={name}
              type="button"
              className="link"
              onClick={() => useStore.getState().openPart(name)}
            >
              Open {name}
            </button>
          ))}
        </p>
      )}
      <ShortList
        items={[...new Set([...objects, ...ids.keys()])]}
        show={(label) => <ObjectLink id={ids.get(label)} label={label} />}
      />
    </Section>
  );
}
