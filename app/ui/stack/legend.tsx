import type { ReactNode } from "react";
import { legendOf } from "../../graph/stack/legend.ts";
import type { Layout } from "../../graph/types.ts";
import type { StackSummary } from "../../report/types.ts";

export function Legend({ layout, stack }: { layout: Layout; stack: StackSummary }): ReactNode {
  return (
    <ul className="stack-legend" aria-label="Legend">
      {legendOf(layout, stack).map(({ label, broken, sort }) => (
        <li key={label} data-broken={broken || undefined} data-sort={sort}>
          {label}
        </li>
      ))}
    </ul>
  );
}
