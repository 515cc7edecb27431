// The site's build replaces this file with its value, so the page gets the texts without the rules' code.
import { RULES } from "./all.ts";
import { STACK_RULES } from "./stack/all.ts";

export const MANUAL = [...RULES, ...STACK_RULES].map(({ name, aboutData, manual }) => ({
  name,
  aboutData,
  ...manual,
}));
