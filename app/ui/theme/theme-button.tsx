import { Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { unless } from "../../errors/unless.ts";
import { Button } from "../controls/button.tsx";

const KEY = "stowage-theme";

/** A browser that blocks storage throws on any use of it; the theme then lasts for this visit. */
function withStorage<Result>(task: (storage: Storage) => Result): Result | undefined {
  return unless(Error, () => task(localStorage));
}

export function applyStoredTheme(): void {
  const theme = withStorage((storage) => storage.getItem(KEY));
  if (theme) document.documentElement.dataset.theme = theme;
}

function isDark(): boolean {
  const { theme } = document.documentElement.dataset;
  return theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function ThemeButton(): ReactNode {
  const [dark, setDark] = useState(isDark);
  function toggle(): void {
    const theme = isDark() ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
    setDark(isDark());
  }
  return (
    <Button
      variant="quiet"
      icon={dark ? Sun : Moon}
      aria-label={dark ? "Light theme" : "Dark theme"}
      onClick={toggle}
    />
  );
}
