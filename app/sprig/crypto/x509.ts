import { equalBytes } from "@noble/curves/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesOf } from "../../gotemplate/bytes.ts";
import { GoError, type Environment } from "../../gotemplate/functions.ts";
import { readClock } from "../time/calendar.ts";
import { HOUR } from "../time/duration.ts";
import { formatTime } from "../time/layout.ts";
import { Time } from "../time/time.ts";
import {
  bits,
  elementAt,
  integer,
  numberOf,
  octets,
  oid,
  readElements,
  sequence,
  tagged,
  toPem,
  TRUE,
} from "./der.ts";
import type { PrivateKey } from "./private-key.ts";

export interface Subject {
  commonName: string;
  addresses: number[][];
  hostNames: string[];
  days: number;
  isAuthority: boolean;
}

/** What a certificate says of its subject, as those that it signs need it. */
export interface Identity {
  name: Uint8Array;
  publicKey: Uint8Array;
  keyId: Uint8Array | undefined;
}

const SUBJECT_KEY_ID = "2.5.29.14";

function distinguishedName(commonName: string): Uint8Array {
  const tag = /^[A-Za-z\d '()+,./:=?-]*$/.test(commonName) ? 0x13 : 0x0c;
  return commonName
    ? sequence(tagged(0x31, sequence(oid("2.5.4.3"), tagged(tag, bytesOf(commonName)))))
    : sequence();
}

function moment(time: Time): Uint8Array {
  const { year } = readClock(time);
  const [tag, layout] = year >= 1950 && year < 2050 ? [0x17, "060102150405"] : [0x18, "20060102150405"];
  return tagged(tag, bytesOf(`${formatTime(time, layout)}Z`));
}

function extension(id: string, isCritical: boolean, value: Uint8Array): Uint8Array {
  return sequence(oid(id), ...(isCritical ? [TRUE] : []), octets(value));
}

function extensions(subject: Subject, self: Identity, issuer: Identity): Uint8Array {
  const { isAuthority } = subject;
  const names = [
    ...subject.hostNames.map((name) => tagged(0x82, bytesOf(name))),
    ...subject.addresses.map((address) => tagged(0x87, Uint8Array.from(address))),
  ];
  const issuerKeyId = equalBytes(self.name, issuer.name) ? undefined : issuer.keyId;
  const all = [
    // Key usage: signatures and key encipherment, and for an authority certificates.
    extension("2.5.29.15", true, isAuthority ? bits(Uint8Array.of(0xa4), 2) : bits(Uint8Array.of(0xa0), 5)),
    // Extended key usage: TLS server and client.
    extension("2.5.29.37", false, sequence(oid("1.3.6.1.5.5.7.3.1"), oid("1.3.6.1.5.5.7.3.2"))),
    extension("2.5.29.19", true, isAuthority ? sequence(TRUE) : sequence()),
    self.keyId && extension(SUBJECT_KEY_ID, false, octets(self.keyId)),
    issuerKeyId && extension("2.5.29.35", false, sequence(tagged(0x80, issuerKeyId))),
    names.length > 0 ? extension("2.5.29.17", subject.commonName === "", sequence(...names)) : undefined,
  ];
  return tagged(0xa3, sequence(...all.filter((item) => item !== undefined)));
}

/** A certificate in PEM, signed by `authority`, or else by its own key. */
export function issue(
  subject: Subject,
  key: PrivateKey,
  authority: { identity: Identity; key: PrivateKey } | undefined,
  env: Environment,
): string {
  const keyId = subject.isAuthority
    ? sha256(elementAt(key.publicKey, 0, 1).body.subarray(1)).subarray(0, 20)
    : undefined;
  const self: Identity = { name: distinguishedName(subject.commonName), publicKey: key.publicKey, keyId };
  const { identity: issuer, key: signer } = authority ?? { identity: self, key };
  if (!equalBytes(issuer.publicKey, signer.publicKey))
    throw new GoError("x509: provided PrivateKey doesn't match parent's PublicKey");
  const now = Time.fromMilliseconds(env.now());
  const body = sequence(
    tagged(0xa0, integer(2n)),
    integer(numberOf(env.randomBytes(16))),
    signer.algorithm,
    issuer.name,
    sequence(moment(now), moment(now.plus(BigInt.asIntN(64, BigInt(subject.days) * 24n * HOUR)))),
    self.name,
    self.publicKey,
    extensions(subject, self, issuer),
  );
  return toPem("CERTIFICATE", sequence(body, signer.algorithm, bits(signer.sign(body, env))));
}

export function readIdentity(certificate: Uint8Array): Identity {
  // Less the version, which may be left out: serial, algorithm, issuer, validity, subject, key, extensions.
  const [name, publicKey, ...rest] = readElements(elementAt(certificate, 0, 0).body)
    .filter(({ tag }) => tag !== 0xa0)
    .slice(4);
  if (!name || !publicKey) throw new GoError("x509: malformed certificate");
  const keyId = rest
    .filter(({ tag }) => tag === 0xa3)
    .flatMap(({ body }) => readElements(elementAt(body, 0).body))
    .find(({ body }) => equalBytes(elementAt(body, 0).whole, oid(SUBJECT_KEY_ID)));
  return { name: name.whole, publicKey: publicKey.whole, keyId: keyId && elementAt(keyId.body, -1, 0).body };
}
