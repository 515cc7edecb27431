import type { Environment } from "../../gotemplate/functions.ts";

export interface PrivateKey {
  /** As Sprig writes it. */
  pem: string;
  /** Its SubjectPublicKeyInfo. */
  publicKey: Uint8Array;
  /** The AlgorithmIdentifier of its signatures. */
  algorithm: Uint8Array;
  sign(message: Uint8Array, env: Environment): Uint8Array;
}
