import { createPrivateKey, X509Certificate } from "node:crypto";
import { expect, test } from "vitest";
import { evaluate } from "./testing/evaluate.ts";

test.each([
  ["AES comes back", 'encryptAES "key" "é" | decryptAES "key"', "é"],
  ["bcrypt has Go's prefix and cost", 'htpasswd "u" "p" | trunc 9', "u:$2a$10$"],
  ["adler32sum is decimal", 'adler32sum "a"', "6422626"],
])("%s", async (_, pipeline, printed) => {
  expect(await evaluate(pipeline)).toBe(printed);
});

test.each([['genCAWithKey "ca" 1 "junk"', "no PEM data"]])("%s fails", async (pipeline, message) => {
  await expect(evaluate(pipeline)).rejects.toThrow(message);
});

test.each([
  "genCA `ca` 1",
  "genCAWithKey `ca` 1 (genPrivateKey `ecdsa`)",
  "genCAWithKey `ca` 1 (genPrivateKey `ed25519`)",
])("%s signs a valid certificate", async (authority) => {
  const printed = await evaluate(
    `$ca := ${authority} }}{{ $c := genSignedCert "web" (list "::1") (list "a.example") 1 $ca }}{{ cat $ca.Cert $c.Cert $c.Key`,
  );
  const [caPem, pem, key] = printed.split("\n ");
  const [ca, certificate] = [new X509Certificate(caPem), new X509Certificate(pem)];
  expect(ca.ca && certificate.checkIssued(ca) && certificate.verify(ca.publicKey)).toBe(true);
  expect(certificate.checkPrivateKey(createPrivateKey(key))).toBe(true);
  expect(certificate.publicKey.equals(ca.publicKey)).toBe(false);
  expect(certificate.subjectAltName).toBe("DNS:a.example, IP Address:0:0:0:0:0:0:0:1");
});

test("a DSA key can be read", async () => {
  expect(createPrivateKey(await evaluate('genPrivateKey "dsa"')).asymmetricKeyType).toBe("dsa");
});
