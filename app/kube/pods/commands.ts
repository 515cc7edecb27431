// The commands that a Job's pod runs, as far as its manifest shows them.
import { at, listAt, textAt, textsAt } from "../../json/value.ts";
import { type Container, containersOf } from "../admission/pods.ts";
import type { KubeObject, ObjectRef } from "../types.ts";
import { coreRef, podOf } from "./requirements.ts";

export interface Command {
  /** The program, without its folder, and its arguments. */
  words: string[];
  /** The text of a here-document that it reads. */
  input?: string;
  /** Whether the container fails if this does. */
  isDecisive: boolean;
}

const SHELL = /^(ba|a|da|z)?sh$/;
const LEAD_IN = /^(if|then|else|do|until|while|exec|!|\w+=.*)$/;

function command(all: string[], isDecisive: boolean, input?: string): Command {
  const start = all.findIndex((word) => !LEAD_IN.test(word));
  const [program = "", ...rest] = all.slice(Math.max(start, 0));
  return { words: [program.split("/").at(-1) ?? "", ...rest], isDecisive: isDecisive && start === 0, input };
}

/** A script's statements, each with the here-document that follows it. */
function statementsOf(script: string): { text: string; input?: string }[] {
  const statements: { text: string; input?: string }[] = [];
  const lines = script.replaceAll("\\\n", " ").split("\n");
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]?.trim() ?? "";
    if (line.startsWith("#")) continue;
    const [, marker] = /(?<!<)<<-? ?["']?(\w+)/.exec(line) ?? [];
    const start = index + 1;
    if (marker) while (index < lines.length && lines[index]?.trim() !== marker) index++;
    const input = marker && lines.slice(start, index).join("\n");
    for (const text of line.split(";")) if (text.trim()) statements.push({ text, input });
  }
  return statements;
}

/** Branches and loops are not followed: each command that is written is taken to run. */
export function commandsInScript(script: string, stopsOnError = false): Command[] {
  const statements = statementsOf(script);
  const stops = stopsOnError || statements.some(({ text }) => /^set -\w*e/.test(text));
  return statements.flatMap(({ text, input }, index) => {
    const isDecisive = (stops || index === statements.length - 1) && !text.includes("||");
    return text
      .split(/&&|\|\|?/)
      .map((part) => command(part.replace(/["']/g, "").trim().split(/\s+/), isDecisive, input));
  });
}

function commandsOfContainer({ value }: Container, namespace: string): Command[] {
  const variables = new Map(
    listAt(value, "env").map((each) => [
      textAt(each, "name"),
      at(each, "valueFrom", "fieldRef", "fieldPath") === "metadata.namespace"
        ? namespace
        : textAt(each, "value"),
    ]),
  );
  const given = textsAt(value, "command");
  // An image is usually named after its entry point.
  const entryPoint = textAt(value, "image").split("/").at(-1)?.split(/[:@]/)[0] ?? "";
  const words = [...(given.length > 0 ? given : [entryPoint]), ...textsAt(value, "args")].map((word) =>
    word.replace(/\$[({]?(\w+)[)}]?/g, (whole, name: string) => variables.get(name) || whole),
  );
  const direct = command(words, true);
  const scriptAt = words.findIndex((word) => /^-(?=\w*c)\w+$/.test(word)) + 1;
  if (!SHELL.test(direct.words[0] ?? "") || scriptAt === 0) return [direct];
  const stopsOnError = words.slice(0, scriptAt).some((word) => /^-\w*e/.test(word));
  return commandsInScript(words[scriptAt] ?? "", stopsOnError);
}

export function commandsOf(job: KubeObject, namespace: string): Command[] {
  const pod = podOf(job)?.object;
  return pod ? containersOf(pod).flatMap((container) => commandsOfContainer(container, namespace)) : [];
}

/** The values of an option, written as `--name value` or `--name=value`. */
export function optionsOf({ words }: Command, ...names: string[]): string[] {
  return words.flatMap((word, index) => {
    const name = names.find((each) => word === each || word.startsWith(`${each}=`));
    return name === undefined ? [] : word === name ? (words[index + 1] ?? []) : word.slice(name.length + 1);
  });
}

export function hasSwitch({ words }: Command, name: string): boolean {
  return words.includes(name) || words.includes(`${name}=true`);
}

const TAKES_VALUE = /^(-[nflopc]|--(namespace|filename|selector|output|patch|type|context|kubeconfig))$/;

/** The words after `kubectl` that are no options, such as `create secret generic login`. None for another program. */
export function kubectlWords({ words }: Command): string[] {
  if (!/^(kubectl|oc)$/.test(words[0] ?? "")) return [];
  return words.filter(
    (word, index) => index > 0 && !word.startsWith("-") && !TAKES_VALUE.test(words[index - 1] ?? ""),
  );
}

/** What `kubectl create` makes, and the Secret of a webhook's certificate: `create --host … --secret-name …`. */
export function madeBy(each: Command, ownNamespace: string): ObjectRef[] {
  const [namespace = ownNamespace] = optionsOf(each, "-n", "--namespace").filter((name) => !/\$/.test(name));
  const made = (kind: string, name = ""): ObjectRef[] =>
    /^[a-z0-9.-]+$/.test(name) ? [coreRef(kind, namespace, name)] : [];
  if (each.words.includes("create") && optionsOf(each, "--host").length > 0)
    return made("Secret", optionsOf(each, "--secret-name")[0]);
  const [verb, kind = "", first, second] = kubectlWords(each);
  if (verb !== "create") return [];
  if (kind === "secret") return made("Secret", second);
  if (/^(configmap|cm)$/.test(kind)) return made("ConfigMap", first);
  return /^(serviceaccount|sa)$/.test(kind) ? made("ServiceAccount", first) : [];
}

export function madeByCommands(job: KubeObject, namespace: string): ObjectRef[] {
  return commandsOf(job, namespace).flatMap((each) => madeBy(each, namespace));
}
