import { useReactFlow } from "@xyflow/react";
import { Maximize, Minus, Plus, Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo } from "react";
import type { Report } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { SearchField } from "../controls/search-field.tsx";
import { type Filter, NO_FILTER, SORTS, type Sort, sortTests } from "./filter.ts";

interface Props {
  report: Report;
  filter: Filter;
  /** How many objects pass, while a filter is on. */
  matchCount: number | undefined;
  onFilter(filter: Filter): void;
  onNextMatch(direction: 1 | -1): void;
}

export function Toolbar({ report, filter, matchCount, onFilter, onNextMatch }: Props): ReactNode {
  const counts = useMemo(
    () =>
      Object.entries(sortTests(report)).map(
        ([sort, test]) => [sort as Sort, report.objects.filter(test).length] as const,
      ),
    [report],
  );

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Enter") onNextMatch(event.shiftKey ? -1 : 1);
    if (event.key === "Escape" && filter.query) event.stopPropagation();
  }

  function toggle(sort: Sort): void {
    const { sorts } = filter;
    onFilter({
      ...filter,
      sorts: sorts.includes(sort) ? sorts.filter((other) => other !== sort) : [...sorts, sort],
    });
  }

  return (
    <div className="order-toolbar">
      <label className="order-search">
        <Search size={13} aria-hidden />
        <SearchField
          label="Find an object"
          placeholder="Find kind, name or file"

          value={filter.query}
          onQuery={(query) => onFilter({ ...filter, query })}
          onKeyDown={onKeyDown}
        />
      </label>
      <fieldset className="order-sorts" aria-label="Show only">
        {counts
          .filter(([sort, count]) => count > 0 || filter.sorts.includes(sort))
          .map(([sort, count]) => (
            <button
              key={sort}
              type="button"
              aria-pressed={filter.sorts.includes(sort)}
              onClick={() => toggle(sort)}
            >
              {SORTS[sort]} <span>{count}</span>
            </button>
          ))}
      </fieldset>
      <output className="order-matches muted">
        {matchCount !== undefined && `${matchCount} of ${report.objects.length}`}
      </output>
      {matchCount !== undefined && (
        <button type="button" className="link" onClick={() => onFilter(NO_FILTER)}>
          Show all
        </button>
      )}
    </div>
  );
}

export function ZoomButtons({ onFit }: { onFit(): void }): ReactNode {
  const flow = useReactFlow();
  return (
    <div className="order-zoom">
      <Button variant="quiet" icon={Minus} aria-label="Zoom out" onClick={() => void flow.zoomOut()} />
      <Button variant="quiet" icon={Plus} aria-label="Zoom in" onClick={() => void flow.zoomIn()} />
      <Button variant="quiet" icon={Maximize} onClick={onFit}>
        Fit
      </Button>
    </div>
  );
}
