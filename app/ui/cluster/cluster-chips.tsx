import { Server } from "lucide-react";
import type { ReactNode } from "react";
import { Chip } from "../controls/chip.tsx";
import { useStore } from "../store/store.ts";

export function ClusterChips(): ReactNode {
  const files = useStore((state) => state.work.cluster);
  const changeWork = useStore((state) => state.changeWork);
  return files.map((file) => (
    <Chip
      key={file.name}
      icon={Server}
      text={file.name}
      onRemove={() => changeWork({ cluster: files.filter((other) => other !== file) })}
    />
  ));
}
