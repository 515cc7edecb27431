import { canonicalJson } from "../../json/value.ts";
import { qualifiedName } from "../names.ts";
import { driverName } from "./core/volume-sources.ts";
import type { Group } from "./group.ts";
import type { Part } from "./part.ts";

function validateClass(storageClass: Part): void {
  const provisioner = storageClass.need("provisioner");
  provisioner?.follows(qualifiedName, provisioner.text.toLowerCase());
  if (storageClass.get("parameters").has(""))
    storageClass.get("parameters").invalid("field can not be empty.", "");
  const reclaim = storageClass.get("reclaimPolicy");
  if (reclaim.text) reclaim.oneOf(["Delete", "Retain"]);
  storageClass.get("volumeBindingMode").oneOf(["Immediate", "WaitForFirstConsumer"]);
  const terms = new Set<string>();
  for (const term of storageClass.items("allowedTopologies")) {
    const expressions = term.get("matchLabelExpressions");
    const text = canonicalJson(expressions.value);
    if (!expressions.isSet || terms.has(text)) expressions.duplicate("");
    terms.add(text);

    const keys = new Set<string>();
    for (const expression of term.items("matchLabelExpressions")) {
      expression.asDeclared().find("key")?.follows(qualifiedName);
      expression.get("key").unique(keys);
      const values = new Set<string>();
      for (const value of expression.items("values")) value.unique(values);
    }
  }
}

function validateFixed(object: Part, old: Part, keys: string[]): void {
  for (const key of keys)
    if (!object.get(key).equals(old.get(key))) object.get(key).forbidden(`updates to ${key} are forbidden.`);
}

function validateClassUpdate(storageClass: Part, old: Part): void {
  validateFixed(storageClass, old, ["parameters", "provisioner", "reclaimPolicy"]);
  storageClass.get("volumeBindingMode").immutable(old.get("volumeBindingMode"));
}

function validateDriver(driver: Part): void {
  const spec = driver.get("spec");
  spec.find("fsGroupPolicy")?.oneOf(["File", "None", "ReadWriteOnceWithFSType"]);
  for (const mode of spec.items("volumeLifecycleModes"))
    mode.namedAs(spec, "volumeLifecycleModes").oneOf(["Persistent", "Ephemeral"]);
}

function validateDriverUpdate(driver: Part, old: Part): void {
  const fixed = [
    "attachRequired",
    "volumeLifecycleModes",
    ...(driver.minor < 30 ? ["fsGroupPolicy", "podInfoOnMount"] : []),
  ];
  for (const key of fixed) driver.get("spec", key).immutable(old.get("spec", key));
}

export const storage: Group = {
  kinds: {
    StorageClass: { validate: validateClass, validateUpdate: validateClassUpdate },
    CSIDriver: { nameRule: () => driverName, validate: validateDriver, validateUpdate: validateDriverUpdate },
    VolumeAttributesClass: {
      validate: (object) =>
        object.asDeclared().need("parameters", "must contain at least one key/value pair"),
      validateUpdate: (object, old) => validateFixed(object, old, ["driverName", "parameters"]),
    },
  },
  defaults: {
    StorageClass: { reclaimPolicy: "Delete", volumeBindingMode: "Immediate" },
    CSIDriver: { spec: {} },
    CSIDriverSpec: {
      attachRequired: true,
      podInfoOnMount: false,
      volumeLifecycleModes: ["Persistent"],
      fsGroupPolicy: "ReadWriteOnceWithFSType",
    },
  },
};
