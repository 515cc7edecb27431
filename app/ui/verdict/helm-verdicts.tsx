import type { ReactNode } from "react";
import type { HelmVersion } from "../../helm/types.ts";
import type { Report } from "../../report/types.ts";
import { Spinner } from "../controls/spinner.tsx";
import { VERDICT_LOOKS, VerdictIcon } from "../controls/verdict-icon.tsx";
import { useStore } from "../store/store.ts";

const ALWAYS_SHOWN: HelmVersion[] = [3, 4];

/** Each Helm's verdict. Those still being worked out hold their place. */
export function HelmVerdicts({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const complete = useStore((state) => state.complete);
  const pick = useStore((state) => state.pick);
  const outcomes = [...report.helms, { ...report.outcome, helm: report.scenario.helm }];
  const helms = new Set([...outcomes.map(({ helm }) => helm), ...(complete ? [] : ALWAYS_SHOWN)]);
  return (
    <span className="helm-verdicts">
      {[...helms].toSorted().map((helm) => {
        const outcome = outcomes.find((other) => other.helm === helm);
        return (
          <button
            key={helm}
            type="button"
            title={outcome?.headline}
            aria-pressed={helm === report.scenario.helm}
            disabled={!live}
            onClick={() => pick({ helm })}
          >
            {outcome ? (
              <VerdictIcon verdict={outcome.verdict} partial={outcome.partial} size={13} />
            ) : (
              <Spinner size={13} />
            )}
            Helm {helm} {outcome ? VERDICT_LOOKS[outcome.verdict].label.toLowerCase() : "…"}
          </button>
        );
      })}
    </span>
  );
}
