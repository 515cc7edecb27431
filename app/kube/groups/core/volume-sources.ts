import { dnsSubdomain, type NameRule } from "../../names.ts";
import type { Part } from "../part.ts";
import { validateNoBacksteps } from "./paths.ts";

export const driverName: NameRule = (name) => dnsSubdomain(name.toLowerCase());

/** A source that a pod's volume and a PersistentVolume may both have. */
export function validateDiskSource(type: string, source: Part): void {
  const path = source.asDeclared().find("path");
  if (type === "hostPath" || type === "local") validateNoBacksteps(path);
  if (type === "nfs" && path && !path.text.startsWith("/")) path.invalid("must be an absolute path");
  if (type !== "csi") return;
  const driver = source.get("driver");
  if (driver.text.length > 63) driver.report(driver.field.tooLong(63, driver.minor));
  if (driver.isSet) driver.follows(driverName);
}
