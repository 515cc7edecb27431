import { parseHelmLine } from "../../analysis/flags.ts";
import type { ValueSource } from "../../helm/types.ts";
import type { TextFile } from "../../input/text.ts";
import { DEFAULT_SCENARIO, type Scenario } from "../../plan/scenario.ts";
import { withSets, type Work } from "./work.ts";

const EDITOR_FILE = "edited-values.yaml";

/** What the flags line alone says, starting from the pickers. */
export function readFlagsLine(work: Work): ReturnType<typeof parseHelmLine> {
  return parseHelmLine(work.flagsLine, { ...DEFAULT_SCENARIO, ...work.picks }, work.valuesFiles);
}

/** Later values win: dropped files, then the flags line, the editor, and clicks. */
export function scenarioOf(work: Work): Scenario {
  const { scenario } = readFlagsLine(work);
  const named = [...scenario.values, ...scenario.previousValues].flatMap(filesOf);
  const dropped = work.valuesFiles.filter((file) => !named.some(({ text }) => text === file.text));
  const edited = work.editedValues.trim() ? [{ name: EDITOR_FILE, text: work.editedValues }] : [];
  return {
    ...scenario,
    ...work.picks,
    values: [
      ...dropped.map(asValues),
      ...scenario.values,
      ...edited.map(asValues),
      ...withSets(work.sets, work.trial).map((text): ValueSource => ({ kind: "set", text })),
    ],
    apiVersions: [...scenario.apiVersions, ...work.assumed],
    cluster: [...scenario.cluster, ...work.cluster],
  };
}

function asValues(file: TextFile): ValueSource {
  return { kind: "file", ...file };
}

function filesOf(source: ValueSource): TextFile[] {
  if (source.kind === "file") return [source];
  return source.kind === "set-file" ? source.files : [];
}
