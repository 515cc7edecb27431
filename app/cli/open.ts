import { randomBytes } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "shlex";
import { openChart } from "../archive/open.ts";
import { OTHER_FLAGS } from "../deployment/other-flags.ts";
import { DEFAULT_SETTINGS, type Settings } from "../flags/settings.ts";
import { SCENARIO_FLAGS } from "../flags/words.ts";
import { type HandedChart, type Handover, handoverModule, handoverPath } from "../link/handover.ts";
import { keptFiles } from "../repository/kept-files.ts";
import { inFolder } from "../repository/repository.ts";
import type { TextFile } from "../text/encoding.ts";
import type { Arguments } from "./arguments.ts";
import { readBuiltChart } from "./built-chart.ts";
import { configured } from "./checks/configured.ts";
import { NODE_CODECS, readUpload } from "./disk.ts";
import { declarationOf, readOperation, withPrerequisites } from "./scenario.ts";
import { serve } from "./serve.ts";

export async function run(args: Arguments): Promise<number> {
  const module = handoverModule(await handoverOf((await configured(args)).args), (bytes) =>
    Buffer.from(bytes).toString("base64"),
  );
  const token = randomBytes(24).toString("hex");
  const address = await serve(args, { path: `/${handoverPath(token)}`, module });
  // Starting a browser would show the address to every user of the machine, among that program's arguments.
  process.stdout.write(
    `Open ${address}#open=${token}\nThis address gives access to your values. Ctrl+C stops it.\n`,
  );
  return 0;
}

async function handoverOf(args: Arguments): Promise<Handover> {
  const stack = args.last("stack");
  if (stack !== undefined) {
    const { stackHandover } = await import("./open-stack.ts");
    return { ...(await stackHandover(stack, args)), flagsLine: flagsLineOf(args, DEFAULT_SETTINGS) };
  }
  const settings = await withPrerequisites(readOperation(args, await declarationOf(args)), args);
  const { deployer, operation, helm, kubeVersion, cluster, declaration } = settings;
  const locations = {
    chart: args.operands[0],
    previous: args.last("upgrade-from"),
    builtFrom: args.last("compare"),
  };
  const charts: Handover["charts"] = {};
  for (const role of ["chart", "previous", "builtFrom"] as const) {
    const location = locations[role];
    if (location !== undefined) charts[role] = await chartAt(location, args);
  }
  const valuesFiles = filesOf(settings);
  return {
    charts,
    picks: { deployer, operation, helm, kubeVersion },
    declaration,
    flagsLine: flagsLineOf(args, settings),
    valuesFiles,
    cluster,
  };
}

/** As if it had been dropped. A folder comes with its `file://` dependencies beside it, for the page to link again. */
async function chartAt(location: string, args: Arguments): Promise<HandedChart> {
  const pick = args.last("pick");
  const isFolder = statSync(location, { throwIfNoEntry: false })?.isDirectory();
  const source = isFolder ? await readBuiltChart(location, args) : undefined;
  if (!source?.folders) {
    const upload = readUpload(location);
    await openChart(upload, pick, NODE_CODECS);
    return { upload, pick };
  }
  const files = new Map<string, Uint8Array>();
  for (const [prefix, folder] of source.folders)
    for (const [file, bytes] of await keptFiles(source, prefix)) files.set(inFolder(folder, file), bytes);
  return { upload: { kind: "folder", name: source.name, files }, pick: source.folders.get("") };
}

function filesOf({ values, previousValues }: Settings): TextFile[] {
  const files = [...values, ...previousValues].flatMap((source) =>
    source.kind === "file"
      ? [{ name: source.name, text: source.text }]
      : source.kind === "set-file"
        ? source.files
        : [],
  );
  return [...new Map(files.map((file) => [file.name, file])).values()];
}

function flagsLineOf(args: Arguments, { namespace }: Settings): string {
  const isCredential = (name: string): boolean =>
    OTHER_FLAGS.some((flag) => flag.name === name && flag.holds === "credential");
  const words = args.flags.flatMap(({ name, value }) => {
    const flag = SCENARIO_FLAGS.find((each) => each.name === name);
    if (!flag || isCredential(name)) return [];
    return flag.argument ? [`--${name}`, value] : [value === "true" ? `--${name}` : `--${name}=${value}`];
  });
  // Helm gives it to a plugin in the environment.
  const isImplied = args.last("namespace") === undefined && namespace !== DEFAULT_SETTINGS.namespace;
  return join(isImplied ? ["--namespace", namespace, ...words] : words);
}
