import { GitCompareArrows } from "lucide-react";
import type { ReactNode } from "react";
import type { Report } from "../../report/types.ts";
import { scenarioFacts } from "../../report/wording.ts";
import type { StackChoice } from "../../stack/types.ts";
import type { HeldChart } from "../../worker/job.ts";
import { FileButton } from "../controls/file-button.tsx";
import { loadPrevious } from "../intake/load.ts";
import { Picker, VersionPickers } from "../scenario/pickers.tsx";
import { useStore } from "../store/store.ts";

function choose(choice: StackChoice): void {
  const { work, changeWork } = useStore.getState();
  const at = (held: HeldChart | undefined): HeldChart | undefined =>
    held?.stack && { ...held, stack: { ...held.stack, choice } };
  changeWork({ charts: { chart: at(work.charts.chart), previous: at(work.charts.previous) }, repairs: [] });
}

/** The repository says all else, for each release. */
export function StackPickers({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const { chart, previous } = useStore((state) => state.work.charts);
  if (!live || !chart?.stack) return <p className="muted">{scenarioFacts(report).join(" · ")}</p>;
  const { choice, choices } = chart.stack;
  return (
    <>
      {choices.length > 1 && (
        <Picker
          label="Cluster or environment"
          value={choice.name}
          options={choices.map(({ name }) => name)}
          show={(name) => name}
          onPick={(name) => choose(choices.find((each) => each.name === name) ?? choice)}
        />
      )}
      <VersionPickers helms={[4, 3]} />
      {!previous && (
        <FileButton
          variant="quiet"
          icon={GitCompareArrows}
          inputLabel="Repository before the change"
          pick="folder"
          onFiles={loadPrevious}
        >
          Upgrade from…
        </FileButton>
      )}
    </>
  );
}
