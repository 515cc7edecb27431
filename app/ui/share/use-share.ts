import { useEffect, useState } from "react";
import { encodeLink } from "../../link/link.ts";
import type { Redaction, ShareChoices, SharedReport } from "../../report/shared.ts";
import { messageOf } from "../../worker/failure.ts";

export type Redact = (draft: SharedReport, choices: ShareChoices) => Promise<Redaction>;

export interface Share {
  /** Missing if redaction itself failed: then nothing may leave. */
  redaction?: Redaction;
  link?: string;
  omitted: string[];
  error?: string;
}

/** The redacted report and its link. `current` is false while they still belong to earlier choices. */
export function useShare(
  draft: SharedReport,
  choices: ShareChoices,
  redact: Redact | undefined,
): Share & { current: boolean } {
  const [made, setMade] = useState<{ share: Share; draft: SharedReport; choices: ShareChoices }>();
  useEffect(() => {
    let wanted = true;
    void makeShare(draft, choices, redact).then((share) => wanted && setMade({ share, draft, choices }));
    return () => {
      wanted = false;
    };
  }, [draft, choices, redact]);
  return { omitted: [], ...made?.share, current: made?.draft === draft && made.choices === choices };
}

async function makeShare(
  draft: SharedReport,
  choices: ShareChoices,
  redact: Redact | undefined,
): Promise<Share> {
  let redaction: Redaction | undefined;
  try {
    redaction = redact ? await redact(draft, choices) : { shared: draft, offered: [] };
    const base = location.href.replace(/[?#].*/, "");
    const { fragment, omitted } = await encodeLink(redaction.shared, base);
    return { redaction, link: `${base}#${fragment}`, omitted };
  } catch (error) {
    return { redaction, omitted: [], error: messageOf(error) };
  }
}
