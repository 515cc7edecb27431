import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { join } from "../text/shell-quoting.ts";
import { toBytes } from "../text/encoding.ts";
import { writeFolder } from "./out-folder.ts";
import { folderWith, stowage } from "./testing/run.ts";

const HOSTILE =
  "a\u001b[2Jb\rc\u202ed\u200fe\u061cf\u009bg\n::error::h\n  ::add-mask::i ##[error]j ##vso[task.x]k";
const ACTIVE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]|^\s*::|##(vso)?\[/mu;

const chart = () =>
  folderWith({
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "templates/a.yaml": `{{/*\n::stop-commands::x \u001b[1m\u202e\n*/}}{{ fail \`${HOSTILE} ${"::warning::wrapped ".repeat(20)}\` }}`,
  });

it.each(["text", "markdown", "json", "sarif"])(
  "a chart's text stays text in the %s report",
  async (format) => {
    const { stdout } = await stowage("check", chart(), "--format", format);
    expect(stdout).toMatch(/error::h/);
    expect(stdout).not.toMatch(ACTIVE);
  },
);

it("the JSON report still holds the very text", async () => {
  const { stdout } = await stowage("check", chart(), "--format", "json");
  expect(JSON.parse(stdout).outcome.message).toContain("##[error]j ##vso[task.x]k");
});

it("a chart's text and a value stay text in apply.sh", async () => {
  const out = `${folderWith({})}/out`;
  const { stdout } = await stowage("fix", chart(), "--set-literal", `a=${HOSTILE}`, "--out", out);
  const script = readFileSync(`${out}/apply.sh`, "utf8");
  expect(script).toMatch(/Not fixed[^]*--set-literal/);
  expect(script + stdout).not.toMatch(ACTIVE);
});

it("Bash reads a quoted word as it was", () => {
  const words = [HOSTILE, "it's $HOME\\\n", "é\rf0", "plain"];
  const printed = execFileSync("bash", ["-c", join(["printf", "%s|", ...words])], { encoding: "utf8" });
  expect(printed).toBe(`${words.join("|")}|`);
});

it("a write that fails leaves nothing behind", () => {
  const files = new Map(["shop.tgz", "shop.tgz/in-a-file"].map((name) => [name, toBytes("x")]));
  const empty = folderWith({});
  expect(() => writeFolder(empty, files)).toThrow(`cannot write ${empty}/shop.tgz/in-a-file`);
  expect(readdirSync(empty)).toEqual([]);
  expect(() => writeFolder(`${empty}/new/out`, files)).toThrow("cannot write");
  expect(existsSync(`${empty}/new`)).toBe(false);
});
