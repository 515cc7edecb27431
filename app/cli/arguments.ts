import type { GivenFlag } from "../deployment/other-flags.ts";
import { IGNORED_FLAGS, isOn } from "../flags/table.ts";
import type { Words } from "../flags/words.ts";

/** A subcommand's words, once they are known to fit it. */
export class Arguments {
  readonly operands: string[];
  readonly flags: GivenFlag[];
  /** On an upgrade, where it is known: the arguments that give the earlier install's values. */
  earlier?: Arguments;
  private made = new Map<string, unknown>();

  constructor({ positionals, flags }: Pick<Words, "positionals" | "flags">) {
    this.operands = positionals;
    this.flags = flags;
  }

  /** Other words within the same run. */
  with(operands: string[], flags: GivenFlag[]): Arguments {
    const derived = new Arguments({ positionals: operands, flags });
    derived.made = this.made;
    return derived;
  }

  /** What many checks share is read once: it may be large, or be standard input. */
  once<Made>(key: string[], make: () => Made): Made {
    const name = key.join("\0");
    if (!this.made.has(name)) this.made.set(name, make());
    return this.made.get(name) as Made;
  }

  all(name: string): string[] {
    return this.flags.filter((flag) => flag.name === name).map((flag) => flag.value);
  }

  last(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  isOn(name: string): boolean {
    return isOn(name, this.last(name) ?? "false");
  }

  /** Whether the operation is one that needs no chart. */
  isOfRelease(): boolean {
    return this.isOn("uninstall") || this.last("rollback") !== undefined;
  }

  /** Helm's flags that were given and have no effect here. */
  ignored(): string[] {
    return IGNORED_FLAGS.filter(({ name }) => this.last(name) !== undefined).map(({ name }) => `--${name}`);
  }
}
