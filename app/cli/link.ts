import { accept } from "../config/accepted.ts";
import { InputError } from "../errors/input.ts";
import { encodeLink } from "../link/link.ts";
import { DEFAULT_PORT, LOOPBACK } from "./address.ts";
import type { Arguments } from "./arguments.ts";
import { configured } from "./checks/configured.ts";
import { predict, redacted } from "./prediction.ts";
import { tell } from "./terminal.ts";

/** Exits with 0 whatever the verdict, so that `link=$(stowage link …)` works in a script that stops on errors. */
export async function run(given: Arguments): Promise<number> {
  const { args, config } = await configured(given);
  const base = pageAddress(args.last("base") ?? `http://${LOOPBACK}:${DEFAULT_PORT}/`);
  const prediction = await predict(args);
  const { review } = accept(prediction.report, config?.accepted ?? []);
  const { fragment, omitted } = await encodeLink(await redacted(prediction, review), base);
  process.stdout.write(`${base}#${fragment}\n`);
  if (omitted.length)
    tell(`left out, so that the link fits: ${omitted.join("; ")}. \`check --format json\` has it all.`);
  if (args.last("base") === undefined)
    tell("the link opens while `stowage serve` runs; --base names a hosted page");
  return 0;
}

function pageAddress(base: string): string {
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base))
    throw new InputError(`--base is the page's address, such as https://example.org/stowage/, not "${base}"`);
  return new URL(base).href.replace(/#.*/, "");
}
