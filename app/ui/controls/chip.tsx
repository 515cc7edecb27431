import { type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  text: string;
  onRemove(): void;
}

/** One thing that the user added, with the way to take it back. Goes in a `ul.chips`. */
export function Chip({ icon: Icon, text, onRemove }: Props): ReactNode {
  return (
    <li className="chip">
      <Icon size={12} aria-hidden />
      <span title={text}>{text}</span>
      <button type="button" aria-label={`Remove ${text}`} onClick={onRemove}>
        <X size={12} aria-hidden />
      </button>
    </li>
  );
}
