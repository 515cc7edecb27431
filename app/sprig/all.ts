import type { FunctionTable } from "../gotemplate/functions.ts";
import { CRYPTO } from "./crypto.ts";
import { DATES } from "./dates.ts";
import { DEFAULTS } from "./defaults.ts";
import { DICTS } from "./dicts.ts";
import { ENCODING } from "./encoding.ts";
import { HASHES } from "./hashes.ts";
import { LETTER_CASE } from "./letter-case.ts";
import { LISTS } from "./lists.ts";
import { NUMBERS } from "./numbers.ts";
import { PATHS } from "./paths.ts";
import { RANDOM } from "./random.ts";
import { REFLECTION } from "./reflection.ts";
import { REGEX } from "./regex.ts";
import { SEMVER } from "./semver.ts";
import { STRINGS } from "./strings.ts";
import { URLS } from "./url.ts";

/** Sprig 3.3.0, less what Helm takes out (`env`, `expandenv`) or brings itself (JSON, `fail`, `getHostByName`). */
export const SPRIG: FunctionTable = {
  ...CRYPTO,
  ...DATES,
  ...DEFAULTS,
  ...DICTS,
  ...ENCODING,
  ...HASHES,
  ...LETTER_CASE,
  ...LISTS,
  ...NUMBERS,
  ...PATHS,
  ...RANDOM,
  ...REFLECTION,
  ...REGEX,
  ...SEMVER,
  ...STRINGS,
  ...URLS,
};
