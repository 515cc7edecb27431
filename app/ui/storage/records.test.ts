import { expect, test } from "vitest";
import { NO_WORK } from "../store/work.ts";
import { newWorkspace } from "../store/workspace.ts";
import { partsOf, summaryOf, VERSION, workspaceFrom } from "./records.ts";

test("a field that is added to the work or the workspace is stored without more ado", () => {
  const workspace = newWorkspace({ work: { ...NO_WORK, later: [1] }, alsoLater: true });
  expect(workspaceFrom(summaryOf(workspace, 1), partsOf(workspace))).toEqual(workspace);
});

test("a field that the stored work lacks gets its default", () => {
  const { work } = workspaceFrom({ id: "a", version: VERSION }, { scenario: { picks: { helm: 3 } } });
  expect(work).toEqual({ ...NO_WORK, picks: { ...NO_WORK.picks, helm: 3 } });
});

test("work from a later version is refused, not misread", () => {
  expect(() => workspaceFrom({ id: "a", version: VERSION + 1 }, {})).toThrow("A newer Stowage");
});
