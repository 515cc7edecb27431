import { byteLength } from "../gotemplate/bytes.ts";
import { fn, onDemand, type Environment, type FunctionTable } from "../gotemplate/functions.ts";
import type { GoStruct } from "../gotemplate/value.ts";
import type { CertificateRequest } from "./crypto/certificates.ts";
import { ALPHANUMERIC, randomText } from "./random.ts";

const aes = onDemand(() => import("./crypto/aes.ts"));
const bcryptjs = onDemand(() => import("bcryptjs"));
const certificates = onDemand(() => import("./crypto/certificates.ts"));
const masterPassword = onDemand(() => import("./crypto/master-password.ts"));

// What these cost against the limit on steps, so that a loop around one ends.
const KEY_STEPS = 20_000;
const SCRYPT_STEPS = 500_000;

const BCRYPT_PREFIX = "$2a$10$";
const AUTHORITY = "struct:sprig.certificate";

function bcrypt(password: string, env: Environment): string {
  if (byteLength(password) > 72)
    return "failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes";
  const random = (length: number): string => BCRYPT_PREFIX + randomText(`./${ALPHANUMERIC}`, length, env);
  if (env.randomness === "seeded") return random(53);
  env.limiter.step(KEY_STEPS);
  return bcryptjs().hashSync(password, random(22));
}

function generate(request: CertificateRequest, env: Environment): GoStruct {
  env.limiter.step(KEY_STEPS);
  return certificates().generateCertificate(request, env);
}

export const CRYPTO: FunctionTable = {
  bcrypt: fn(["string"], bcrypt),
  htpasswd: fn(["string", "string"], (user, password, env) =>
    user.includes(":") ? `invalid username: ${user}` : `${user}:${bcrypt(password, env)}`,
  ),
  derivePassword: fn(
    ["uint32", "string", "string", "string", "string"],
    (counter, type, password, user, site, env) => {
      env.limiter.step(SCRYPT_STEPS);
      return masterPassword().derivePassword(counter, type, password, user, site);
    },
  ),
  encryptAES: fn(["string", "string"], (password, plain, env) => aes().encrypt(password, plain, env)),
  decryptAES: fn(["string", "string"], (password, encoded) => aes().decrypt(password, encoded)),

  genPrivateKey: fn(["string"], (type, env) => {
    env.limiter.step(KEY_STEPS);
    return certificates().genPrivateKey(type, env);
  }),
  buildCustomCert: fn(["string", "string"], (certificate, key) =>
    certificates().buildCustomCert(certificate, key),
  ),
  genCA: fn(["string", "int"], (commonName, days, env) =>
    generate({ commonName, days, isAuthority: true }, env),
  ),
  genCAWithKey: fn(["string", "int", "string"], (commonName, days, key, env) =>
    generate({ commonName, days, key, isAuthority: true }, env),
  ),
  genSelfSignedCert: fn(["string", "list", "list", "int"], (commonName, ips, names, days, env) =>
    generate({ commonName, ips, names, days }, env),
  ),
  genSelfSignedCertWithKey: fn(
    ["string", "list", "list", "int", "string"],
    (commonName, ips, names, days, key, env) => generate({ commonName, ips, names, days, key }, env),
  ),
  genSignedCert: fn(
    ["string", "list", "list", "int", AUTHORITY],
    (commonName, ips, names, days, signedBy, env) =>
      generate({ commonName, ips, names, days, signedBy }, env),
  ),
  genSignedCertWithKey: fn(
    ["string", "list", "list", "int", AUTHORITY, "string"],
    (commonName, ips, names, days, signedBy, key, env) =>
      generate({ commonName, ips, names, days, signedBy, key }, env),
  ),
};
