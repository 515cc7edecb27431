import { dispatch } from "./dispatch.ts";
import { tell } from "./terminal.ts";

// A reader such as `head` may stop early; the exit status still tells the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  tell(`cannot write the output: ${error.message}`);
  process.exit(2);
});
process.stderr.on("error", () => {});

// Only when nothing is left to do, so that long output drains into a pipe. This spares Node's slow clean-up of the heap.
void dispatch(process.argv.slice(2)).then((status) => process.once("beforeExit", () => process.exit(status)));
