import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

export function Menu({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

interface ItemProps {
  icon: LucideIcon;
  onSelect(): void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, onSelect, children }: ItemProps): ReactNode {
  return (
    <DropdownMenu.Item className="menu-item" onSelect={onSelect}>
      <Icon size={14} aria-hidden />
      {children}
    </DropdownMenu.Item>
  );
}

export function MenuGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Group className="menu-group">
      <DropdownMenu.Label className="menu-label">{label}</DropdownMenu.Label>
      {children}
    </DropdownMenu.Group>
  );
}
