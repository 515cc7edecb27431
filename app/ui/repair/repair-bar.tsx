import { Undo2, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { useStore } from "../store/store.ts";
import { Downloads } from "./downloads.tsx";

export function RepairBar(): ReactNode {
  const steps = useStore((state) => state.job?.repairs.length ?? 0);
  const { applied, lapsed } = useStore((state) => state.fixes);
  const undoRepair = useStore((state) => state.undoRepair);
  if (!steps) return null;
  return (
    <section className="repair-bar" aria-label="Applied fixes">
      <Wrench size={14} aria-hidden />
      <p>
        <strong>{applied.length ? "With fixes:" : "No fix applies."}</strong> {applied.join(" · ")}
        {lapsed.length > 0 && <span className="muted"> Left out in this scenario: {lapsed.join(" · ")}</span>}
      </p>
      <div className="row">
        <Button icon={Undo2} onClick={undoRepair}>
          Undo
        </Button>
        <Downloads />
      </div>
    </section>
  );
}
