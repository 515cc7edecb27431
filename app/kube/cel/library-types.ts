import type { Environment } from "@marcbachmann/cel-js";
import { NANO, parseQuantity } from "../quantity.ts";
import { isIpv6, isRequestUri } from "../resources/formats.ts";
import { sure } from "./library.ts";

// The types that Kubernetes adds to CEL: quantities, URLs, addresses and networks.

class Quantity {
  constructor(readonly nanos: bigint) {}

  static parse(text: string): Quantity | undefined {
    const nanos = text === text.trim() ? parseQuantity(text) : undefined;
    return nanos === undefined ? undefined : new Quantity(nanos);
  }
}

function signOf(number: bigint): bigint {
  return BigInt(number > 0n) - BigInt(number < 0n);
}

export function addQuantities(environment: Environment): void {
  const method = (signature: string, handler: (self: Quantity, other: Quantity) => unknown): void => {
    environment.registerFunction(`Quantity.${signature}`, handler);
  };
  environment
    .registerType("Quantity", Quantity)
    .registerFunction("isQuantity(string): bool", (text) => Quantity.parse(text) !== undefined)
    .registerFunction("quantity(string): Quantity", (text) => sure(Quantity.parse(text)))
    .registerFunction("sign(Quantity): int", ({ nanos }) => signOf(nanos))
    .registerOperator("Quantity == Quantity", (a, b) => a.nanos === b.nanos);
  method("isGreaterThan(Quantity): bool", (a, b) => a.nanos > b.nanos);
  method("isLessThan(Quantity): bool", (a, b) => a.nanos < b.nanos);
  method("compareTo(Quantity): int", (a, b) => signOf(a.nanos - b.nanos));
  method("add(Quantity): Quantity", (a, b) => new Quantity(a.nanos + b.nanos));
  method("sub(Quantity): Quantity", (a, b) => new Quantity(a.nanos - b.nanos));
  method("isInteger(): bool", ({ nanos }) => nanos % NANO === 0n);
  method("asInteger(): int", ({ nanos }) => sure(nanos % NANO === 0n ? nanos / NANO : undefined));
  method("asApproximateFloat(): double", ({ nanos }) => Number(nanos) / Number(NANO));
}

class Url {
  constructor(
    readonly scheme: string,
    readonly host: string,
    readonly path: string,
  ) {}

  static parse(text: string): Url | undefined {
    const [, scheme = "", host = "", path = ""] =
      /^(?:([^:/]+):)?(?:\/\/(?:[^/?#@]*@)?([^/?#]*))?([^?#]*)/.exec(text) ?? [];
    return isRequestUri(text) ? new Url(scheme.toLowerCase(), host, encodeURI(decodeURI(path))) : undefined;
  }
}

class Address {
  constructor(
    readonly width: 32 | 128,
    readonly bits: bigint,
  ) {}

  static parse(text: string): Address | undefined {
    const join = (parts: string[], size: bigint, prefix: string): bigint =>
      parts.reduce((bits, part) => (bits << size) + BigInt(prefix + part), 0n);
    if (
      /^((0|[1-9]\d{0,2})\.){3}(0|[1-9]\d{0,2})$/.test(text) &&
      text.split(".").every((part) => Number(part) < 256)
    )
      return new Address(32, join(text.split("."), 8n, ""));
    if (!isIpv6(text) || text.includes(".")) return undefined;
    const [head = [], tail = []] = text.split("::").map((half) => half.split(":").filter(Boolean));
    return new Address(
      128,
      join([...head, ...Array<string>(8 - head.length - tail.length).fill("0"), ...tail], 16n, "0x"),
    );
  }
}

class Network {
  constructor(
    readonly address: Address,
    readonly prefix: number,
  ) {}

  static parse(text: string): Network | undefined {
    const [, host = "", prefix] = /^([^/]+)\/(0|[1-9]\d*)$/.exec(text) ?? [];
    const address = Address.parse(host);
    return address && Number(prefix) <= address.width ? new Network(address, Number(prefix)) : undefined;
  }

  holds({ width, bits }: Address, prefix: number = width): boolean {
    const hostBits = BigInt(width - this.prefix);
    return (
      width === this.address.width &&
      prefix >= this.prefix &&
      bits >> hostBits === this.address.bits >> hostBits
    );
  }
}

export function addNetwork(environment: Environment): void {
  const address = (text: string): Address => sure(Address.parse(text));
  const network = (text: string): Network => sure(Network.parse(text));
  const holdsNetwork = (outer: Network, inner: Network): boolean => outer.holds(inner.address, inner.prefix);
  environment
    .registerType("URL", Url)
    .registerFunction("isURL(string): bool", isRequestUri)
    .registerFunction("url(string): URL", (text) => sure(Url.parse(text)))
    .registerFunction("URL.getScheme(): string", ({ scheme }: Url) => scheme)
    .registerFunction("URL.getHost(): string", ({ host }: Url) => host)
    .registerFunction("URL.getHostname(): string", ({ host }: Url) =>
      host.replace(/:\d*$/, "").replace(/[[\]]/g, ""),
    )
    .registerFunction("URL.getPort(): string", ({ host }: Url) => /:(\d+)$/.exec(host)?.[1] ?? "")
    .registerFunction("URL.getEscapedPath(): string", ({ path }: Url) => path)
    .registerType("IP", Address)
    .registerFunction("isIP(string): bool", (text) => Address.parse(text) !== undefined)
    .registerFunction("ip(string): IP", address)
    .registerFunction("IP.family(): int", ({ width }: Address) => (width === 32 ? 4n : 6n))
    .registerOperator("IP == IP", (a: Address, b: Address) => a.width === b.width && a.bits === b.bits)
    .registerType("CIDR", Network)
    .registerFunction("isCIDR(string): bool", (text) => Network.parse(text) !== undefined)
    .registerFunction("cidr(string): CIDR", network)
    .registerFunction("CIDR.ip(): IP", (self: Network) => self.address)
    .registerFunction("CIDR.prefixLength(): int", (self: Network) => BigInt(self.prefix))
    .registerFunction("CIDR.containsIP(IP): bool", (self: Network, other) => self.holds(other))
    .registerFunction("CIDR.containsIP(string): bool", (self: Network, text) => self.holds(address(text)))
    .registerFunction("CIDR.containsCIDR(CIDR): bool", holdsNetwork)
    .registerFunction("CIDR.containsCIDR(string): bool", (self, text) => holdsNetwork(self, network(text)));
}
