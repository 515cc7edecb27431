import type { Part } from "../part.ts";
import { validateDescendingPath } from "./paths.ts";
import type { Volumes } from "./volumes.ts";

export function validateMounts(container: Part, volumes: Volumes): void {
  const mounts = container.get("volumeMounts");
  const paths = new Set<string>();
  for (const mount of mounts.each()) {
    const [name, path] = [mount.get("name"), mount.get("mountPath")];
    mount.need("name");
    if (!volumes.has(name.text)) name.notFound();
    mount.need("mountPath");
    if (paths.has(path.text)) path.invalid("must be unique");
    paths.add(path.text);
    // The server leaves the item's index out of the rest.
    const option = (key: string): Part | undefined => mount.find(key)?.namedAs(mounts, key);
    validateDescendingPath(option("subPath"));
    if (mount.has("subPath"))
      mount.find("subPathExpr")?.invalid("subPathExpr and subPath are mutually exclusive");
    validateDescendingPath(option("subPathExpr"));
    const propagation = option("mountPropagation");
    propagation?.oneOf();
    if (propagation?.text === "Bidirectional" && !container.get("securityContext", "privileged").value)
      propagation.forbidden("Bidirectional mount propagation is available only to privileged containers");
    const recursive = option("recursiveReadOnly");
    recursive?.oneOf(["Disabled", "Enabled", "IfPossible"]);
    if (recursive?.text !== "Enabled" && recursive?.text !== "IfPossible") continue;
    if (!mount.has("readOnly")) recursive.forbidden("may only be specified when readOnly is true");
    if (propagation && propagation.text !== "None")
      recursive.forbidden("may only be specified when mountPropagation is None or not specified");
  }
  const devices = new Set<string>();
  const mounted = mounts.each().map((mount) => mount.get("name").text);
  for (const device of container.items("volumeDevices")) {
    const [name, path] = [device.asDeclared().get("name"), device.get("devicePath")];
    const source = volumes.get(name.text);
    if (source === undefined) name.notFound();
    else if (source !== "persistentVolumeClaim" && source !== "ephemeral")
      name.invalid("can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode");
    for (const part of [name, path]) {
      const key = `${part === name} ${part.text}`;
      if (devices.has(key)) part.invalid("must be unique");
      devices.add(key);
    }
    if (path.text.split("/").includes("..")) path.invalid("can not contain backsteps ('..')");
    if (mounted.includes(name.text)) name.invalid("must not already exist in volumeMounts");
    if (paths.has(path.text)) path.invalid("must not already exist as a path in volumeMounts");
  }
}
