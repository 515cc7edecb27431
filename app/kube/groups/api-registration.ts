import { dns1035Label, dnsSubdomain, pathSegment } from "../names.ts";
import type { Group } from "./group.ts";
import type { Part } from "./part.ts";

function validate(apiService: Part): void {
  const [spec, name] = [apiService.get("spec"), apiService.get("metadata", "name")];
  const [group, version] = [spec.get("group"), spec.get("version")];
  const expected = `${version.text}.${group.text}`;
  if (name.text !== expected)
    name.invalid(`must be \`spec.version+"."+spec.group\`: ${JSON.stringify(expected)}`);
  if (version.text !== "v1" && !group.text)
    group.required("only v1 may have an empty group and it better be legacy kube");
  if (group.text) group.follows(dnsSubdomain);
  version.follows(dns1035Label);
  spec.get("groupPriorityMinimum").between(1, 20000, "must be positive and less than 20000");
  spec.get("versionPriority").between(1, 1000, "must be positive and less than 1000");
  const [service, bundle, insecure] = [
    spec.find("service"),
    spec.find("caBundle"),
    spec.get("insecureSkipTLSVerify"),
  ];
  if (!service) {
    if (bundle?.text)
      bundle.invalid("local APIServices may not have a caBundle", `${atob(bundle.text).length} bytes`);
    if (insecure.value) insecure.invalid("local APIServices may not have insecureSkipTLSVerify");
    return;
  }
  for (const key of ["namespace", "name"]) if (!service.get(key).text) service.get(key).required();
  service.find("port")?.between(1, 65535, "port is not valid: must be between 1 and 65535, inclusive");
  if (insecure.value && bundle?.text) insecure.invalid("may not be true if caBundle is present");
}

export const apiRegistration: Group = { kinds: { APIService: { nameRule: () => pathSegment, validate } } };
