import { isCidr, isIpv4, isIpv6 } from "../resources/formats.ts";
import type { Part } from "./part.ts";

/** From this minor an address may have no leading zeros, and a network no bits beyond its prefix. */
const STRICT_SINCE = 36;
const LEADING_ZERO = /(^|\.)0\d/;

export function isIp(text: string): boolean {
  return isIpv4(text) || isIpv6(text);
}

export function validateIp(ip: Part): void {
  if (!isIp(ip.text)) ip.invalid("must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)");
  else if (ip.minor >= STRICT_SINCE && isIpv4(ip.text) && LEADING_ZERO.test(ip.text))
    ip.invalid("must not have leading 0s");
}

/** An address that traffic can be sent to from another host. */
export function validateEndpointIp(ip: Part): void {
  validateIp(ip);
  if (!isIp(ip.text)) return;
  if (/^(0\.0\.0\.0|::)$/.test(ip.text)) ip.invalid(`may not be unspecified (${ip.text})`);
  if (/^(127\.|::1$)/.test(ip.text)) ip.invalid("may not be in the loopback range (127.0.0.0/8, ::1/128)");
  if (/^(169\.254\.|fe[89ab][\da-f]:)/i.test(ip.text))
    ip.invalid("may not be in the link-local range (169.254.0.0/16, fe80::/10)");
}

export function validateCidr(cidr: Part, text = cidr.text): void {
  const range = rangeOf(text);
  if (!isCidr(text)) cidr.invalid("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)", text);
  else if (cidr.minor >= STRICT_SINCE && range && range.address % range.size !== 0)
    cidr.invalid("must not have bits set beyond the prefix length", text);
}

/** Whether one network is known not to lie strictly inside another. Of two IPv6 networks, only the sizes are compared. */
export function isOutside(inner: string, outer: string): boolean {
  if (!isCidr(inner) || !isCidr(outer)) return false;
  const [a, b] = [rangeOf(inner), rangeOf(outer)];
  if (a && b) return a.size >= b.size || Math.floor(a.address / b.size) !== Math.floor(b.address / b.size);
  return !!a || !!b || Number(inner.split("/")[1]) <= Number(outer.split("/")[1]);
}

function rangeOf(cidr: string): { address: number; size: number } | undefined {
  const [address = "", prefix] = cidr.split("/");
  if (!isIpv4(address)) return undefined;
  const bits = address.split(".").reduce((sum, part) => sum * 256 + Number(part), 0);
  return { address: bits, size: 2 ** (32 - Number(prefix)) };
}
