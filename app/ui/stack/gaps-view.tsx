import { CircleCheck, FolderOpen, Package } from "lucide-react";
import type { ReactNode } from "react";
import { join } from "shlex";
import { counted } from "../../report/counted.ts";
import { hasGaps } from "../../report/stack-wording.ts";
import type { StackSummary } from "../../report/types.ts";
import { placeOf } from "../../report/wording.ts";
import { Commands } from "../code/listing.tsx";
import { Button } from "../controls/button.tsx";
import { Chip } from "../controls/chip.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { useLongList } from "../controls/long-list.tsx";
import { Section, Sheet } from "../controls/sheet.tsx";
import { pickFiles } from "../intake/file-inputs.tsx";
import { useStore } from "../store/store.ts";
import "./stack.css";

/** All that keeps a stack's verdict from being whole, and how to fill it in. */
export function GapsView(): ReactNode {
  const report = useStore((state) => state.report);
  const live = useStore((state) => state.live);
  if (!report?.stack) return null;
  const { stack, unchecked = [] } = report;
  const { parts, missingCharts, standIns } = stack;
  const checked = parts.filter((part) => !hasGaps(part)).length;
  return (
    <Sheet
      label="Not checked"
      bar={
        <p className="sheet-summary">
          {checked} of {counted(parts.length, "part")} checked in full
        </p>
      }
    >
      {missingCharts.length > 0 && (
        <Section title="Missing charts" count={missingCharts.length}>
          <div className="stack-pull">
            <p>
              This page downloads nothing. Fetch them in the repository's root, then drop the folder here.
            </p>
            <Commands lines={[pullCommand(stack)]} />
            {live && (
              <Button icon={FolderOpen} onClick={() => pickFiles("folder")}>
                Choose the folder of charts…
              </Button>
            )}
          </div>
          <Rows
            rows={missingCharts.map(({ name, version, repository }) => [`${name} ${version}`, repository])}
          />
        </Section>
      )}
      <Remarks title="Not checked" rows={unchecked.map(({ what, why }) => [what, why])} />
      <Remarks
        title="Stand-ins"
        rows={standIns.map(({ what, why, source }) => [what, `${why} (${placeOf(source)})`])}
      />
      {unchecked.length + standIns.length === 0 && (
        <EmptyState icon={CircleCheck} title="All of it was read" />
      )}
      {live && <GivenCharts />}
    </Sheet>
  );
}

function pullCommand({ path, environment }: StackSummary): string {
  const choice = [
    "--stack",
    path || ".",
    ...(environment && environment !== "default" ? ["--environment", environment] : []),
  ];
  return join(["stowage", "pull", ...choice, "--charts", "../pulled-charts"]);
}

type Row = [what: string, note: string];

function Remarks({ title, rows }: { title: string; rows: Row[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Section title={title} count={rows.length}>
      <Rows rows={rows} />
    </Section>
  );
}

function Rows({ rows }: { rows: Row[] }): ReactNode {
  const [shown, more] = useLongList(rows, 50);
  return (
    <>
      <ul>
        {shown.map(([what, note], index) => (
          <li key={index} className="sheet-row stack-row">
            <span>{what}</span> <span className="muted">{note}</span>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

function GivenCharts(): ReactNode {
  const given = useStore((state) => state.work.givenCharts);
  const changeWork = useStore((state) => state.changeWork);
  if (!given?.length) return null;
  return (
    <Section title="Charts that you gave" count={given.length}>
      <ul className="chips stack-pull">
        {given.map((chart) => (
          <Chip
            key={chart.held.id}
            icon={Package}
            text={`${chart.name} ${chart.version}`}
            onRemove={() => changeWork({ givenCharts: given.filter((other) => other !== chart) })}
          />
        ))}
      </ul>
    </Section>
  );
}
