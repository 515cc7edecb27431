import { ed25519 } from "@noble/curves/ed25519.js";
import { p256, p384, p521 } from "@noble/curves/nist.js";
import { equalBytes } from "@noble/curves/utils.js";
import { GoError } from "../../gotemplate/functions.ts";
import { bits, integer, octets, oid, sequence, tagged, toPem } from "./der.ts";
import type { PrivateKey } from "./private-key.ts";

const P256 = oid("1.2.840.10045.3.1.7");
const CURVES = [
  { id: P256, curve: p256, signature: "1.2.840.10045.4.3.2" },
  { id: oid("1.3.132.0.34"), curve: p384, signature: "1.2.840.10045.4.3.3" },
  { id: oid("1.3.132.0.35"), curve: p521, signature: "1.2.840.10045.4.3.4" },
];

export function ecdsaKey(secret: Uint8Array, curveId = P256): PrivateKey {
  const { curve, signature = "" } = CURVES.find(({ id }) => equalBytes(id, curveId)) ?? {};
  if (!curve) throw new GoError("x509: unknown elliptic curve");
  if (!curve.utils.isValidSecretKey(secret))
    throw new GoError("x509: invalid elliptic curve private key value");
  const point = bits(curve.getPublicKey(secret, false));
  return {
    pem: toPem(
      "EC PRIVATE KEY",
      sequence(integer(1n), octets(secret), tagged(0xa0, curveId), tagged(0xa1, point)),
    ),
    publicKey: sequence(sequence(oid("1.2.840.10045.2.1"), curveId), point),
    algorithm: sequence(oid(signature)),
    sign: (message) => curve.sign(message, secret, { format: "der" }),
  };
}

export function ed25519Key(seed: Uint8Array): PrivateKey {
  if (seed.length !== 32) throw new GoError(`x509: invalid Ed25519 private key length: ${seed.length}`);
  const algorithm = sequence(oid("1.3.101.112"));
  return {
    pem: toPem("PRIVATE KEY", sequence(integer(0n), algorithm, octets(octets(seed)))),
    publicKey: sequence(algorithm, bits(ed25519.getPublicKey(seed))),
    algorithm,
    sign: (message) => ed25519.sign(message, seed),
  };
}
