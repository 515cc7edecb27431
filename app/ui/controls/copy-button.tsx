import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button, type ButtonProps } from "./button.tsx";

const CONFIRM_MS = 1500;

export function CopyButton({ text, ...button }: ButtonProps & { text: string }): ReactNode {
  const [outcome, setOutcome] = useState<"Copied" | "The browser did not allow copying">();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      setOutcome("The browser did not allow copying");
    }
  }

  return (
    <>
      <Button icon={outcome === "Copied" ? Check : Copy} onClick={copy} {...button} />
      <output className={outcome && outcome !== "Copied" ? "muted" : "visually-hidden"}>{outcome}</output>
    </>
  );
}
