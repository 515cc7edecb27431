import { equalBytes } from "@noble/curves/utils.js";
import { GoError, onDemand, type Environment } from "../../gotemplate/functions.ts";
import { bits, elementAt, fromPem, NULL, oid, sequence, toPem } from "./der.ts";
import { newDsaKey } from "./dsa.ts";
import type { PrivateKey } from "./private-key.ts";
import { newRsaKey, signWithRsa } from "./rsa.ts";

const RSA = oid("1.2.840.113549.1.1.1");
const curves = onDemand(() => import("./curves.ts"));

export function rsaKey(pkcs1: Uint8Array): PrivateKey {
  const publicPart = sequence(elementAt(pkcs1, 0, 1).whole, elementAt(pkcs1, 0, 2).whole);
  return {
    pem: toPem("RSA PRIVATE KEY", pkcs1),
    publicKey: sequence(sequence(RSA, NULL), bits(publicPart)),
    algorithm: sequence(oid("1.2.840.113549.1.1.11"), NULL),
    sign: (message, env) => signWithRsa(pkcs1, message, env),
  };
}

export function genPrivateKey(type: string, env: Environment): string {
  if (type === "" || type === "rsa") return rsaKey(newRsaKey(4096, env)).pem;
  if (type === "dsa") return toPem("DSA PRIVATE KEY", newDsaKey(env));
  if (type === "ecdsa") return curves().ecdsaKey(env.randomBytes(32)).pem;
  if (type === "ed25519") return curves().ed25519Key(env.randomBytes(32)).pem;
  return `Unknown type ${type}`;
}

function fromPkcs8(der: Uint8Array): PrivateKey {
  const algorithm = elementAt(der, 0, 1, 0).whole;
  const { body } = elementAt(der, 0, 2);
  if (equalBytes(algorithm, RSA)) return rsaKey(body);
  if (equalBytes(algorithm, oid("1.3.101.112"))) return curves().ed25519Key(elementAt(body, 0).body);
  return curves().ecdsaKey(elementAt(body, 0, 1).body, elementAt(der, 0, 1, 1).whole);
}

/** Go reads a DSA key, but makes no certificate with one. */
function dsaKey(pem: string): PrivateKey {
  const sign = (): never => {
    throw new GoError("x509: certificate private key does not implement crypto.Signer");
  };
  return { pem, publicKey: NULL, algorithm: NULL, sign };
}

export function parsePrivateKey(pem: string): PrivateKey {
  const { label, der } = fromPem(pem) ?? {};
  if (!der) throw new GoError("no PEM data in input");
  if (label === "PRIVATE KEY") return fromPkcs8(der);
  if (label === "RSA PRIVATE KEY") return rsaKey(der);
  if (label === "EC PRIVATE KEY")
    return curves().ecdsaKey(elementAt(der, 0, 1).body, elementAt(der, 0, 2).body);
  if (label === "DSA PRIVATE KEY") return dsaKey(pem);
  throw new GoError(`no private key data in PEM block of type ${label}`);
}
