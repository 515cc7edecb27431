import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { ReactNode } from "react";
import { clipped } from "../../text/phrases.ts";
import { Button } from "../controls/button.tsx";
import { orderWith, type ValueEntry } from "../store/value-sources.ts";
import { useStore } from "../store/store.ts";
import type { Layer } from "./overrides.ts";

const PATHS_SHOWN = 3;

function labelOf({ from, source, file }: ValueEntry): string {
  if (from === "editor") return "the editor";
  if (source.kind === "file") return file?.name ?? source.name;
  return `--${source.kind} ${clipped(source.text, 48)}`;
}

export function overrideText({ entry, paths }: Layer["overriddenBy"][number]): string {
  const more = paths.length > PATHS_SHOWN ? ` and ${paths.length - PATHS_SHOWN} more` : "";
  return `${labelOf(entry)} overrides ${paths.slice(0, PATHS_SHOWN).join(", ")}${more}`;
}

function originOf({ from, source, file }: ValueEntry): string {
  if (from !== "flags") return from === "click" ? "clicked" : "";
  return source.kind === "file" && source.name !== file?.name
    ? `as ${source.name} in the flags`
    : "in the flags";
}

function remove({ file, source }: ValueEntry): void {
  const { work, changeWork } = useStore.getState();
  const without = (sets: string[]): string[] => sets.filter((set) => set !== source.text);
  if (file) changeWork({ valuesFiles: work.valuesFiles.filter((other) => other !== file) });
  else changeWork({ sets: without(work.sets), trial: without(work.trial) });
}

/** Helm applies all files before any `--set`, and each kind of `--set` in turn, so a source moves only among its kind. */
export function SourceList({ layers }: { layers: Layer[] }): ReactNode {
  function mover(layer: Layer, by: 1 | -1): (() => void) | undefined {
    const peers = layers.filter(({ source }) => source.kind === layer.source.kind);
    const from = peers.indexOf(layer);
    const other = peers[from + by];
    if (!other) return undefined;
    return () => {
      const { work, changeWork } = useStore.getState();
      changeWork({ valuesOrder: orderWith(work, peers.with(from, other).with(from + by, layer)) });
    };
  }

  return (
    <div className="value-sources">
      <p className="muted">Later ones win. Helm applies every file before any --set.</p>
      <ol aria-label="Value sources">
        {layers.map((layer) => {
          const label = labelOf(layer);
          const [earlier, later] = [mover(layer, -1), mover(layer, 1)];
          return (
            <li key={layer.key}>
              <div>
                {layer.from === "editor" ? <strong>The editor</strong> : <code>{label}</code>}{" "}
                <span className="muted">{originOf(layer)}</span>
                {layer.from !== "editor" && layer.overriddenBy.length > 0 && (
                  <p className="muted">{layer.overriddenBy.map(overrideText).join("; ")}</p>
                )}
              </div>
              {/* Not `disabled`, which would drop the keyboard's focus at the end of the list. */}
              <Button
                variant="quiet"
                icon={ArrowUp}
                aria-label={`Move ${label} up`}
                aria-disabled={!earlier}
                onClick={earlier}
              />
              <Button
                variant="quiet"
                icon={ArrowDown}
                aria-label={`Move ${label} down`}
                aria-disabled={!later}
                onClick={later}
              />
              {(layer.file ?? layer.from === "click") && (
                <Button
                  variant="quiet"
                  icon={X}
                  aria-label={`Leave out ${label}`}
                  onClick={() => remove(layer)}
                />
              )}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
