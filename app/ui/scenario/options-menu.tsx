import { Square, SquareCheck } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import type { DeployerName } from "../../deployment/deployment.ts";
import type { Flags } from "../../deployment/flags.ts";
import { Button } from "../controls/button.tsx";
import { Menu } from "../controls/menu.tsx";
import { flagsInForce } from "../store/scenario.ts";
import { useStore } from "../store/store.ts";

interface Option {
  /** In the deployer's own spelling. */
  label: string;
  isOn(flags: Flags): boolean;
  set(on: boolean, flags: Flags): Flags;
}

function option<Key extends keyof Flags>(label: string, key: Key, value: Flags[Key]): Option {
  return {
    label,
    isOn: (flags) => (typeof value === "string" ? flags[key] === value : !!flags[key]),
    set: (on) => ({ [key]: on ? value : undefined }),
  };
}

function syncOption(label: string): Option {
  return {
    label,
    isOn: ({ syncOptions = [] }) => syncOptions.includes(label),
    set: (on, { syncOptions = [] }) => ({
      syncOptions: on ? [...syncOptions, label] : syncOptions.filter((each) => each !== label),
    }),
  };
}

/** The usual ones. The flags box takes all. */
const OPTIONS: Partial<Record<DeployerName, Option[]>> = {
  argocd: [
    ...["ServerSideApply=true", "SkipDryRunOnMissingResource=true", "Replace=true", "Prune=false"].map(
      syncOption,
    ),
    option("skipCrds", "skipCrds", true),
  ],
  flux: [
    ...(["Skip", "Create", "CreateReplace"] as const).map((policy) =>
      option(`crds: ${policy}`, "crds", policy),
    ),
    option("disableWait", "disableWait", true),
    option("disableTakeOwnership", "disableTakeOwnership", true),
    option("remediation.retries", "retries", 3),
    option("strategy: RetryOnFailure", "retryOnFailure", true),
  ],
  kubectl: [
    option("--include-crds", "includeCrds", true),
    option("--no-hooks", "noHooks", true),
    option("--server-side", "serverSide", true),
    option("--force-conflicts", "forceConflicts", true),
  ],
};

export function OptionsMenu(): ReactNode {
  const work = useStore((state) => state.work);
  const options = OPTIONS[work.picks.deployer];
  if (!options) return null;
  const flags = flagsInForce(work);
  const count = options.filter(({ isOn }) => isOn(flags)).length;
  return (
    <Menu trigger={<Button>Options{count > 0 && ` (${count})`}</Button>}>
      {options.map(({ label, isOn, set }) => {
        const Box = isOn(flags) ? SquareCheck : Square;
        return (
          <DropdownMenu.CheckboxItem
            key={label}
            className="menu-item"
            checked={isOn(flags)}
            onSelect={(event) => event.preventDefault()}
            onCheckedChange={(on) =>
              useStore.getState().changeWork({ options: { ...work.options, ...set(on, flags) } })
            }
          >
            <Box size={14} aria-hidden />
            <code>{label}</code>
          </DropdownMenu.CheckboxItem>
        );
      })}
    </Menu>
  );
}
