import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Chip } from "../controls/chip.tsx";
import { useStore } from "../store/store.ts";

export function FileChips({ list, icon }: { list: "valuesFiles" | "cluster"; icon: LucideIcon }): ReactNode {
  const files = useStore((state) => state.work[list]);
  const changeWork = useStore((state) => state.changeWork);
  return files.map((file) => (
    <Chip
      key={file.name}
      icon={icon}
      text={file.name}
      onRemove={() => changeWork({ [list]: files.filter((other) => other !== file) })}
    />
  ));
}
