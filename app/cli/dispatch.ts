import { version } from "../../package.json";
import { readWords } from "../flags/words.ts";
import { InputError } from "../errors/input.ts";
import { clipped } from "../text/phrases.ts";
import { Arguments } from "./arguments.ts";
import { COMMANDS, type Command } from "./commands.ts";
import { commandHelp, overview } from "./help.ts";
import { tell, explain } from "./terminal.ts";

const MAX_MESSAGE = 600;

/** Runs a command line, and gives its exit status. It never throws. */
export async function dispatch(words: string[]): Promise<number> {
  try {
    return await route(words);
  } catch (error) {
    tell(clipped(explain(error), MAX_MESSAGE));
    return 2;
  }
}

async function route([first = "help", ...rest]: string[]): Promise<number> {
  if (["--version", "-v", "version"].includes(first)) return print(`${version}\n`);
  if (["--help", "-h", "help"].includes(first))
    return print(rest[0] ? commandHelp(findCommand(rest[0])) : overview());
  const command = findCommand(first);
  const words = readWords(rest, [
    { name: "help", short: "h" },
    ...Object.values(command.flags).flat(),
    ...command.tolerated,
  ]);
  const args = new Arguments(words);
  if (args.isOn("help")) return print(commandHelp(command));
  const seeHelp = `see \`stowage ${command.name} --help\``;
  if (words.unknown.length) throw new InputError(`unknown flag ${words.unknown[0]}; ${seeHelp}`);
  const [fewest, most] = args.last("stack") === undefined ? command.operands : [0, 0];
  const isOfRelease = "Operation" in command.flags && args.isOfRelease();
  if (args.operands.length < fewest && !isOfRelease)
    throw new InputError(`${command.name} needs a chart; ${seeHelp}`);
  if (args.operands.length > most)
    throw new InputError(`unexpected argument "${args.operands[most]}"; ${seeHelp}`);
  const { run } = await command.load();
  const status = await run(args);
  if (args.ignored().length) tell(`ignored ${args.ignored().join(", ")}`);
  return status;
}

function findCommand(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (!command)
    throw new InputError(
      `unknown command "${name}"; it is one of ${COMMANDS.map((each) => each.name).join(", ")}`,
    );
  return command;
}

function print(text: string): number {
  process.stdout.write(text);
  return 0;
}
