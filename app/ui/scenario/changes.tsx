import {
  FlaskConical,
  GitCompareArrows,
  PackageSearch,
  Plug,
  Server,
  SlidersHorizontal,
  SquarePen,
  ToggleRight,
} from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Chip } from "../controls/chip.tsx";
import { SeverityIcon } from "../controls/severity-icon.tsx";
import { FileChips } from "../shell/file-chips.tsx";
import { readFlagsLine } from "../store/scenario.ts";
import { useStore } from "../store/store.ts";

/** All that the user added and the toolbar does not show, each with its way back. */
export function Changes(): ReactNode {
  const work = useStore((state) => state.work);
  const { changeWork, clearPrevious, goToScenario } = useStore.getState();
  const { charts, sets, trial, assumed } = work;
  const without = (list: string[], item: string): string[] => list.filter((other) => other !== item);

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
      <FileChips list="valuesFiles" icon={SlidersHorizontal} />
      {work.editedValues.trim() && <Chip icon={SquarePen} text="edited values" onRemove={clearEditor} />}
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
      <FileChips list="cluster" icon={Server} />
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

export function IgnoredFlags(): ReactNode {
  const work = useStore((state) => state.goodWork);
  const { ignored } = useMemo(() => readFlagsLine(work), [work]);
  return (
    ignored.length > 0 && (
      <output className="ignored-flags">
        <SeverityIcon severity="note" size={13} />
        <span>
          Ignored in the flags: <code>{ignored.join(", ")}</code>
        </span>
      </output>
    )
  );
}
