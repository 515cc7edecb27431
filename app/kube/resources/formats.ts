type Test = (text: string) => boolean;

const like =
  (pattern: RegExp): Test =>
  (text) =>
    pattern.test(text);

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date = "", time = ""] = text.toLowerCase().split("t");
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}

export function isIpv4(text: string): boolean {
  return /^\d+(\.\d+){3}$/.test(text) && text.split(".").every((part) => Number(part) < 256);
}

export function isIpv6(text: string): boolean {
  return /^[\da-f.]*:[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);
}

export function isCidr(text: string): boolean {
  const [, address = "", bits] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  return isIpv4(address) ? Number(bits) <= 32 : isIpv6(address) && Number(bits) <= 128;
}

/** Stricter than DNS: the last label is two or more letters, and a lone label has a dash only in second place. */
function isHostname(text: string): boolean {
  const labels = text.split(".");
  if (text.length > 255 || labels.some((label) => label.length > 63)) return false;
  if (labels.length === 1) return /^[\p{L}\p{S}\d]-?[\p{L}\p{S}\d]*$/u.test(text);
  const last = labels.pop() ?? "";
  return /^\p{L}{2,}$/u.test(last) && labels.every((label) => /^(?!-)[-\p{L}\p{S}\d]+(?<!-)$/u.test(label));
}

/** What Go takes as the target of a request: an absolute URL or an absolute path. */
export function isRequestUri(text: string): boolean {
  return /^(\*$|\/|[a-z][a-z\d+.-]*:)/i.test(text) && !/\p{Cc}|^[^/]*\/\/[^/?@]* [^/?@]*($|[/?])/u.test(text);
}

const uuid = (version: string, variant: string): Test =>
  like(
    new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, "i"),
  );

/** By name without dashes, as the server looks them up. It ignores formats that it does not know. */
const FORMATS = new Map<string, Test>([
  ["date", isDate],
  ["datetime", isDateTime],
  [
    "duration",
    like(
      /^[-+]?0$|\d\.?\s*((ns|us|[µμ]s|ms|[smhdw]|hr|wk)(?![a-z])|nano|micro|milli|sec|min|hour|day|week)/i,
    ),
  ],
  ["byte", (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text)],
  ["uri", isRequestUri],
  ["email", like(/^[^@]+@[^@\s]+$/)],
  ["hostname", isHostname],
  ["ipv4", (text) => isIpv4(text) || (isIpv6(text) && text.includes("."))],
  ["ipv6", isIpv6],
  ["cidr", isCidr],
  ["mac", like(/^[\da-f]{2}([:-][\da-f]{2}){5,19}$|^[\da-f]{4}(\.[\da-f]{4}){2,9}$/i)],
  ["uuid", uuid("[\\da-f]", "[\\da-f]")],
  ["uuid3", uuid("3", "[\\da-f]")],
  ["uuid4", uuid("4", "[89ab]")],
  ["uuid5", uuid("5", "[89ab]")],
  ["bsonobjectid", like(/^[\da-f]{24}$/i)],
  ["hexcolor", like(/^#?([\da-f]{3}){1,2}$/i)],
  ["ssn", like(/^\d{3}[- ]?\d\d[- ]?\d{4}$/)],
]);

export function hasFormat(text: string, format: string): boolean {
  return FORMATS.get(format.replaceAll("-", ""))?.(text) ?? true;
}
