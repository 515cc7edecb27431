const SECRET_WORD =
  /pass|pwd|secret|token|cred|salt|cert|licen[cs]e|private|apikey|accesskey|(?:^|[^a-z])(?:pw|keys?|pin|otp|code|seed|dsn)(?![a-z])/;
/** These name a Secret, or a key in one. */
const REFERENCE = /(?:name|ref)$|(?:^|\W)existing/i;

/**
 * No list of names is complete, so this never makes anything public. It only hides what would otherwise pass for
 * harmless: a small number, or a common word that the chart has too.
 */
export function isSecretName(name: string): boolean {
  return SECRET_WORD.test(name.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase()) && !REFERENCE.test(name);
}
