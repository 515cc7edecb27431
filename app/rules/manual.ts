// The site's build replaces this file with its value, so the page gets the texts without the rules' code.
import { RULES } from "./all.ts";

export const MANUAL = RULES.map(({ name, aboutData, manual }) => ({ name, aboutData, ...manual }));
