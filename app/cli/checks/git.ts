// A repository as it was at a Git ref. Nothing here fetches, or touches the working tree or its index.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { InputError } from "../../errors/input.ts";
import { gitRootAround } from "../checkout.ts";
import { absolute } from "./paths.ts";

export interface Past {
  root: string;
  /** What differs in the working tree, since the branch left the ref. Absolute. */
  changed: string[];
  /** Writes the ref's files to a new folder in `scratch`, and gives that. */
  copyTo(scratch: string): string;
}

export function pastOf(location: string, ref: string): Past {
  const root = gitRootAround(absolute(location));
  if (!root) throw new InputError(`--since needs a Git checkout, and ${location} is not in one`);

  const tryGit = (words: string[], env = {}): { answer?: string; fault: string } => {
    const { status, stdout, stderr, error } = spawnSync("git", words, {
      cwd: root,
      env: { ...process.env, ...env },
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (error) throw new InputError(`--since cannot run git: ${error.message}`);
    return { answer: status === 0 ? stdout : undefined, fault: stderr.trim() };
  };
  const git = (words: string[], env = {}): string => {
    const { answer, fault } = tryGit(words, env);
    if (answer === undefined) throw new InputError(`--since ${ref}: git ${words[0]} failed: ${fault}`);
    return answer;
  };

  const { answer, fault } = tryGit([
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${ref}^{commit}`,
  ]);
  const commit = answer?.trim();
  if (!commit)
    throw new InputError(
      `--since ${ref}: ${fault || "Git has no such commit here; a shallow clone must fetch it first"}`,
    );
  // A shallow clone may have both commits, and not the history that joins them.
  const fork = tryGit(["merge-base", commit, "HEAD"]).answer?.trim() ?? commit;
  const listed =
    git(["diff", "--name-only", "--no-renames", "-z", fork, "--"]) +
    git(["ls-files", "--others", "--exclude-standard", "-z"]);
  return {
    root,
    changed: listed
      .split("\0")
      .filter(Boolean)
      .map((file) => path.join(root, file)),
    copyTo(scratch) {
      // `git archive` would leave out what .gitattributes marks as export-ignore.
      const env = { GIT_INDEX_FILE: path.join(scratch, ".index") };
      const copy = path.join(scratch, path.basename(root));
      git(["read-tree", commit], env);
      git(["checkout-index", "--all", "--ignore-skip-worktree-bits", `--prefix=${copy}/`], env);
      return copy;
    },
  };
}
