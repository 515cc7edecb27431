import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: "primary" | "plain" | "quiet";
  icon?: LucideIcon;
}

/** With an icon and no children it needs an `aria-label`, which is also its tooltip. */
export function Button({ variant = "plain", icon: Icon, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="button"
      data-variant={variant}
      data-icon-only={children === undefined || undefined}
      title={rest["aria-label"]}
      {...rest}
    >
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}
