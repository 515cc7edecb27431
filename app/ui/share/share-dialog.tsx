import { type ReactNode, useState } from "react";
import { toMarkdown } from "../../exports/markdown.ts";
import type { ShareChoices, SharedReport } from "../../report/shared.ts";
import { CopyButton } from "../controls/copy-button.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Contents } from "./contents.tsx";
import { Exports } from "./exports.tsx";
import "./share.css";
import { type Redact, useShare } from "./use-share.ts";
import { ValueTicks } from "./value-ticks.tsx";

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;

interface Props {
  draft: SharedReport;
  /** Missing for a report from a link or a file: what it was made from is not here. */
  redact?: Redact;
  onClose(): void;
}

export function ShareDialog({ draft, redact, onClose }: Props): ReactNode {
  const [choices, setChoices] = useState<ShareChoices>({ values: false, ticked: [], chart: false });
  const { redaction, omitted, error, current, ...share } = useShare(draft, choices, redact);
  const link = current ? share.link : undefined;
  const shared = current ? redaction?.shared : undefined;

  return (
    <Dialog title="Share this report" onClose={onClose}>
      <div className="share" aria-busy={!current}>
        <section>
          <LinkRow link={link} shared={shared} />
          <p className="muted">
            The report is in the link itself{link && ` (${link.length.toLocaleString("en")} characters)`}.
            Nothing is uploaded.
          </p>
          {LOOPBACK.test(location.hostname) && (
            <p className="muted">
              This page runs on your own machine, so the link opens only for those who run it at the same
              address. Send others the HTML file.
            </p>
          )}
          {error && (
            <p role="alert" className="share-notice" data-tone="error">
              {error}
            </p>
          )}
          {omitted.length > 0 && (
            <p className="share-notice" data-tone="warning">
              To fit, the link leaves out {omitted.join("; ")}.
              {draft.omitted.length === 0 && " The JSON file below has everything, and opens on this page."}
            </p>
          )}
          {!redact && draft.hidden === undefined && (
            <p className="share-notice" data-tone="warning">
              This report was not redacted, so its messages may quote values or Secret data. Drop its chart on
              the page, with the same values, and share it then.
            </p>
          )}
        </section>
        <section>
          <h3>What the link and the files hold</h3>
          {redaction && <Contents shared={redaction.shared} />}
          {redact && !draft.report.stack && (
            <div className="share-choices">
              <Choice
                label="Include my values"
                obstacle={draft.report.scenario.valueSources === 0 ? "none were given" : undefined}
                checked={choices.values}
                onChange={(values) => setChoices({ ...choices, values })}
              />
              <Choice
                label="Include the chart"
                obstacle={redaction?.chartObstacle}
                checked={choices.chart}
                onChange={(chart) => setChoices({ ...choices, chart })}
              />
            </div>
          )}
          {choices.values && redaction && redaction.offered.length > 0 && (
            <ValueTicks
              offered={redaction.offered}
              ticked={choices.ticked}
              onChange={(ticked) => setChoices({ ...choices, ticked })}
            />
          )}
        </section>
        <Exports shared={shared} link={link} />
      </div>
    </Dialog>
  );
}

function LinkRow({ link, shared }: { link?: string; shared?: SharedReport }): ReactNode {
  return (
    <div className="share-link">
      <input
        className="field"
        aria-label="Report link"
        readOnly
        value={link ?? ""}
        placeholder={shared ? "No link" : "Making the link…"}
        onFocus={(event) => event.target.select()}
      />
      <CopyButton variant="primary" text={link ?? ""} disabled={!link}>
        Copy link
      </CopyButton>
      <CopyButton text={shared ? toMarkdown(shared.report, shared.review, link) : ""} disabled={!shared}>
        Copy Markdown
      </CopyButton>
    </div>
  );
}

interface ChoiceProps {
  label: string;
  /** Why it cannot be chosen. */
  obstacle?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

function Choice({ label, obstacle, checked, onChange }: ChoiceProps): ReactNode {
  return (
    <label className={obstacle && "muted"}>
      <input
        type="checkbox"
        checked={checked}
        disabled={obstacle !== undefined}
        onChange={(event) => onChange(event.target.checked)}
      />
      {label}
      {obstacle && ` (${obstacle})`}
    </label>
  );
}
