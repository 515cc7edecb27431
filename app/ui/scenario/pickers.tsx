import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import { type Operation, flagWords } from "../../deployment/flags.ts";
import type { HelmVersion } from "../../helm/types.ts";
import { KUBE_VERSIONS } from "../../kube/built-in.ts";
import type { Report } from "../../report/types.ts";
import { useStore } from "../store/store.ts";
import "./scenario.css";

const OPERATIONS: Operation[] = ["install", "upgrade", "rollback", "uninstall"];
const HELMS: HelmVersion[] = [4, 3, 2];

export function Pickers({ report }: { report: Report }): ReactNode {
  const live = useStore((state) => state.live);
  const picks = useStore((state) => state.work.picks);
  const pick = useStore((state) => state.pick);
  const busy = useStore((state) => state.busy);
  const { helm, kubeVersion } = live ? picks : report.scenario;
  // Of `upgrade --install`, only the report knows which it is.
  const { operation } = busy ? picks : report.scenario;
  const { release, namespace, flags } = report.scenario;
  if (!live) {
    return (
      <p className="muted">
        <code>{["helm", operation, release, "-n", namespace, ...flagWords(flags)].join(" ")}</code> · Helm{" "}
        {helm} · Kubernetes {kubeVersion}
      </p>
    );
  }
  return (
    <>
      <Picker
        label="Operation"
        value={operation}
        options={OPERATIONS}
        show={(name) => name.charAt(0).toUpperCase() + name.slice(1)}
        onPick={(value) => pick({ operation: value })}
      />
      <VersionPickers helms={HELMS} />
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
