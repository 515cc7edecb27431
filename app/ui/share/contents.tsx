import { Check, EyeOff, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "../../report/counted.ts";
import type { SharedReport } from "../../report/shared.ts";

/** All that leaves with a link or a file, for the sender to read first. */
export function Contents({ shared }: { shared: SharedReport }): ReactNode {
  const { report, review, values, chartFiles, hidden } = shared;
  const { release, namespace, valueSources, clusterFiles } = report.scenario;
  const { stack } = report;
  const objects = (stack?.parts.flatMap(({ reports }) => reports) ?? [report]).flatMap(
    (each) => each.objects,
  );
  const reviewed = Object.keys(review).length;
  return (
    <ul className="share-contents" aria-label="What is shared">
      <Item>
        The verdict, the graph with the names of {counted(objects.length, "object")}, and the CRD ledger
      </Item>
      {report.findings.length > 0 && (
        <Item>
          {counted(report.findings.length, "finding")}, with excerpts from the {stack ? "charts" : "chart"}{" "}
          and diffs of fixes
        </Item>
      )}
      {stack ? (
        <Item>
          The names of the repository, its files, {counted(stack.parts.length, "part")}, their namespaces and
          charts, and where missing charts are published
        </Item>
      ) : (
        <Item>
          The chart's name, version and SHA-256; the flags, release <code>{release}</code> and namespace{" "}
          <code>{namespace}</code>
        </Item>
      )}
      {reviewed > 0 && <Item>Decisions and notes on {counted(reviewed, "finding")}, as written</Item>}
      {values ? (
        <Item more={[values.current, values.previous].filter(Boolean).join("---\n")}>
          Of the values: the keys, switches, plain numbers, choices that the chart knows, and those that you
          tick
        </Item>
      ) : (
        valueSources > 0 && <Item>What the values switch on and off</Item>
      )}
      {clusterFiles > 0 && <Item>From the cluster: kinds, and the names and fields of CRDs</Item>}
      {chartFiles && (
        <Item more={chartFiles.files.map(({ name }) => name).join("\n")}>
          The chart's {counted(chartFiles.files.length, "file")} as they are, with any password written in
          them
        </Item>
      )}
      {hidden !== undefined && (
        <Item icon={EyeOff}>
          No Secret data, and nothing else from values or cluster files
          {hidden > 0 && ": where the report would quote them, it says [hidden-N]"}
        </Item>
      )}
    </ul>
  );
}

interface ItemProps {
  icon?: LucideIcon;
  /** The very text or names, folded away. */
  more?: string;
  children: ReactNode;
}

function Item({ icon: Icon = Check, more, children }: ItemProps): ReactNode {
  return (
    <li>
      <Icon size={14} aria-hidden />
      {more ? (
        <details>
          <summary>
            {children} <span className="link">show</span>
          </summary>
          <pre>{more}</pre>
        </details>
      ) : (
        <span>{children}</span>
      )}
    </li>
  );
}
