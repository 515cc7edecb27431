import { run } from "../../gotemplate/testing/run.ts";
import { SPRIG } from "../all.ts";

/** What one pipeline prints. */
export const evaluate = (pipeline: string) => run(`{{ ${pipeline} }}`, SPRIG);
