import { counted } from "../../report/counted.ts";
import type { CrdFate, Report } from "../../report/types.ts";
import { listOf } from "../controls/list-of.ts";

/** What an upgrade and an uninstall do to the chart's own CRDs, in a sentence or two. */
export function summarise({ ledger, outcome, scenario }: Report): string {
  const own = ledger.filter(({ suppliers }) => suppliers.length > 0);
  if (own.length === 0) return "The chart supplies no CRDs.";
  if (own.some(({ life }) => !life)) return `${counted(own.length, "CRD")}: planning the other operations…`;
  const count = (event: "upgrade" | "uninstall", fate: CrdFate): number =>
    own.filter(({ life }) => life?.[event] === fate).length;
  const share = (part: number): string => {
    if (own.length === 1) return part ? "it" : "nothing";
    return part === 0 ? "none" : part === own.length ? "all" : `${part}`;
  };
  const effects = Object.entries({
    deletes: "deleted",
    "fails on": "refused",
    adds: "created",
    updates: "updated",
  } as const)
    .filter(([, fate]) => count("upgrade", fate) > 0)
    .map(([verb, fate]) => `${verb} ${share(count("upgrade", fate))}`);
  const upgrade = effects.length > 0 ? listOf(effects) : `updates ${share(0)}`;
  const caveat = outcome.succeeds
    ? ""
    : ` This ${scenario.operation} fails: CRDs that it does not reach show what it would do once mended.`;
  return `${counted(own.length, "CRD")}: an upgrade ${upgrade}; an uninstall deletes ${share(count("uninstall", "deleted"))}.${caveat}`;
}
