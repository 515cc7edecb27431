import { Plug } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "../../report/types.ts";
import { Button } from "../controls/button.tsx";
import { useStore } from "../store/store.ts";

export function AssumeButton({
  prerequisite,
}: {
  prerequisite: NonNullable<Finding["prerequisite"]>;
}): ReactNode {
  const assume = useStore((state) => state.assume);
  return (
    <Button icon={Plug} onClick={() => assume(prerequisite.apis)}>
      Assume it is installed
    </Button>
  );
}
