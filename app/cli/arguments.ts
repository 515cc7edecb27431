import type { GivenFlag } from "../deployment/other-flags.ts";
import { IGNORED_FLAGS, isOn } from "../flags/table.ts";
import type { Words } from "../flags/words.ts";

/** A subcommand's words, once they are known to fit it. */
export class Arguments {
  readonly operands: string[];
  readonly flags: GivenFlag[];

  constructor({ positionals, flags }: Words) {
    this.operands = positionals;
    this.flags = flags;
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

  /** Helm's flags that were given and have no effect here. */
  ignored(): string[] {
    return IGNORED_FLAGS.filter(({ name }) => this.last(name) !== undefined).map(({ name }) => `--${name}`);
  }
}
