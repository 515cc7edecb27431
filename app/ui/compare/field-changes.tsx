import { Fragment, type ReactNode } from "react";
import { groupBy } from "../../collections/group-by.ts";
import { counted } from "../../report/counted.ts";
import type { CrdChange } from "../../report/types.ts";
import { useLongList } from "../controls/long-list.tsx";

type Field = CrdChange["fields"][number];

export const LOOKS = {
  removed: { tone: "error", sign: "−" },
  changed: { tone: "warning", sign: "~" },
  added: { tone: "ok", sign: "+" },
} as const;
export const CHANGES = ["removed", "added", "changed"] as const;

/** One change to more fields than this, as when a generator is updated, is told once. */
const MOST_ALIKE = 3;

export function Fields({ crd: { name, fields, moreFields } }: { crd: CrdChange }): ReactNode {
  // Fields near the top of an object are the ones that people set.
  const depth = ({ path }: Field): number => path.split(".").length;
  const byChange = groupBy(
    fields.toSorted((a, b) => depth(a) - depth(b)),
    ({ change }) => change,
  );
  return (
    <section className="compare-fields" aria-label={`Fields of ${name}`}>
      {CHANGES.map((change) => {
        const all = byChange.get(change) ?? [];
        const alike = groupBy(all, ({ detail }) => detail);
        const sweeping = new Map(
          [...alike].filter(([detail, group]) => change === "changed" && detail && group.length > MOST_ALIKE),
        );
        if (all.length === 0) return null;
        return (
          <Fragment key={change}>
            <h4 data-tone={LOOKS[change].tone}>{change}</h4>
            <div>
              <Paths label={change} fields={all.filter(({ detail }) => !sweeping.has(detail))} />
              {[...sweeping].map(([detail, group]) => (
                <details key={detail}>
                  <summary>
                    {counted(group.length, "field")}: <span className="muted">{detail}</span>
                  </summary>
                  <Paths
                    label={`${detail}`}
                    fields={group.map((field) => ({ ...field, detail: undefined }))}
                  />
                </details>
              ))}
            </div>
          </Fragment>
        );
      })}
      {moreFields > 0 && <p className="muted">{counted(moreFields, "more field")} not listed.</p>}
    </section>
  );
}

function Paths({ label, fields }: { label: string; fields: Field[] }): ReactNode {
  const [shown, more] = useLongList(fields, 8);
  return (
    <>
      <ul aria-label={label}>
        {shown.map(({ version, path, detail }, index) => (
          <li key={index}>
            <code className="muted">{version || "CRD"}</code>
            <span>
              <code>{path}</code> {detail && <span className="muted">{detail}</span>}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
