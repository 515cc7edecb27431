import type { PropsWithChildren, ReactNode } from "react";
import "./sheet.css";

/** A view that is read from top to bottom: a bar that stays, over sections that scroll. */
export function Sheet({
  label,
  bar,
  children,
}: PropsWithChildren<{ label: string; bar: ReactNode }>): ReactNode {
  return (
    <div className="sheet">
      <div className="sheet-bar">{bar}</div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it must scroll by keyboard */}
      <section className="sheet-body" aria-label={label} tabIndex={0}>
        {children}
      </section>
    </div>
  );
}

interface SectionProps {
  title: string;
  count?: number;
  hint?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, count, hint, children }: SectionProps): ReactNode {
  return (
    <div className="sheet-section">
      <div className="sheet-heading">
        <h3>{title}</h3>
        {count !== undefined && <span className="muted">{count.toLocaleString("en")}</span>}
        {hint && <span className="muted sheet-hint">{hint}</span>}
      </div>
      {children}
    </div>
  );
}
