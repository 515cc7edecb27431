import type { ReactNode } from "react";
import { withFixesTitle } from "../../report/wording.ts";
import type { BothVerdicts } from "./both-verdicts.ts";
import { Headline } from "./headline.tsx";

export function FixesOnSlide({ titles, fixed }: BothVerdicts): ReactNode {
  return (
    <div className="repair-story">
      <Headline label={withFixesTitle(titles.length)} outcome={fixed} />
      <ol aria-label="Fixes">
        {titles.map((title, index) => (
          <li key={index}>{title}</li>
        ))}
      </ol>
    </div>
  );
}
