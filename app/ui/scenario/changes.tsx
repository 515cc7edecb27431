import {
  FileCog,
  FlaskConical,
  GitCompareArrows,
  PackageSearch,
  Plug,
  SlidersHorizontal,
  SquarePen,
  ToggleRight,
} from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { ClusterChips } from "../cluster/cluster-chips.tsx";
import { Chip } from "../controls/chip.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { picksWithoutPrevious, readableFlagsLine, readFlagsLine } from "../store/scenario.ts";
import { useStore } from "../store/store.ts";
import { valueEntries } from "../store/value-sources.ts";
import type { Work } from "../store/work.ts";
import { flagRemarks } from "./flag-remarks.ts";
import "./scenario.css";

function without<Item>(list: Item[], item: Item): Item[] {
  return list.filter((other) => other !== item);
}

/** As they are applied, then those that the flags put to another use. */
function filesInOrder(work: Work): Work["valuesFiles"] {
  const applied = valueEntries(work, readableFlagsLine(work)).flatMap(({ file }) => file ?? []);
  return [...new Set([...applied, ...work.valuesFiles])];
}

export function clearPrevious(): void {
  const { work, changeWork } = useStore.getState();
  changeWork({ charts: { ...work.charts, previous: undefined }, picks: picksWithoutPrevious(work) });
}

/** All that the user added and the toolbar does not show, each with its way back. */
export function Changes(): ReactNode {
  const work = useStore((state) => state.work);
  const { changeWork, goToScenario } = useStore.getState();
  const { charts, sets, trial, assumed } = work;
  const valuesFiles = useMemo(() => filesInOrder(work), [work]);

  function clearEditor(): void {
    useStore.setState({ valuesDraft: "" });
    changeWork({ editedValues: "" });
  }

  return (
    <ul className="chips" aria-label="Changes to the scenario">
      {charts.previous && work.picks.operation === "upgrade" && (
        <Chip icon={GitCompareArrows} text={`from ${charts.previous.upload.name}`} onRemove={clearPrevious} />
      )}
      {charts.builtFrom && (
        <Chip
          icon={PackageSearch}
          text={`built from ${charts.builtFrom.upload.name}`}
          onRemove={() => changeWork({ charts: { ...charts, builtFrom: undefined } })}
        />
      )}
      {work.declaration && (
        <Chip
          icon={FileCog}
          text={work.declaration.label}
          onRemove={() => changeWork({ declaration: undefined })}
        />
      )}
      {valuesFiles.map((file) => (
        <Chip
          key={file.name}
          icon={SlidersHorizontal}
          text={file.name}
          onRemove={() => changeWork({ valuesFiles: without(work.valuesFiles, file) })}
        />
      ))}
      {work.editedValues.trim() && <Chip icon={SquarePen} text="edited values" onRemove={clearEditor} />}
      {work.edits?.map((edit, _, edits) => (
        <Chip
          key={edit.name}
          icon={SquarePen}
          text={`edited ${edit.name}`}
          onRemove={() => changeWork({ edits: without(edits, edit) })}
        />
      ))}
      {sets.map((set) => (
        <Chip
          key={set}
          icon={ToggleRight}
          text={set}
          onRemove={() => changeWork({ sets: without(sets, set) })}
        />
      ))}
      {trial.length > 0 && (
        <Chip icon={FlaskConical} text={trial.join(", ")} onRemove={() => goToScenario([])} />
      )}
      <ClusterChips />
      {work.assumesJobs && (
        <Chip icon={Plug} text="--assume-jobs" onRemove={() => changeWork({ assumesJobs: undefined })} />
      )}
      {assumed.map((api) => (
        <Chip
          key={api}
          icon={Plug}
          text={api}
          onRemove={() => changeWork({ assumed: without(assumed, api) })}
        />
      ))}
    </ul>
  );
}

/** All of the flags box that is not taken as it stands. */
export function IgnoredFlags(): ReactNode {
  const work = useStore((state) => state.goodWork);
  const { ignored, remarks } = useMemo(() => {
    const line = readFlagsLine(work);
    return { ignored: line.ignored, remarks: flagRemarks(work, line) };
  }, [work]);
  return (
    <>
      {ignored.length > 0 && (
        <Remark>
          Ignored in the flags: <code>{ignored.join(", ")}</code>
        </Remark>
      )}
      {remarks.map((remark) => (
        <Remark key={remark}>{remark}</Remark>
      ))}
    </>
  );
}

function Remark({ children }: { children: ReactNode }): ReactNode {
  return (
    <output className="ignored-flags">
      <SeverityIcon severity="note" size={13} />
      <span>{children}</span>
    </output>
  );
}
