// A deployment as a Helm command line, with every flag that the user gave.
import type { Deployment } from "../../deployment/deployment.ts";
import { type Operation, flagWords, type Flags, WRITING, FLAGS } from "../../deployment/flags.ts";
import { hasFlag, OTHER_FLAGS, type OtherFlag } from "../../deployment/other-flags.ts";
import { join, quote } from "../../text/shell-quoting.ts";
import type { Attachments } from "../deployer.ts";
import { OPERATION_TRAITS } from "./versions.ts";

type Given = OtherFlag & { value: string };

function givenFlags({ otherFlags }: Deployment): Given[] {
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
function verbOf(deployment: Deployment): Operation {
  return deployment.operation === "install" && hasFlag(deployment, "install")
    ? "upgrade"
    : deployment.operation;
}

/** The lines before all commands: what is left out, and a kubectl that reaches the cluster that Helm does. */
export function preamble(deployment: Deployment, attach: Attachments): string[] {
  const given = givenFlags(deployment);
  const idle = given.filter(({ on }) => !on.includes(verbOf(deployment))).map(({ name }) => `--${name}`);
  const connection = given.flatMap((flag) => (flag.kubectl ? spelled(flag, flag.kubectl, attach) : []));
  return [
    ...(idle.length > 0 ? [`# Left out, as these commands have no place for them: ${idle.join(", ")}`] : []),
    ...(connection.length > 0 ? [`kubectl() { command kubectl ${connection.join(" ")} "$@"; }`] : []),
  ];
}

export function helmLine(deployment: Deployment, attach: Attachments): string {
  const others = givenFlags(deployment)
    .filter(({ on }) => on.includes(verbOf(deployment)))
    .map((flag) => spelled(flag, flag.name, attach));
  return [join(helmWords(deployment, attach)), ...others].join(" ");
}

function helmWords(deployment: Deployment, attach: Attachments): string[] {
  const { helm, release, namespace, source, values } = deployment;
  const { tiller } = OPERATION_TRAITS[helm];
  const verb = verbOf(deployment);
  const where = ["--namespace", namespace];
  const flags = flagWords(flagsTaken(deployment), helm).map((word) =>
    tiller || verb === "uninstall" || verb === "rollback" ? word.replace(/^(--dry-run)=.*/, "$1") : word,
  );
  if (verb === "uninstall")
    return ["helm", ...(tiller ? ["delete", "--purge", release] : [verb, release, ...where]), ...flags];
  if (verb === "rollback")
    return ["helm", verb, release, String(deployment.revision ?? 0), ...(tiller ? [] : where), ...flags];
  const name = tiller && verb === "install" ? ["--name", release] : [release];
  return ["helm", verb, ...name, attach.chart(source), ...where, ...flags, ...attach.values(values)];
}

/** Only those that this Helm has for this command. */
function flagsTaken(deployment: Deployment): Flags {
  const { helm, operation, namespace, flags } = deployment;
  const { tiller, watchesStatus } = OPERATION_TRAITS[helm];
  const wanted: Flags = {
    ...flags,
    createNamespace: flags.createNamespace || (operation === "install" && namespace !== "default"),
    serverSide: flags.serverSide && !flags.clientSide,
    wait: flags.wait && !(flags.legacyWait && watchesStatus) && !(tiller && operation === "uninstall"),
  };
  for (const [key, { helms, deployers, on = WRITING }] of FLAGS)
    if (
      deployers?.includes("helm") === false ||
      helms?.includes(helm) === false ||
      !on.some((each) => each === verbOf(deployment))
    )
      delete wanted[key];
  return wanted;
}
