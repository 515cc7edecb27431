import type { ReactNode } from "react";
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { Need, Report } from "../../report/types.ts";
import { Badge } from "../controls/badge.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { Section } from "../controls/sheet.tsx";
import { useStore } from "../store/store.ts";

/** The needs that no object of the chart supplies, by kind. */
export function outsideNeeds(report: Report): [api: string, needs: Need[]][] {
  return [
    ...groupBy(
      report.needs.filter(({ to }) => to === undefined),
      ({ api }) => api,
    ),
  ];
}

export function OutsideKinds({ report }: { report: Report }): ReactNode {
  const select = useStore((state) => state.select);
  const kinds = outsideNeeds(report);
  const [shown, more] = useLongList(kinds, 50);
  if (kinds.length === 0) return null;
  return (
    <Section title="Used, but not supplied by the chart" count={kinds.length}>
      <ul>
        {shown.map(([api, needs]) => {
          const user = needs[0]?.from ?? "";
          const missing = needs.some(({ state }) => state !== "cluster");
          const finding = report.findings.find(
            ({ objectIds, when }) => missing && !when && objectIds.includes(user),
          );
          const project = finding?.prerequisite?.project;
          const cut = api.lastIndexOf("/");
          return (
            <li key={api}>
              <button
                type="button"
                className="sheet-row"
                onClick={() =>
                  select(finding ? { kind: "finding", id: finding.id } : { kind: "object", id: user })
                }
              >
                <span className="sheet-grow">
                  <b>{api.slice(cut + 1)}</b> <span className="muted">{api.slice(0, cut)}</span>
                </span>
                <span className="muted">
                  {project && `usually from ${project} · `}
                  {counted(needs.length, "user")}
                </span>
                <Badge tone={missing ? "error" : "ok"}>{missing ? "missing" : "in the cluster"}</Badge>
              </button>
            </li>
          );
        })}
      </ul>
      {more}
    </Section>
  );
}
