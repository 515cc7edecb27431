// The page's flags box: bare flags, or a whole Helm command as people paste it.
import { split } from "shlex";
import { InputError } from "../input/errors.ts";
import type { TextFile } from "../input/text.ts";
import type { Operation, Scenario } from "../plan/scenario.ts";
import { IGNORED_FLAGS } from "./flags-table.ts";
import { SCENARIO_FLAGS, applyFlags, readWords, type Words } from "./flags-words.ts";

interface HelmLine {
  scenario: Scenario;
  /** What had no effect. Flags are named without their values, which may be secret. */
  ignored: string[];
}

const OPERATIONS = new Map<string, Operation>([
  ["install", "install"],
  ["template", "install"],
  ["upgrade", "upgrade"],
  ["uninstall", "uninstall"],
  ["delete", "uninstall"],
]);
const HELM = /^(?:[^-].*\/|\/)?helm[234]?(?:\.exe)?$/;
/** Quoted text and escapes, which stay; a line's continuation in sh or PowerShell; a comment; a command's end. */
const SHELL_SYNTAX =
  /('[^']*'|"(?:\\.|[^\\"])*"|\\\S)|([\\`]\r?\n|(?<!\S)[\\`](?!\S))|(\\.)|(?<!\S)#[^\n]*|&&|[|;\n]|(?<!\S)\d?>(?=[\s>&])/gs;

/** `files` are the dropped ones that `-f` may name. Throws `InputError` for a line that cannot be read. */
export function parseHelmLine(line: string, base: Scenario, files: TextFile[]): HelmLine {
  const words = readWords(helmWords(line), [...SCENARIO_FLAGS, ...IGNORED_FLAGS]);
  const { scenario: start, unused, idle } = readCommand(words, base);
  const missing: string[] = [];
  const scenario = applyFlags(start, words.flags, (name) => {
    const file =
      files.find((each) => each.name === name) ??
      files.find((each) => baseName(each.name) === baseName(name));
    if (!file) missing.push(`${name} (drop this file to use it)`);
    return file && { name, text: file.text };
  });
  const ignored = [...idle.map((name) => `--${name}`), ...words.unknown, ...missing, ...unused];
  return { scenario, ignored: [...new Set(ignored)] };
}

/** The words of the command that installs, without what a shell would take for itself. */
function helmWords(line: string): string[] {
  const marked = line.replace(
    SHELL_SYNTAX,
    (_, quoted?: string, continued?: string, escaped?: string) =>
      quoted ?? escaped ?? (continued ? " " : "\0"),
  );
  // A line that starts with a flag goes on from the one before, even if the backslash was lost.
  const commands = marked.split(/\0(?!\s*-)/).map((command) => splitWords(command.replaceAll("\0", " ")));
  const words =
    commands.find((each) => each.some((word) => OPERATIONS.has(word))) ??
    commands.find((each) => each.length) ??
    [];
  // A prompt, `sudo` or variables may stand before the program's name.
  const first = words.findIndex((word) => HELM.test(word) || OPERATIONS.has(word) || word.startsWith("-"));
  return HELM.test(words[first] ?? "") ? words.slice(first + 1) : words;
}

function splitWords(command: string): string[] {
  if (/(?:^|\s)[–—]\w/.test(command))
    throw new InputError("A flag starts with a typographic dash; type -- instead");
  try {
    return split(command);
  } catch {
    throw new InputError("The flags have a quote that is never closed");
  }
}

/** What the verb and the release's name say, the positional words left over, and the flags without effect. */
function readCommand(
  { positionals, flags }: Words,
  base: Scenario,
): { scenario: Scenario; unused: string[]; idle: string[] } {
  const idle = flags
    .map(({ name }) => name)
    .filter((name) => IGNORED_FLAGS.some((flag) => flag.name === name));
  const [verb = "", ...names] = positionals;
  const said = OPERATIONS.get(verb);
  if (!said) return { scenario: base, unused: positionals, idle };
  // `upgrade --install` does either, so the page's own choice between the two stands.
  const operation = idle.includes("install") && base.operation !== "upgrade" ? "install" : said;
  const release = names.length > 1 || said !== "install" ? names[0] : undefined;
  return {
    scenario: { ...base, operation, release: release ?? base.release },
    unused: names.slice(2),
    idle: idle.filter((name) => name !== "install"),
  };
}

function baseName(path: string): string {
  return path.replace(/^.*[\\/]/, "");
}
