import { dispatch } from "./dispatch.ts";
import { tell } from "./terminal.ts";

// A reader such as `head` may stop early; the exit status still tells the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  tell(`cannot write the output: ${error.message}`);
  process.exit(2);
});
process.stderr.on("error", () => {});

// Setting the status, where `process.exit` would cut it short, lets long output drain into a pipe.
void dispatch(process.argv.slice(2)).then((status) => (process.exitCode = status));
