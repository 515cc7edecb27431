import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { InputError } from "../errors/input.ts";
import type { Arguments } from "./arguments.ts";
import { DEFAULT_PORT, LOOPBACK } from "./address.ts";
import { type SecretModule, siteServer } from "./site-server.ts";

export async function run(args: Arguments): Promise<number> {
  process.stdout.write(`Stowage is at ${await serve(args)} (Ctrl+C stops it)\n`);
  return 0;
}

/** Gives the page's address once it answers. */
export async function serve(args: Arguments, secret?: SecretModule): Promise<string> {
  const port = args.last("port") ?? String(DEFAULT_PORT);
  if (!/^\d{1,5}$/.test(port) || Number(port) > 65_535)
    throw new InputError(`--port is a number up to 65535, not "${port}"`);
  // The command is dist/cli/stowage.js, usually reached through a link.
  const site = path.resolve(realpathSync(process.argv[1] ?? ""), "../..");
  if (!existsSync(path.join(site, "index.html")))
    throw new InputError(`the page is not built in ${site}; run \`npm run build\``);
  const server = siteServer(site, secret).listen(Number(port), LOOPBACK);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be opened (${error.code})`;
    throw new InputError(`port ${port} ${cause}; choose another with --port`);
  });
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
