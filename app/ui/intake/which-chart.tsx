import { Package } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog } from "../controls/dialog.tsx";
import { useStore } from "../store/store.ts";

export function WhichChart(): ReactNode {
  const question = useStore((state) => state.question);
  if (!question) return null;
  return (
    <Dialog title={question.title} onClose={() => question.answer(undefined)}>
      <p className="muted">{question.text}</p>
      <ul className="choices">
        {question.choices.map((choice, index) => (
          <li key={index}>
            <button type="button" onClick={() => question.answer(index)}>
              <Package size={14} aria-hidden />
              {choice}
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
