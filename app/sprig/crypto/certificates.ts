import { isAscii } from "../../gotemplate/bytes.ts";
import { formatValue } from "../../gotemplate/fmt.ts";
import { GoError, type Environment } from "../../gotemplate/functions.ts";
import { quote } from "../../gotemplate/strconv.ts";
import { GoStruct, type Value } from "../../gotemplate/value.ts";
import { textOfBinary } from "../binary.ts";
import { decodeBase64 } from "../encoding.ts";
import { parseIpAddress } from "../ip-address.ts";
import { fromPem } from "./der.ts";
import { parsePrivateKey, rsaKey } from "./keys.ts";
import { newRsaKey } from "./rsa.ts";
import { issue, readIdentity, type Identity } from "./x509.ts";

export { genPrivateKey } from "./keys.ts";

export interface CertificateRequest {
  commonName: string;
  days: number;
  ips?: Value[];
  names?: Value[];
  isAuthority?: boolean;
  /** A `sprig.certificate`. */
  signedBy?: GoStruct;
  /** In PEM; where there is none, an RSA key is made. */
  key?: string;
}

class Certificate extends GoStruct {
  readonly typeName = "sprig.certificate";

  constructor(
    readonly certificate: string,
    readonly key: string,
  ) {
    super();
  }

  fields(): ReadonlyMap<string, Value> {
    return new Map(Object.entries({ Cert: this.certificate, Key: this.key }));
  }
}

function explaining<Result>(explain: (cause: string) => string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof GoError ? new GoError(explain(error.message)) : error;
  }
}

function addressOf(ip: Value): number[] {
  if (typeof ip !== "string") throw new GoError(`error parsing ip: ${formatValue(ip)} is not a string`);
  const address = parseIpAddress(ip.replace(/^::ffff:(?=.*\.)/i, ""));
  if (!address) throw new GoError(`error parsing ip: ${ip}`);
  return address;
}

function hostNameOf(name: Value): string {
  if (typeof name !== "string")
    throw new GoError(`error processing alternate dns name: ${formatValue(name)} is not a string`);
  if (!isAscii(name))
    throw new GoError(`error creating certificate: x509: ${quote(name)} cannot be encoded as an IA5String`);
  return name;
}

function identityOf(pem: string): Identity {
  const block = fromPem(pem);
  if (!block) throw new GoError("unable to decode certificate");
  return explaining(
    (cause) => `error parsing certificate: ${cause}`,
    () => readIdentity(block.der),
  );
}

export function generateCertificate(request: CertificateRequest, env: Environment): GoStruct {
  const { commonName, days, ips = [], names = [], isAuthority = false, signedBy, key: pem } = request;
  const key =
    pem === undefined
      ? rsaKey(newRsaKey(2048, env))
      : explaining(
          (cause) => `parsing private key: ${cause}`,
          () => parsePrivateKey(pem),
        );
  const authority =
    signedBy instanceof Certificate
      ? { identity: identityOf(signedBy.certificate), key: parsePrivateKey(signedBy.key) }
      : undefined;
  const subject = {
    commonName,
    days,
    isAuthority,
    addresses: ips.map(addressOf),
    hostNames: names.map(hostNameOf),
  };
  const certificate = explaining(
    (cause) => `error creating certificate: ${cause}`,
    () => issue(subject, key, authority, env),
  );
  return new Certificate(certificate, key.pem);
}

export function buildCustomCert(encodedCertificate: string, encodedKey: string): GoStruct {
  const decode = (text: string, what: string): string =>
    explaining(
      () => `unable to decode base64 ${what}`,
      () => textOfBinary(decodeBase64(text)),
    );
  const certificate = decode(encodedCertificate, "certificate");
  const key = decode(encodedKey, "private key");
  identityOf(certificate);
  explaining(
    (cause) => `error parsing private key: ${cause}`,
    () => parsePrivateKey(key),
  );
  return new Certificate(certificate, key);
}
