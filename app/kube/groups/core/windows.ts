import { dnsSubdomain } from "../../names.ts";
import type { Part } from "../part.ts";

export function validateWindowsOptions(options: Part | undefined): void {
  options?.find("gmsaCredentialSpecName")?.follows(dnsSubdomain);
  const credential = options?.find("gmsaCredentialSpec");
  if (credential?.text === "") credential.invalid("gmsaCredentialSpec cannot be an empty string");
  const account = options?.find("runAsUserName");
  if (!account) return;
  const parts = account.text.split("\\");
  const user = parts.at(-1) ?? "";
  if (!account.text) account.invalid("runAsUserName cannot be an empty string");
  else if (parts.length > 2) account.invalid("runAsUserName cannot contain more than one backslash");
  else if (!user) account.invalid("runAsUserName's User cannot be empty");
  else if (user.length > 104)
    account.invalid("runAsUserName's User length must not be longer than 104 characters");
  else if (/["/:;|=,+*?<>@[\]]/.test(user))
    account.invalid(`runAsUserName's User cannot contain the following characters: "/\\:;|=,+*?<>@[]`);
}

/** A pod's containers are all processes of the host, or none is. */
export function validateHostProcess(pod: Part): void {
  const setting = (owner: Part): Part | undefined =>
    owner.find("securityContext")?.find("windowsOptions")?.find("hostProcess");
  const shared = setting(pod)?.value;
  const own = [...pod.items("initContainers"), ...pod.items("containers")].map(setting);
  for (const each of shared === undefined ? [] : own)
    if (each && each.value !== shared)
      each.invalid(`pod hostProcess value must be identical if both are specified, was ${shared === true}`);
  const onHost = own.filter((each) => each?.value ?? shared);
  if (onHost.length === 0) return;
  if (onHost.length < own.length)
    pod.invalid(
      "If pod contains any hostProcess containers then all containers must be HostProcess containers",
      "",
    );
  if (!pod.has("hostNetwork"))
    pod
      .get("hostNetwork")
      .invalid("hostNetwork must be true if pod contains any hostProcess containers", false);
}
