// What `check` is to do with its predictions.
import { InputError } from "../../errors/input.ts";
import { oneOf } from "../../flags/table.ts";
import type { Arguments } from "../arguments.ts";

const FORMATS = ["text", "json", "markdown", "sarif", "junit"] as const;

export type Format = (typeof FORMATS)[number];

export interface Options {
  /** Of standard output. */
  format: Format;
  files: { format: Format; file: string }[];
  failOn: "error" | "warning";
  ignored: string[];
  /** Whether each report has the verdicts of the other deployers. */
  allDeployers: boolean;
  isPosted: boolean;
  needsPlaces: boolean;
}

export async function readOptions(args: Arguments): Promise<Options> {
  const format = oneOf("format", args.last("format") ?? "text", FORMATS);
  const files = args.all("write").map((given) => {
    const [, name, file] = /^(\w+)=(.+)$/s.exec(given) ?? [];
    if (!name || !file)
      throw new InputError(`--write is FORMAT=FILE, such as sarif=stowage.sarif, not "${given}"`);
    return { format: oneOf("write", name, FORMATS), file };
  });
  const formats = [format, ...files.map((each) => each.format)];
  return {
    format,
    files,
    failOn: oneOf("fail-on", args.last("fail-on") ?? "error", ["error", "warning"]),
    ignored: await ignoredRules(args),
    allDeployers: args.isOn("all-deployers"),
    isPosted: formats.some((each) => each !== "text" && each !== "json"),
    needsPlaces: formats.includes("text") || formats.includes("sarif"),
  };
}

async function ignoredRules(args: Arguments): Promise<string[]> {
  const rules = args.all("ignore").flatMap((names) => names.split(","));
  if (rules.length === 0) return rules;
  const { MANUAL } = await import("../../rules/manual.ts");
  const known: string[] = MANUAL.map(({ name }) => name);
  const unknown = rules.find((rule) => !known.includes(rule));
  if (unknown !== undefined)
    throw new InputError(
      `--ignore: no rule is called "${unknown}"; each finding names its rule, and docs/rules.md has them all`,
    );
  return rules;
}
