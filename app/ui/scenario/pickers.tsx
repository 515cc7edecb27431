import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { DEPLOYER_HELMS, type DeployerName } from "../../deployment/deployment.ts";
import { type Operation, flagWords } from "../../deployment/flags.ts";
import type { HelmVersion } from "../../helm/types.ts";
import { KUBE_VERSIONS } from "../../kube/built-in.ts";
import { DEPLOYER_TITLES } from "../../report/deployers.ts";
import type { Report } from "../../report/types.ts";
import { useStore } from "../store/store.ts";
import { NO_WORK } from "../store/work.ts";
import { OptionsMenu } from "./options-menu.tsx";
import "./scenario.css";

const OPERATIONS: Operation[] = ["install", "upgrade", "rollback", "uninstall"];
const DEPLOYERS = Object.keys(DEPLOYER_TITLES) as DeployerName[];
const HELMS: HelmVersion[] = [4, 3, 2];

export function Pickers({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const picks = useStore((state) => state.work.picks);
  const pick = useStore((state) => state.pick);
  const busy = useStore((state) => state.busy);
  const { deployer = "helm", helm, kubeVersion } = live ? picks : report.scenario;
  // Of `upgrade --install`, only the report knows which it is.
  const { operation } = busy ? picks : report.scenario;
  const { release, namespace, flags } = report.scenario;
  if (!live) {
    return (
      <p className="muted">
        <code>
          {[
            deployer === "helm" ? deployer : `${DEPLOYER_TITLES[deployer]}:`,
            operation,
            release,
            "-n",
            namespace,
            ...flagWords(flags),
          ].join(" ")}
        </code>{" "}
        · Helm {helm} · Kubernetes {kubeVersion}
      </p>
    );
  }
  return (
    <>
      <Picker
        label="Operation"
        value={operation}
        options={OPERATIONS.filter(
          (name) => name !== "rollback" || name === operation || deployer === "helm",
        )}
        show={(name) => name.charAt(0).toUpperCase() + name.slice(1)}
        onPick={(value) => pick({ operation: value })}
      />
      <Picker
        label="Deployer"
        value={deployer}
        options={DEPLOYERS}
        show={(name) => `by ${DEPLOYER_TITLES[name]}`}
        onPick={(value) => pick({ deployer: value, helm: DEPLOYER_HELMS[value] ?? NO_WORK.picks.helm })}
      />
      <OptionsMenu />
      <VersionPickers
        helms={HELMS.filter((version) => version > 2 || version === helm || deployer === "helm")}
      />
      <p
        className="release muted"
        title={`Release ${release} in namespace ${namespace}. Change them in the flags: --release NAME -n NAMESPACE`}
      >
        <span>
          release <code>{release}</code>
        </span>{" "}
        <span>
          namespace <code>{namespace}</code>
        </span>
      </p>
    </>
  );
}

export function VersionPickers({ helms }: { helms: HelmVersion[] }): ReactNode {
  const { helm, kubeVersion } = useStore((state) => state.work.picks);
  const pick = useStore((state) => state.pick);
  return (
    <>
      <Picker
        label="Helm version"
        value={helm}
        options={helms}
        show={(version) => `Helm ${version}`}
        onPick={(value) => pick({ helm: value })}
      />
      <Picker
        label="Kubernetes version"
        value={kubeVersion}
        options={[...new Set([...KUBE_VERSIONS, kubeVersion])]}
        show={(version) => `Kubernetes ${version}`}
        onPick={(value) => pick({ kubeVersion: value })}
      />
    </>
  );
}

interface PickerProps<Value> {
  label: string;
  value: Value;
  options: Value[];
  show(option: Value): string;
  onPick(option: Value): void;
}

export function Picker<Value extends string | number>({
  label,
  value,
  options,
  show,
  onPick,
}: PickerProps<Value>): ReactNode {
  return (
    <span className="picker">
      <select
        className="field"
        aria-label={label}
        value={value}
        onChange={({ target }) => onPick(options[target.selectedIndex] ?? value)}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {show(option)}
          </option>
        ))}
      </select>
      <ChevronDown size={12} aria-hidden />
    </span>
  );
}
