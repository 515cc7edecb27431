// The page's flags box: bare flags, or Helm commands as people paste them.
import type { Operation } from "../deployment/flags.ts";
import { type GivenFlag, hasFlag } from "../deployment/other-flags.ts";
import type { TextFile } from "../text/encoding.ts";
import { matchFiles } from "./named-files.ts";
import type { Settings } from "./settings.ts";
import { asWritten, shellCommands, unknownsIn } from "./shell-commands.ts";
import { IGNORED_FLAGS, revisionNumber } from "./table.ts";
import { SCENARIO_FLAGS, applyFlags, readWords, type Words } from "./words.ts";

export interface HelmLine {
  settings: Settings;
  /** What had no effect. Flags are named without their values, which may be secret. */
  ignored: string[];
  /** Sentences on where the line may not have been taken as meant. */
  remarks: string[];
  /** The dropped files that the line names, by its paths for them. */
  named: Map<string, TextFile>;
}

const OPERATIONS = new Map<string, Operation>([
  ["install", "install"],
  ["upgrade", "upgrade"],
  ["template", "install"],
  ["rollback", "rollback"],
  ["uninstall", "uninstall"],
  ["delete", "uninstall"],
]);
const HELM = /^(?:[^-].*\/|\/)?helm[234]?(?:\.exe)?$/;
const KNOWN_FLAGS = [...SCENARIO_FLAGS, ...IGNORED_FLAGS];

/**
 * `files` are the dropped ones that `-f` may name. Of several commands, the one about `chart` is taken.
 * Throws `InputError` for a line that cannot be read.
 */
export function parseHelmLine(line: string, base: Settings, files: TextFile[], chart?: string): HelmLine {
  const { words, remarks: onCommands } = chooseCommand(line, chart);
  const flags = words.flags.filter(isUsable).map(({ name, value }) => ({ name, value: asWritten(value) }));
  const { settings: start, unused, idle, remarks } = readCommand({ ...words, flags }, base);

  const paths: string[] = [];
  applyFlags(start, flags, (path) => void paths.push(path));
  const named = matchFiles(paths, files);
  const settings = applyFlags(start, flags, (name) => {
    const file = named.get(name);
    return file && { ...file, name };
  });
  const missing = paths
    .filter((path) => !named.has(path))
    .map((path) => `${path} (drop this file to use it)`);
  const ignored = [...idle.map((name) => `--${name}`), ...words.unknown, ...missing, ...unused].map(
    asWritten,
  );
  return {
    settings,
    ignored: [...new Set(ignored)],
    remarks: [...onCommands, ...remarks, ...remarksOnUnknowns(words)],
    named,
  };
}

/** The words of the command that installs; failing that, of bare flags. */
function chooseCommand(line: string, chart: string | undefined): { words: Words; remarks: string[] } {
  const commands = shellCommands(line);
  const ofHelm = commands.flatMap(helmCommands);
  const [first] = commands;
  const candidates = (ofHelm.length ? ofHelm : commands.filter(([word = ""]) => OPERATIONS.has(word)))
    .map((words) => readWords(words, KNOWN_FLAGS))
    .filter(({ positionals: [verb = ""] }) => OPERATIONS.has(verb));
  const rank = ({ positionals: [verb, ...names] }: Words): number =>
    2 * Number(verb === "install" || verb === "upgrade") + Number(names.at(-1)?.split("/").at(-1) === chart);
  const [words] = candidates.toSorted((a, b) => rank(b) - rank(a));
  if (words) {
    const command = asWritten(["helm", ...words.positionals.slice(0, 3)].join(" "));
    const remark = `Of ${candidates.length} Helm commands, only “${command}” is used.`;
    return { words, remarks: candidates.length > 1 ? [remark] : [] };
  }
  const bare = ofHelm.find(([word]) => word?.startsWith("-")) ?? (ofHelm.length ? undefined : first);
  const remarks =
    !bare && line.trim() ? ["The flags hold no helm install, upgrade, rollback or uninstall."] : [];
  return { words: readWords(bare ?? [], KNOWN_FLAGS), remarks };
}

/** What follows each `helm`: a prompt or `sudo` may stand before it, and a paste may have lost its line breaks. */
function helmCommands(words: string[]): string[][] {
  const starts = words.flatMap((word, index) => {
    const isProgram = index === 0 || OPERATIONS.has(words[index + 1] ?? "");
    const followsPrefix = words
      .slice(0, index)
      .every((before) => !/^-|^helm/.test(before) && !OPERATIONS.has(before));
    return HELM.test(word) && (isProgram || followsPrefix) ? [index] : [];
  });
  return starts.map((start, index) => words.slice(start + 1, starts[index + 1]));
}

/** Text can stand in for a value that is not known; nothing can for a namespace, a key or a version. */
function isUsable({ name, value }: GivenFlag): boolean {
  if (!unknownsIn(value).length || name === "values" || isIdle(name)) return true;
  const [key = ""] = value.split("=");
  return /^(?:upgrade-from-)?set(?!-json)/.test(name) && !unknownsIn(key).length;
}

function isIdle(name: string): boolean {
  return IGNORED_FLAGS.some((flag) => flag.name === name);
}

function remarksOnUnknowns({ positionals, flags }: Words): string[] {
  const remark = (words: string[], outcome: string): string[] => {
    const unknowns = [...new Set(words.flatMap(unknownsIn))];
    return unknowns.length ? [`No shell fills in ${unknowns.join(", ")} here: ${outcome}.`] : [];
  };
  const valuesOf = (some: GivenFlag[]): string[] => some.map(({ value }) => value);
  const written = flags.filter((flag) => isUsable(flag) && flag.name.includes("set"));
  const leftOut = [...positionals, ...valuesOf(flags.filter((flag) => !isUsable(flag)))];
  return [
    ...remark(valuesOf(written), "the value is that text as written"),
    ...remark(leftOut, "it is left out until you type its value"),
  ];
}

/** What the verb and the release's name say, the positional words left over, and the flags without effect. */
function readCommand(
  { positionals, flags }: Words,
  base: Settings,
): { settings: Settings; unused: string[]; idle: string[]; remarks: string[] } {
  const idle = flags.map(({ name }) => name).filter(isIdle);
  const [verb = "", ...names] = positionals;
  const said = OPERATIONS.get(verb);
  if (!said) return { settings: base, unused: positionals, idle, remarks: [] };
  // `upgrade --install` does either, by the cluster's release Secrets. Without any, the page's own choice stands.
  const installs =
    said === "upgrade" && hasFlag({ otherFlags: flags }, "install") && base.operation !== "upgrade";
  const revision =
    said === "rollback" && names[1] && !unknownsIn(names[1]).length ? revisionNumber(names[1]) : undefined;
  const release = names.length > 1 || said !== "install" ? names[0] : undefined;
  return {
    settings: {
      ...base,
      operation: installs ? "install" : said,
      ...(revision && { revision }),
      release: release === undefined || unknownsIn(release).length ? base.release : release,
    },
    unused: names.slice(2),
    idle,
    remarks: installs
      ? [
          "upgrade --install is taken as the first install, unless the cluster's files hold the release or you pick Upgrade.",
        ]
      : [],
  };
}
