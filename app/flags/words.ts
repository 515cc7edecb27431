// Words to flags, by the rules of Helm's own command line.
import { OTHER_FLAGS, type GivenFlag } from "../deployment/other-flags.ts";
import { InputError } from "../errors/input.ts";
import type { Settings } from "./settings.ts";
import { OPERATION_FLAGS, RENDER_FLAGS, type FileFinder, type Flag } from "./table.ts";

export interface Words {
  positionals: string[];
  /** In the order given. */
  flags: GivenFlag[];
  /** As typed, without any value. */
  unknown: string[];
}

export const SCENARIO_FLAGS = [...RENDER_FLAGS, ...OPERATION_FLAGS];

export function readWords(words: readonly string[], known: readonly Flag[]): Words {
  const read: Words = { positionals: [], flags: [], unknown: [] };
  const rest = words.toReversed();
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    if (word === "--") return { ...read, positionals: [...read.positionals, ...rest.reverse()] };
    const [, typed, attached] =
      /^(--[^=]+)(?:=(.*))?$/s.exec(word) ?? /^(-[^-])(?:=?(.+))?$/s.exec(word) ?? [];
    const flag = known.find(({ name, short }) => typed === `--${name}` || (short && typed === `-${short}`));
    if (typed === undefined) read.positionals.push(word);
    else if (!flag) read.unknown.push(typed);
    else {
      const value = attached ?? (flag.argument ? rest.pop() : "true");
      if (value === undefined) throw new InputError(`${typed} needs a value: ${typed} ${flag.argument}`);
      read.flags.push({ name: flag.name, value });
      // A shell's `*.yaml` gives several words.
      while (flag.argument === "FILE…" && /^[^-].*\.(?:ya?ml|json)$/i.test(rest.at(-1) ?? ""))
        read.flags.push({ name: flag.name, value: rest.pop() ?? "" });
    }
  }
  return read;
}

/** A credential's value is dropped here, so that nothing later can leak it. */
function carried({ name, value }: GivenFlag): GivenFlag[] {
  const flag = OTHER_FLAGS.find((each) => each.name === name);
  return flag ? [{ name, value: flag.holds === "credential" ? "" : value }] : [];
}

/** `base` with each of Helm's and the scenario's flags applied; a command's own are passed over. */
export function applyFlags(base: Settings, flags: readonly GivenFlag[], findFile: FileFinder): Settings {
  return flags.reduce(
    (settings, { name, value }) => ({
      ...settings,
      ...SCENARIO_FLAGS.find((flag) => flag.name === name)?.apply?.(settings, value, findFile),
    }),
    { ...base, otherFlags: [...base.otherFlags, ...flags.flatMap(carried)] },
  );
}
