import { foreignFlags } from "../../deployment/flags.ts";
import type { HelmLine } from "../../flags/pasted-line.ts";
import { DEPLOYER_TITLES } from "../../report/deployers.ts";
import { keysInLine } from "../store/scenario.ts";
import { valueEntries } from "../store/value-sources.ts";
import type { Picks, Work } from "../store/work.ts";

const PICKERS: Record<keyof Picks, string> = {
  deployer: "",
  operation: "",
  helm: "Helm ",
  kubeVersion: "Kubernetes ",
};

/** Where the report does not follow the text in the flags box. */
export function flagRemarks(work: Work, line: HelmLine): string[] {
  const overruled = (Object.keys(PICKERS) as (keyof Picks)[])
    .filter((name) => line.settings[name] !== work.picks[name])
    .map(
      (name) =>
        `The flags say ${PICKERS[name]}${line.settings[name]}, but the picker's ${work.picks[name]} is used.`,
    );
  const { deployer } = work.picks;
  const foreign = foreignFlags({ deployer, flags: line.settings.flags });
  const inLine = keysInLine(work);
  const used = valueEntries(work, line).filter(({ from }) => from === "flags");
  const isRearranged = used.some((entry, index) =>
    used
      .slice(index)
      .some(
        ({ key, source }) =>
          source.kind === entry.source.kind && inLine.indexOf(key) < inLine.indexOf(entry.key),
      ),
  );
  return [
    ...line.remarks,
    ...overruled,
    ...(foreign.length > 0 ? [`${DEPLOYER_TITLES[deployer]} has no place for ${foreign.join(", ")}.`] : []),
    ...(isRearranged ? ["The order under Values is used, not that of the flags."] : []),
  ];
}
