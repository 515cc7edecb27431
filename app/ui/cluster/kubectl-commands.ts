import { quote } from "shlex";
import type { Report } from "../../report/types.ts";

const DEFINITIONS =
  "crds,apiservices,namespaces,validatingwebhookconfigurations,mutatingwebhookconfigurations";

/** Field managers decide Helm 4's conflicts, and kubectl leaves them out unless asked. */
const AS_YAML = "-o yaml --show-managed-fields";

/** What to ask a cluster. Stored objects only matter to an upgrade or uninstall, which may lose them. */
export function kubectlCommands({ scenario, ledger }: Report): string[] {
  const definitions = `kubectl get ${DEFINITIONS} ${AS_YAML} > cluster.yaml`;
  const stored = ledger.filter(({ clusterOwner }) => clusterOwner !== undefined).map(({ name }) => name);
  if (scenario.operation === "install" || !stored.length) return [definitions];
  return [definitions, `kubectl get ${quote(stored.join(","))} --all-namespaces ${AS_YAML} > objects.yaml`];
}
