import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return <img src="./icon.svg" alt="" width={22} height={22} />;
}
