import type { ReactNode } from "react";
import { MANUAL } from "../../rules/manual.ts";
import { Plain } from "../code/listing.tsx";
import { Dialog } from "../controls/dialog.tsx";
import { Section } from "./parts.tsx";

/** The manual is part of the page, so it works offline and from any address. */
export function RuleEntry({ rule, onClose }: { rule: string; onClose(): void }): ReactNode {
  const entry = MANUAL.find(({ name }) => name === rule);
  return (
    <Dialog title={rule} onClose={onClose}>
      {entry ? (
        <>
          <p>
            <strong>{entry.summary}</strong>
          </p>
          <p className="rule-explanation">{entry.explanation}</p>
          {Object.keys(entry.example).length > 0 && (
            <Section title="Example">
              {Object.entries(entry.example).map(([path, text]) => (
                <Plain key={path} title={path} text={text.trim()} />
              ))}
              {entry.flags && <Plain title="Helm flags" text={entry.flags} />}
            </Section>
          )}
        </>
      ) : (
        <p>This version of Stowage does not know this rule. The report may come from a newer one.</p>
      )}
    </Dialog>
  );
}
