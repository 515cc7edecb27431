import type { GivenFlag } from "../deployment/other-flags.ts";

/** The flags that an entry of `deployers` stands for: `helm3` is Helm with `--helm 3`. */
export function deployerFlags(entry: string): GivenFlag[] {
  const major = /^helm(\d)$/.exec(entry)?.[1];
  return [{ name: major ? "helm" : "deployer", value: major ?? entry }];
}
