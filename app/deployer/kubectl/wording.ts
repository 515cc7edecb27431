// What kubectl prints, so that people recognise it.
import type { Refusal } from "../../kube/types.ts";

const FROM_SERVER = "Error from server";

/** Only a client-side apply says what it was doing. */
export function serverError({ message }: Refusal, verb: "creating" | "patching" | undefined): string {
  if (/^\w+(?:\.\S+)? ".*" is invalid: /.test(message))
    return `The ${message.replace(/^(\w+)\.\S+ /, "$1 ")}`;
  return `${FROM_SERVER}: ${verb ? `error when ${verb} "STDIN": ` : ""}${message}`;
}

/** One error of kubectl's own gets a prefix, and several get none. */
export function printed(texts: string[]): string {
  const [first = ""] = texts;
  const isOwn = texts.length === 1 && !first.startsWith(FROM_SERVER) && !first.startsWith("The ");
  return isOwn ? `error: ${first}` : texts.join("\n");
}
