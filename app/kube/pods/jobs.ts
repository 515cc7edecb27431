// What a Job does, told by the commands that it runs.
import { listAt } from "../../json/value.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { isCrd, refOf } from "../objects.ts";
import type { KubeObject, Refusal, StoredObject, WriteRequest } from "../types.ts";
import { write } from "../write.ts";
import {
  type Command,
  commandsInScript,
  commandsOf,
  hasSwitch,
  kubectlWords,
  madeBy,
  optionsOf,
} from "./commands.ts";
import { dropFinalizers } from "./finalizers.ts";
import type { MountedFile } from "./mounted-files.ts";
import { allows, rightsOf } from "./rights.ts";
import { podOf } from "./requirements.ts";
import type { JobRun } from "./state.ts";

/** They change nothing in the cluster. */
const LOCAL_PROGRAMS = new Set(
  `set echo printf cat cp mv rm ls cd mkdir test [ [[ true exit fi done for export grep sed awk
  base64 tar gzip gunzip zcat bzip2 bunzip2 bzcat`.split(/\s+/),
);

function isUnder(path: string, place: string): boolean {
  const folder = (place.split("*")[0] ?? "").replace(/\/$/, "");
  return folder !== "" && (path === folder || path.startsWith(`${folder}/`));
}

/** What `-f` names. Where that is a pipe, a variable or a file made on the way, it is the mounted files that the pod reads. */
function inputsOf(command: Command, all: Command[], files: MountedFile[]): string[] {
  if (command.input) return [command.input];
  const within = (places: string[]): string[] =>
    files.filter(({ path }) => places.some((place) => isUnder(path, place))).map(({ content }) => content);
  const targets = optionsOf(command, "-f", "--filename");
  const named = within(targets);
  const isLocal = targets.some((target) => !/^https?:/.test(target));
  return named.length > 0 || !isLocal ? named : within(all.flatMap(({ words }) => words));
}

function methodOf(command: Command, verb: string): Omit<WriteRequest, "object" | "namespace"> {
  if (verb === "create" || verb === "replace") return { method: verb, manager: `kubectl-${verb}` };
  if (!hasSwitch(command, "--server-side")) return { method: "patch", manager: "kubectl-client-side-apply" };
  const [manager = "kubectl"] = optionsOf(command, "--field-manager");
  return { method: "apply", manager, forceConflicts: hasSwitch(command, "--force-conflicts") };
}

async function writeAll(
  cluster: Cluster,
  run: JobRun,
  objects: KubeObject[],
  how: ReturnType<typeof methodOf>,
): Promise<Refusal | undefined> {
  const { namespace } = run.job;
  let first: Refusal | undefined;
  run.made.push(...objects.filter((each) => !isCrd(each)).map((each) => refOf(each, namespace)));
  for (const object of objects.filter(isCrd)) {
    const live = cluster.find(refOf(object, ""));
    const method = how.method === "patch" && !live ? "create" : how.method;
    const { refusal } = await write(cluster, { ...how, method, object, original: object, namespace });
    if (refusal) first ??= refusal;
    else run.applied.push(object);
  }
  return first;
}

/** Whether the command's effect is known. */
async function perform(
  cluster: Cluster,
  run: JobRun,
  command: Command,
  read: (command: Command) => Promise<KubeObject[]>,
): Promise<boolean> {
  const made = madeBy(command, run.job.namespace);
  run.made.push(...made);
  // The other half of making a webhook's certificate gives its CA to the webhook.
  if (made.length > 0 || optionsOf(command, "--webhook-name").length > 0) return true;
  const [verb = "", kinds = "", ...names] = kubectlWords(command);
  if (/^(apply|create|replace)$/.test(verb)) {
    const objects = await read(command);
    const refusal = await writeAll(cluster, run, objects, methodOf(command, verb));
    if (command.isDecisive) run.refusal ??= refusal;
    return objects.length > 0;
  }
  if (verb === "delete" || (verb === "patch" && command.words.join().includes("finalizers"))) {
    dropFinalizers(cluster, kinds.split(","), names);
    return !kinds.includes("$");
  }
  if (verb === "wait" || verb === "rollout") run.waits = true;
  return (
    /^(wait|rollout|get|version|label|annotate)$/.test(verb) || LOCAL_PROGRAMS.has(command.words[0] ?? "")
  );
}

/** `assumedCrds` is given where the user vouches for the Job: it then applies those, waits, and lets go of finalizers. */
export async function runJob(
  cluster: Cluster,
  job: StoredObject,
  assumedCrds: KubeObject[] | undefined,
): Promise<JobRun> {
  const { ref, object } = job;
  const run: JobRun = { job: ref, applied: [], made: [], waits: false };
  const pod = podOf(object)?.object ?? {};
  const written = commandsOf(object, ref.namespace);
  const mounted = listAt(pod, "spec", "volumes").length > 0;
  const files = mounted ? (await import("./mounted-files.ts")).mountedFiles(cluster, pod, ref.namespace) : [];
  const commands = written.flatMap((command) => {
    const script = files.find(({ path }) => path.endsWith(".sh") && runsFile(command, path));
    return script ? commandsInScript(script.content) : [command];
  });
  const read = async (command: Command): Promise<KubeObject[]> => {
    const { objectsIn } = await import("./mounted-files.ts");
    return (await Promise.all([...new Set(inputsOf(command, commands, files))].map(objectsIn))).flat();
  };
  const unknown: Command[] = [];
  for (const command of commands) if (!(await perform(cluster, run, command, read))) unknown.push(command);
  if (unknown.length === 0) return run;

  const rights = rightsOf(cluster.store, job);
  const writesCrds =
    allows(rights, "apiextensions.k8s.io", "customresourcedefinitions", "create", "update", "patch") ||
    /\bcrds?\b/i.test([ref.name, ...unknown.flatMap(({ words }) => words)].join(" "));
  if (!assumedCrds) return { ...run, unknown: { writesCrds, rights } };
  if (writesCrds)
    await writeAll(cluster, run, assumedCrds, { method: "apply", manager: "kubectl", forceConflicts: true });
  dropFinalizers(cluster);
  return { ...run, waits: true, unknown: { writesCrds, rights }, assumed: true };
}

function runsFile({ words: [program = "", ...rest] }: Command, path: string): boolean {
  return path.endsWith(`/${program}`) || (program.endsWith("sh") && rest.includes(path));
}
