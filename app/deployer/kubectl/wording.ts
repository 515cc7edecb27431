// What kubectl prints, so that people recognise it.
import type { ChartObject } from "../../deployment/objects.ts";
import { textAt } from "../../json/value.ts";
import type { Refusal } from "../../kube/types.ts";

const FROM_SERVER = "Error from server";

/** Only a client-side apply says what it was doing. */
export function serverError({ message }: Refusal, verb: "creating" | "patching" | undefined): string {
  if (/^\w+(?:\.\S+)? ".*" is invalid: /.test(message))
    return `The ${message.replace(/^(\w+)\.\S+ /, "$1 ")}`;
  return `${FROM_SERVER}: ${verb ? `error when ${verb} "STDIN": ` : ""}${message}`;
}

export function noSuchKind({ ref, object }: ChartObject): string {
  return `error: resource mapping not found for name: "${ref.name}" namespace: "${textAt(object, "metadata", "namespace")}" from "STDIN": no matches for kind "${ref.kind}" in version "${ref.apiVersion}"\nensure CRDs are installed first`;
}

/** One error of kubectl's own has a prefix, and several have none. */
export function printed(texts: string[]): string {
  const bare = texts.map((text) => text.replace(/^error: /, ""));
  const [first = ""] = bare;
  const isOwn = bare.length === 1 && !first.startsWith(FROM_SERVER) && !first.startsWith("The ");
  return isOwn ? `error: ${first}` : bare.join("\n");
}
