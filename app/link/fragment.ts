import { LINK_PREFIX } from "../report/shared.ts";

/**
 * The link in an address's fragment as it was sent, or as much of it as arrived; "" if there is none.
 * Mail wraps long lines and escapes punctuation, and a sentence leaves its full stop or bracket on the end.
 */
export function linkIn(fragment: string): string {
  const link = fragment
    .replace(/%(?:25)*([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/^#|\s/g, "");
  if (!link.startsWith(LINK_PREFIX))
    return LINK_PREFIX.startsWith(link.replace(/(?:\W|%E2%80%A6)+$/, "") || "#") ? link : "";
  return /^[^.]*\.[^.]*\.\w{8}/.exec(link)?.[0] ?? link;
}
