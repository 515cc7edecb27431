// A scenario as a Helm command line, with every flag that the user gave.
import { HELM_TRAITS } from "../../helm/versions.ts";
import { hasFlag, OTHER_FLAGS, type OtherFlag } from "../../plan/other-flags.ts";
import type { Operation, Scenario } from "../../plan/scenario.ts";
import type { Command } from "./procedure.ts";
import { join, quote } from "./quoting.ts";
import type { Attachments } from "./shell.ts";

type Given = OtherFlag & { value: string };

function givenFlags({ otherFlags }: Scenario): Given[] {
  return otherFlags.flatMap(({ name, value }) =>
    OTHER_FLAGS.filter((flag) => flag.name === name).map((flag) => ({ ...flag, value })),
  );
}

/** A credential comes from the environment, and so does anything private where the line may be shared. */
function spelled({ name, argument, holds, value }: Given, as: string, { isShared }: Attachments): string {
  if (!argument) return quote(value === "true" ? `--${as}` : `--${as}=${value}`);
  const isHidden = holds === "credential" || (isShared && holds !== "public");
  const variable = name.toUpperCase().replaceAll("-", "_");
  return `--${as} ${isHidden ? `"\${HELM_${variable}:?}"` : quote(value)}`;
}

/** `upgrade --install` takes the flags of an upgrade, even where it installs. */
function verbOf(scenario: Scenario): Operation {
  return scenario.operation === "install" && hasFlag(scenario, "install") ? "upgrade" : scenario.operation;
}

/** The lines before all commands: what is left out, and a kubectl that reaches the cluster that Helm does. */
export function preamble(scenario: Scenario, attach: Attachments): string[] {
  const given = givenFlags(scenario);
  const idle = given.filter(({ on }) => !on.includes(verbOf(scenario))).map(({ name }) => `--${name}`);
  const connection = given.flatMap((flag) => (flag.kubectl ? spelled(flag, flag.kubectl, attach) : []));
  return [
    ...(idle.length > 0 ? [`# Left out, as these commands have no place for them: ${idle.join(", ")}`] : []),
    ...(connection.length > 0 ? [`kubectl() { command kubectl ${connection.join(" ")} "$@"; }`] : []),
  ];
}

export function helmLine(command: Extract<Command, { run: "helm" }>, attach: Attachments): string {
  const others = givenFlags(command.scenario)
    .filter(({ on }) => on.includes(verbOf(command.scenario)))
    .map((flag) => spelled(flag, flag.name, attach));
  return [join(helmWords(command, attach)), ...others].join(" ");
}

function helmWords({ chart, scenario }: Extract<Command, { run: "helm" }>, attach: Attachments): string[] {
  const { helm, release, namespace, flags } = scenario;
  const verb = verbOf(scenario);
  const where = ["--namespace", namespace];
  if (verb === "uninstall") {
    const rest = words({
      "--no-hooks": flags.noHooks,
      "--dry-run": !!flags.dryRun,
      [waitFlag(scenario)]: flags.wait && helm > 2,
    });
    return [
      "helm",
      ...(helm === 2 ? ["delete", "--purge", release] : ["uninstall", release, ...where]),
      ...rest,
    ];
  }
  const name = helm === 2 && verb === "install" ? ["--name", release] : [release];
  return [
    "helm",
    verb,
    ...name,
    attach.chart(chart),
    ...where,
    ...flagWords(scenario),
    ...attach.values(scenario.values),
  ];
}

function words(flags: Record<string, boolean | undefined>): string[] {
  return Object.keys(flags).filter((flag) => flags[flag]);
}

function waitFlag({ helm, flags }: Scenario): string {
  return flags.legacyWait && HELM_TRAITS[helm].serverSideApply ? "--wait=legacy" : "--wait";
}

/** Only those that this Helm has for this command. */
function flagWords(scenario: Scenario): string[] {
  const { helm, operation, namespace, flags } = scenario;
  const { serverSideApply, atomicFlag, forceFlag } = HELM_TRAITS[helm];
  const upgrades = verbOf(scenario) === "upgrade";
  const mayLackNamespace = operation === "install" && namespace !== "default";
  return words({
    "--create-namespace": helm > 2 && (flags.createNamespace || mayLackNamespace),
    "--skip-crds": helm > 2 && flags.skipCrds,
    "--no-hooks": flags.noHooks,
    "--no-crd-hook": helm === 2 && !upgrades && flags.noCrdHook,
    "--take-ownership": helm > 2 && flags.takeOwnership,
    "--force-conflicts": serverSideApply && flags.forceConflicts,
    [`--${forceFlag}`]: flags.forceReplace,
    "--server-side=false": serverSideApply && flags.clientSide,
    "--server-side=true": serverSideApply && flags.serverSide && !flags.clientSide,
    [waitFlag(scenario)]: flags.wait,
    [`--${atomicFlag}`]: flags.atomic,
    "--reuse-values": upgrades && flags.reuseValues,
    "--reset-values": upgrades && flags.resetValues,
    "--reset-then-reuse-values": upgrades && flags.resetThenReuseValues,
    "--skip-schema-validation": helm > 2 && flags.skipSchemaValidation,
    "--disable-openapi-validation": helm > 2 && flags.disableOpenapiValidation,
    [helm === 2 ? "--dry-run" : `--dry-run=${flags.dryRun}`]: !!flags.dryRun,
  });
}
