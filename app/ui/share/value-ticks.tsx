import { type ReactNode, useState } from "react";
import { counted } from "../../report/counted.ts";
import type { OfferedValue } from "../../report/shared.ts";

const FEW = 8;
const MOST_SHOWN = 200;
const LONGEST_SHOWN = 120;

interface Props {
  offered: OfferedValue[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

/** The values that could be secrets, each of which the sender can add. */
export function ValueTicks({ offered, ticked, onChange }: Props): ReactNode {
  const [filter, setFilter] = useState("");
  const matching = offered.filter(({ id }) => id.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <fieldset className="share-ticks">
      <legend className="muted">These could be secrets, so they stay hidden. Tick any to share.</legend>
      {offered.length > FEW && (
        <input
          className="field"
          type="search"
          aria-label="Find a value"
          placeholder={`Find among ${counted(offered.length, "value")}`}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      <ul>
        {matching.slice(0, MOST_SHOWN).map(({ id, text }) => (
          <li key={id}>
            <label>
              <input
                type="checkbox"
                checked={ticked.includes(id)}
                onChange={({ target }) =>
                  onChange(target.checked ? [...ticked, id] : ticked.filter((other) => other !== id))
                }
              />
              <span title={id}>{id}</span> <span className="muted">{text.slice(0, LONGEST_SHOWN)}</span>
            </label>
          </li>
        ))}
        {matching.length === 0 && <li className="muted">No value has that in its path.</li>}
        {matching.length > MOST_SHOWN && (
          <li className="muted">{counted(matching.length - MOST_SHOWN, "more value")}: find them by name.</li>
        )}
      </ul>
    </fieldset>
  );
}
