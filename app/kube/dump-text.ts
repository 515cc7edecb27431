// What a shell's redirections leave in a dump, besides kubectl's YAML or JSON.
import { lineAt } from "../goyaml/error.ts";
import { InputError } from "../errors/input.ts";
import type { TextFile } from "../text/encoding.ts";

const KUBECTL_LINE =
  /^(?:error: |Error from server|The connection to the server |Unable to connect to the server|(Warning: |No resources found|[IW]\d{4} \d\d:)|[EF]\d{4} \d\d:).*/m;

/** Refuses a file that holds a line from kubectl's standard error. */
export function checkForKubectlLines({ name, text }: TextFile): void {
  const found = KUBECTL_LINE.exec(text);
  if (!found) return;
  const [line, isWarning] = found;
  const [what, remedy] = isWarning
    ? ["a warning", 'Delete the line, or make the dump again without "2>&1".']
    : ["an error", "The dump is incomplete: make it again, with a command that succeeds."];
  throw new InputError(
    `${name}, line ${lineAt(text, found.index)}: this is ${what} from kubectl, not part of the dump: ${JSON.stringify(line.slice(0, 200))}. ${remedy}`,
  );
}

const LANDMARK =
  /^\uFEFF?(?:---(?=\s|$)|apiVersion:|kind:|\{(?=\r?$)|\}(?=\r?\n\uFEFF?(?:\{|apiVersion:)))/gm;

/** Where each dump starts, in a file that `>>` has joined with no `---` between. */
export function dumpStarts(text: string): number[] {
  const starts = [0];
  const seen = new Set<string>();
  for (const { 0: found, index } of text.matchAll(LANDMARK)) {
    const mark = found.replace("\uFEFF", "");
    if (mark === "---" || mark === "}") {
      if (mark === "}") starts.push(text.indexOf("\n", index) + 1);
      seen.clear();
      continue;
    }
    if (seen.has("apiVersion:") && seen.has("kind:")) {
      starts.push(index);
      seen.clear();
    }
    seen.add(mark);
  }
  return starts;
}

const SERVER_VERSION =
  /^serverVersion:\r?\n(?: .*\r?\n){0,20}? +gitVersion: "?v(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)/m;

/** What `kubectl version -o yaml` says of the server, in the last file that holds its output. */
export function serverVersionIn(files: TextFile[]): string | undefined {
  return files.map(({ text }) => SERVER_VERSION.exec(text)?.[1]).findLast(Boolean);
}
