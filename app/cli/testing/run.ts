import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
// Compiled here, so that no test pays for it.
import "../check.ts";
import { dispatch } from "../dispatch.ts";

/** A folder with these files, which is removed after the test. */
export function folderWith(files) {
  const root = mkdtempSync(path.join(tmpdir(), "stowage-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), content);
  }
  return root;
}

export async function stowage(...words) {
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((stream) =>
    vi
      .spyOn(process[stream], "write")
      .mockImplementation((chunk) => Boolean((printed[stream] += Buffer.from(chunk)))),
  );
  const status = await dispatch(words);
  for (const spy of spies) spy.mockRestore();
  return { status, ...printed };
}
