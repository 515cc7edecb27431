import { toBytes } from "../../text/encoding.ts";
import { type Repository, repositoryOf } from "../repository.ts";

/** From the text of each file by its path. */
export function repositoryWith(files: Record<string, string>): Repository {
  return repositoryOf(new Map(Object.entries(files).map(([path, text]) => [path, toBytes(text)])));
}
