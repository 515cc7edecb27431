import { unless } from "../../../errors/unless.ts";
import { GoError } from "../../../gotemplate/functions.ts";
import { parseIpAddress } from "../../../sprig/ip-address.ts";
import { firstMatch } from "../../../sprig/regex-engine.ts";
import { parseVersion } from "../../../sprig/semver-version.ts";
import { parseTime } from "../../../sprig/time/parse.ts";
import { parseUrl } from "../../../sprig/url.ts";

const isHostName = (text: string): boolean =>
  text.length <= 254 &&
  text
    .replace(/\.$/, "")
    .split(".")
    .every((label) => /^(?!-)[a-z\d-]{1,63}(?<!-)$/i.test(label));

const isDate = (text: string): unknown => parseTime("2006-01-02", text);
const isTime = (text: string): boolean =>
  /^(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/i.test(text);

function isEmail(text: string): boolean {
  const [, user = "", host = ""] = /^(.{1,64})@([^@]*)$/.exec(text) ?? [];
  return (
    /^(?:"[^"\\]*"|[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*)$/.test(user) &&
    (isHostName(host) || /^\[.*\]$/.test(host))
  );
}

/** Each gives false, or throws GoError, for text that is not in its format. */
const FORMATS = new Map<string, (text: string) => unknown>(
  Object.entries({
    date: isDate,
    time: isTime,
    "date-time": (text: string) =>
      /^.{10}t/i.test(text) && isTime(text.slice(11)) && isDate(text.slice(0, 10)),
    duration: (text: string) =>
      /^P(?!$)(?:\d+W|(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?!$)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)$/.test(text),
    email: isEmail,
    hostname: isHostName,
    ipv4: (text: string) => parseIpAddress(text)?.length === 4,
    ipv6: (text: string) => parseIpAddress(text)?.length === 16,
    uri: (text: string) => parseUrl(text).scheme !== "",
    iri: (text: string) => parseUrl(text).scheme !== "",
    "uri-reference": (text: string) => !text.includes("\\") && parseUrl(text),
    uuid: (text: string) => /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text),
    regex: (text: string) => firstMatch(text, ""),
    semver: (text: string) => /^\d+\.\d+\.\d/.test(text) && parseVersion(text),
    "json-pointer": (text: string) => !/^[^/]|~(?![01])/.test(text),
  }),
);

/** A format that is not known lets anything pass. */
export function isInFormat(format: string, text: string): boolean {
  return unless(GoError, () => FORMATS.get(format)?.(text) !== false) ?? false;
}
