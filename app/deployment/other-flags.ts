// Helm's flags that are no on-or-off part of the plan. A deployment carries them so that apply.sh can pass them on.
import { type Operation, WRITING, UPDATING, ANY_OPERATION } from "./flags.ts";

export interface OtherFlag {
  name: string;
  short?: string;
  argument?: string;
  /** Which commands take it along with a local chart and a release's name. */
  on: readonly Operation[];
  /** A `public` value may stand in a shared report, and a `credential` is never kept. */
  holds?: "public" | "path" | "credential";
  /** kubectl's name for it, where it says which cluster to reach, and as whom. */
  kubectl?: string;
}

/** A name that ends in "=" takes a value. */
function flags(on: OtherFlag["on"], names: string, rest?: Partial<OtherFlag>): OtherFlag[] {
  return names.split(/\s+/).map((word) => ({
    name: word.replace("=", ""),
    on,
    ...(word.endsWith("=") && { argument: "VALUE" }),
    ...rest,
  }));
}

/** They can make Helm stop, or go on, and the plan reads them. */
export const PLANNED_FLAGS: OtherFlag[] = [
  ...flags(WRITING, "dependency-update dep-up hide-secret"),
  ...flags(UPDATING, "wait-for-jobs"),
  ...flags(["upgrade"], "install", { short: "i" }),
  ...flags(WRITING, "labels=", { short: "l" }),
];

/** They change no prediction. Where one could change what really happens, `unchecked.ts` says so. */
export const UNPLANNED_FLAGS: OtherFlag[] = [
  ...flags(WRITING, "enable-dns post-renderer-args="),
  ...flags(WRITING, "post-renderer=", { holds: "path" }),
  ...flags([], "name-template="),
  ...flags([], "generate-name", { short: "g" }),
  // Where the chart comes from.
  ...flags([], "repo= verify"),
  ...flags(WRITING, "devel insecure-skip-tls-verify pass-credentials plain-http username="),
  ...flags(WRITING, "version=", { holds: "public" }),
  ...flags(WRITING, "password=", { holds: "credential" }),
  ...flags(WRITING, "ca-file= cert-file= key-file= keyring=", { holds: "path" }),
  ...flags(ANY_OPERATION, "content-cache= registry-config= repository-cache= repository-config=", {
    holds: "path",
  }),
  // How the cluster is reached.
  ...flags(ANY_OPERATION, "kubeconfig=", { kubectl: "kubeconfig", holds: "path" }),
  ...flags(ANY_OPERATION, "kube-ca-file=", { kubectl: "certificate-authority", holds: "path" }),
  ...flags(ANY_OPERATION, "kube-token=", { kubectl: "token", holds: "credential" }),
  ...flags(ANY_OPERATION, "kube-context=", { kubectl: "context" }),
  ...flags(ANY_OPERATION, "kube-apiserver=", { kubectl: "server" }),
  ...flags(ANY_OPERATION, "kube-as-user=", { kubectl: "as" }),
  ...flags(ANY_OPERATION, "kube-as-group=", { kubectl: "as-group" }),
  ...flags(ANY_OPERATION, "kube-tls-server-name=", { kubectl: "tls-server-name" }),
  ...flags(ANY_OPERATION, "kube-insecure-skip-tls-verify", { kubectl: "insecure-skip-tls-verify" }),
  ...flags(ANY_OPERATION, "tls tiller-namespace="),
  ...flags(ANY_OPERATION, "burst-limit= qps= timeout=", { holds: "public" }),
  // What Helm prints.
  ...flags(ANY_OPERATION, "debug color= colour=", { holds: "public" }),
  ...flags(WRITING, "hide-notes render-subchart-notes"),
  ...flags(WRITING, "output=", { short: "o", holds: "public" }),
  ...flags([], "output-dir= validate"),
  // The release's history, and what is tidied up once the outcome is settled.
  ...flags([...WRITING, "uninstall"], "description="),
  ...flags(["upgrade", "rollback"], "cleanup-on-fail recreate-pods history-max=", { holds: "public" }),
  ...flags(["uninstall"], "cascade= purge", { holds: "public" }),
];

export const OTHER_FLAGS: OtherFlag[] = [...PLANNED_FLAGS, ...UNPLANNED_FLAGS];

export function valuesOfFlag({ otherFlags }: { otherFlags: GivenFlag[] }, name: string): string[] {
  return otherFlags.filter((flag) => flag.name === name).map(({ value }) => value);
}

/** Whether any of them is given, and not switched off. */
export function hasFlag(deployment: { otherFlags: GivenFlag[] }, ...names: string[]): boolean {
  return names.some((name) => !/^(?:false|f|0)$/i.test(valuesOfFlag(deployment, name).at(-1) ?? "false"));
}

export interface GivenFlag {
  name: string;
  /** "true" for a bare on-or-off flag. */
  value: string;
}
