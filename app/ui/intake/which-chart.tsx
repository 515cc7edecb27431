import { Package } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog } from "../controls/dialog.tsx";
import { useStore } from "../store/store.ts";

export function WhichChart(): ReactNode {
  const question = useStore((state) => state.question);
  if (!question) return null;
  return (
    <Dialog title="Which chart?" onClose={() => question.answer(undefined)}>
      <p className="muted">
        {question.upload} holds {question.choices.length} charts.
      </p>
      <ul className="choices">
        {question.choices.map((choice) => (
          <li key={choice}>
            <button type="button" onClick={() => question.answer(choice)}>
              <Package size={14} aria-hidden />
              {choice}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
