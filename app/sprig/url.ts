// Go's net/url, which unlike the platform's URL takes relative references and normalises nothing.
import { fn, GoError, type FunctionTable } from "../gotemplate/functions.ts";
import { quote } from "../gotemplate/strconv.ts";
import { kindOf, type GoMap } from "../gotemplate/value.ts";
import { binaryOf, textOfBinary } from "./binary.ts";

/** What is escaped in each part. */
const UNSAFE = {
  user: /[^\w.~$&+,;=-]/g,
  host: /[^\w.~!$&'()*+,;=:[\]<>"-]/g,
  path: /[^\w.~$&+,/:;=@-]/g,
  fragment: /[^\w.~$&+,/:;=?@!()*-]/g,
};

const PARTS = ["scheme", "host", "path", "query", "opaque", "fragment", "userinfo"] as const;
type Url = Record<(typeof PARTS)[number], string>;

function escape(text: string, part: keyof typeof UNSAFE): string {
  return binaryOf(text).replace(
    UNSAFE[part],
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );
}

function unescape(text: string): string {
  const [broken] = /%(?![\da-f]{2}).{0,2}/is.exec(text) ?? [];
  if (broken) throw new GoError(`invalid URL escape ${quote(broken)}`);
  return textOfBinary(
    binaryOf(text).replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
  );
}

/** The text before and after the first `separator`. */
function cut(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

function parseHost(host: string): string {
  if (host.startsWith("[") && !host.includes("]")) throw new GoError("missing ']' in host");
  const portStart = host.startsWith("[") ? host.lastIndexOf("]") + 1 : host.lastIndexOf(":");
  const port = portStart < 0 ? "" : host.slice(portStart);
  if (!/^(?::\d*)?$/.test(port)) throw new GoError(`invalid port ${quote(port)} after host`);
  const [escaped] = /%(?!25)[0-7][\da-f]/i.exec(host) ?? [];
  if (escaped) throw new GoError(`invalid URL escape ${quote(escaped)}`);
  const [character] = /[ \\^`{|}]/.exec(host) ?? [];
  if (character) throw new GoError(`invalid character ${quote(character)} in host name`);
  return unescape(host);
}

function parseUserinfo(text: string): string {
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(text)) throw new GoError("net/url: invalid userinfo");
  return cut(text, ":")
    .flatMap((part) => (part === undefined ? [] : escape(unescape(part), "user")))
    .join(":");
}

/** Throws GoError. */
export function parseUrl(text: string): Url {
  const [reference, fragment = ""] = cut(text, "#");
  if (/[^ -~\u0080-\uffff]/.test(reference)) throw new GoError("net/url: invalid control character in URL");
  if (reference.startsWith(":")) throw new GoError("missing protocol scheme");
  const [prefix = ""] = /^[a-z][a-z\d+.-]*:/i.exec(reference) ?? [];
  const [rest, query = ""] = cut(reference.slice(prefix.length), "?");
  const scheme = prefix.slice(0, -1).toLowerCase();
  const url = { scheme, query, fragment: unescape(fragment), host: "", path: "", opaque: "", userinfo: "" };
  if (scheme && !rest.startsWith("/")) return { ...url, opaque: rest };
  if (/^[^/]*:/.test(rest)) throw new GoError("first path segment in URL cannot contain colon");
  if (!rest.startsWith("//") || (!scheme && rest.startsWith("///"))) return { ...url, path: unescape(rest) };
  const [authority] = cut(rest.slice(2), "/");
  const at = authority.lastIndexOf("@");
  const host = parseHost(authority.slice(at + 1));
  const userinfo = parseUserinfo(authority.slice(0, Math.max(at, 0)));
  return { ...url, host, userinfo, path: unescape(rest.slice(2 + authority.length)) };
}

function parseOrPanic(text: string, what: string): Url {
  try {
    return parseUrl(text);
  } catch (error) {
    if (!(error instanceof GoError)) throw error;
    throw new GoError(`unable to parse ${what}: parse ${quote(text)}: ${error.message}`);
  }
}

function urlParse(text: string): GoMap {
  const url = parseOrPanic(text, "url");
  const hostname = url.host.replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1");
  return new Map(Object.entries({ ...url, hostname }));
}

function readParts(map: GoMap): Url {
  const entries = PARTS.map((key) => {
    const value = map.has(key) ? (map.get(key) ?? null) : "";
    if (typeof value === "string") return [key, value];
    throw new GoError(`unable to parse ${key} key, must be of type string, but ${kindOf(value)} found`);
  });
  return Object.fromEntries(entries) as Url;
}

function joinHierarchy({ scheme, host, path, userinfo }: Url): string {
  const user = userinfo && `${parseOrPanic(`proto://${userinfo}@host`, "userinfo in dict").userinfo}@`;
  const escapedPath = path === "*" ? path : escape(path, "path");
  if (host || user || (scheme && path))
    return `//${user}${escape(host, "host")}${host && /^[^/]/.test(path) ? "/" : ""}${escapedPath}`;
  return /^[^/]*:/.test(path) ? `./${escapedPath}` : escapedPath;
}

function urlJoin(map: GoMap): string {
  const url = readParts(map);
  const { scheme, opaque, query, fragment } = url;
  const suffix = (query && `?${query}`) + (fragment && `#${escape(fragment, "fragment")}`);
  return (scheme && `${scheme}:`) + (opaque || joinHierarchy(url)) + suffix;
}

export const URLS: FunctionTable = {
  urlParse: fn(["string"], urlParse),
  urlJoin: fn(["map"], urlJoin),
};
