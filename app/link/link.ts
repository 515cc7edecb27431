import { LimitError } from "../errors/input.ts";
import { pack, unpack } from "./envelope.ts";
import { smallerAndSmaller } from "../report/omissions.ts";
import { readSavedReport, toDocument } from "../report/saved.ts";
import type { SharedReport } from "../report/shared.ts";

export const MAX_LINK_LENGTH = 16_000;

interface EncodedLink {
  /** Without the `#`. */
  fragment: string;
  omitted: string[];
}

/** Leaves out the least useful parts, one by one, until `base#fragment` fits. */
export async function encodeLink(shared: SharedReport, base = ""): Promise<EncodedLink> {
  for (const candidate of smallerAndSmaller(shared)) {
    const fragment = await pack(JSON.stringify(toDocument(candidate)));
    if (fragment && `${base}#${fragment}`.length <= MAX_LINK_LENGTH)
      return { fragment, omitted: candidate.omitted };
  }
  throw new LimitError(
    "This report does not fit in a link of 16,000 characters. Share it as a file instead.",
  );
}

export async function decodeLink(fragment: string): Promise<SharedReport> {
  return readSavedReport(await unpack(fragment), "This link");
}
