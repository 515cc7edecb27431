import { pow } from "@noble/curves/abstract/modular.js";
import type { Environment } from "../../gotemplate/functions.ts";
import { bytesOfBinary } from "../../text/encoding.ts";
import { elementAt, integer, numberOf, sequence } from "./der.ts";

/** A group of 2048 and 256 bits, from `openssl genpkey -genparam`. It is public, so keys may share it. */
const PARAMETERS = `
  MIICLAKCAQEAi0h47TFOG0GcnQsW9IRPdNK9R9d6X5MUwirJUD7bb6fEl3B235CH
  xio4PgARa3qR7YJGOq1riPppN/rzIR/oJp0rUFoODVYpCAcW9yE3pBK3wNGILmdO
  9YRrO1TaAvp+zQh2iHaBTthi1J+LwDPUwxDD/hNtBYCvHbBh8fDDmhvZwe6VNyhd
  ne3qLe3/kqLS66EUgIisAHhKf1NvdEy2Vt89wq7z7E/C4gwgZyiuBeRtHSH3lGG0
  i13oJiiNVbB1p2/XMUyCcaBb2LutgJdcCdEdc9PkOj66xMt3ceIVmM3ecAe1oOiK
  LR2SPkC8x0c2i/lIOjpiTAG6qWw2IzAwyQIhAPO9zkX2yW3OP+Jzfb3GLNVE5H58
  qotKUO+8XfPC7MRJAoIBAA3eZSRJt14Ak8vOlW+WuwocBz4BHRiN4oX7Bv56Ragx
  fMxzOv2a/icl+Zdz5pkXEEzgLbb8mFCJ7mEYoGl3WDCOPCegrEsVuTCYXvHoprLW
  TKfc3m/qCZNWM3cIL93GelLxcQygZxJpK1vR8Kcu8Yg+n4CA6q8cul/RusYuJiVG
  +/bvod2eUNus9v9VzYMtuvbNw9ND8vVB6HPKTylPy5nTqdJqPq6++Q+gur7C3gWy
  71Y0JCzJ6Hl81ToEEnpDCg1HFsb4dPnV9w4inRIhLYOYVjBflx0n9fTPRbIk4JqZ
  srGKqPddAlanJDQPO+a+pC4sG4t3m6L9X+SZDXFVUPk=
`;

/** In OpenSSL's traditional form. */
export function newDsaKey(env: Environment): Uint8Array {
  const der = bytesOfBinary(atob(PARAMETERS));
  const [p = 0n, q = 0n, g = 0n] = [0, 1, 2].map((index) => numberOf(elementAt(der, 0, index).body));
  const secret = (numberOf(env.randomBytes(40)) % (q - 1n)) + 1n;
  return sequence(...[0n, p, q, g, pow(g, secret, p), secret].map(integer));
}
