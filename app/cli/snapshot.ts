// Reads a cluster through the user's own kubectl, which is only ever asked for `version` and `get`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { CRD_NAMES, resourcesQuery, SNAPSHOT_QUERIES } from "../cluster/snapshot.ts";
import { InputError } from "../errors/input.ts";
import type { Arguments } from "./arguments.ts";
import { tell } from "./terminal.ts";

/** kubectl holds all that one call lists in memory. */
const KINDS_AT_ONCE = 25;

export async function run(args: Arguments): Promise<number> {
  if (process.stdout.isTTY)
    throw new InputError("a snapshot holds secrets, so send it to a file: stowage snapshot > cluster.yaml");
  const connection = ["context", "kubeconfig"].flatMap((name) =>
    args.all(name).map((value) => `--${name}=${value}`),
  );
  const kubectl = (query: string[]): Promise<Answer> => ask([...connection, ...query]);
  const needed = async (query: string[]): Promise<string> => {
    const { output, failure } = await kubectl(query);
    if (failure) throw new InputError(`\`kubectl ${query.join(" ")}\` failed: ${failure}`);
    return output;
  };

  // Nothing is printed until all that a check cannot do without has come.
  const parts: string[] = [];
  for (const query of SNAPSHOT_QUERIES) parts.push(await needed(query));
  const crds = (await needed(CRD_NAMES)).split(/\s+/).filter(Boolean);
  process.stdout.write(parts.join("---\n"));
  let isWhole = true;
  for (let at = 0; at < crds.length; at += KINDS_AT_ONCE) {
    const { output, failure } = await kubectl(resourcesQuery(crds.slice(at, at + KINDS_AT_ONCE).join(",")));
    process.stdout.write(`---\n${output}`);
    if (failure) tell(`some custom resources are missing, so a check cannot count them as lost: ${failure}`);
    isWhole &&= !failure;
  }
  tell(
    "the snapshot holds secrets: every release's values and Secrets. Keep it out of Git and CI artifacts.",
  );
  return isWhole ? 0 : 1;
}

interface Answer {
  output: string;
  failure?: string;
}

async function ask(words: string[]): Promise<Answer> {
  // A login plugin may need the terminal's input.
  const child = spawn("kubectl", words, { stdio: ["inherit", "pipe", "pipe"] });
  try {
    const [[status], output, errors] = await Promise.all([
      once(child, "close"),
      text(child.stdout),
      text(child.stderr),
    ]);
    return {
      output,
      failure: status === 0 ? undefined : errors.trim().split("\n").at(-1) || "it gave no reason",
    };
  } catch (error) {
    throw new InputError(
      `cannot run kubectl (${(error as NodeJS.ErrnoException).code}); install it, or put it on PATH`,
    );
  }
}
