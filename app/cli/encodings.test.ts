// What passes and the words of each error are those of Helm 3.19 and 4.2 on a real API server.
import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { lampCrd } from "../rules/manual-examples.ts";
import { folderWith, stowage } from "./testing/run.ts";

const CHART = {
  "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  "values.yaml": "name: main\n",
  "templates/lamp.yaml": "apiVersion: example.org/v1\nkind: Lamp\nmetadata:\n  name: {{ .Values.name }}\n",
  "crds/lamp.yaml": lampCrd(),
};

const SAVED_AS = {
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Latin-1": (text) => Buffer.from(`# café noir\n${text}`, "latin1"),
};

const shopWith = (file, encoding) => folderWith({ ...CHART, [file]: SAVED_AS[encoding](CHART[file]) });
const check = (chart, ...flags) => stowage("check", chart, "--format", "json", ...flags);

it.each([
  ["Chart.yaml", "UTF-16LE", "4"],
  ["values.yaml", "UTF-16LE", "3"],
  ["values.yaml", "UTF-16BE", "4"],
  ["crds/lamp.yaml", "UTF-16BE", "4"],
])("%s in %s installs under Helm %s", async (file, encoding, helm) => {
  const { outcome } = JSON.parse((await check(shopWith(file, encoding), "--helm", helm)).stdout);
  expect(outcome.headline).toBe("Installs cleanly: 2 objects, 1 of them a CRD");
});

it.each([
  ["Chart.yaml", "Latin-1", 2, "invalid trailing UTF-8 octet (the line is not UTF-8"],
  ["values.yaml", "Latin-1", 2, "invalid trailing UTF-8 octet (the line is not UTF-8"],
  ["templates/lamp.yaml", "Latin-1", 1, "invalid trailing UTF-8 octet (the line is not UTF-8"],
  ["crds/lamp.yaml", "Latin-1", 1, "invalid trailing UTF-8 octet (the line is not UTF-8"],
  ["values.yaml", "UTF-16LE", 2, "incomplete UTF-16 character (the file is UTF-16"],
  ["templates/lamp.yaml", "UTF-16LE", 1, "invalid leading UTF-8 octet (the file is UTF-16"],
  ["crds/lamp.yaml", "UTF-16LE", 1, "incomplete UTF-16 character (the file is UTF-16"],
])("%s in %s fails under Helm 4, and the cause is named", async (file, encoding, expected, cause) => {
  const { status, stdout, stderr } = await check(shopWith(file, encoding));
  expect(status).toBe(expected);
  expect(stdout + stderr).toContain(cause);
});

it.each([
  ['{{ trunc 1 "é" }}', 1],
  ['{{ trunc 1 "é" }}{{ trunc -1 "é" }}', 0],
  ["\u{1f4a1}", 0],
])("a template that prints %s exits with %i", async (text, status) => {
  const chart = folderWith({ ...CHART, "templates/note.yaml": `# ${text} \n` });
  expect((await check(chart)).status).toBe(status);
});

it("a .helmignore in UTF-16 hides nothing", async () => {
  const printed = async (rules) =>
    (await stowage("template", folderWith({ ...CHART, ".helmignore": rules }))).stdout;
  expect(await printed("lamp.yaml\n")).not.toContain("kind: Lamp");
  expect(await printed(SAVED_AS["UTF-16LE"]("lamp.yaml\n"))).toContain("kind: Lamp");
});

it("a CRD in UTF-16 is one finding, and no fix moves it out of crds/", async () => {
  const chart = shopWith("crds/lamp.yaml", "UTF-16LE");
  const { findings } = JSON.parse((await check(chart)).stdout);
  expect(findings.map(({ rule }) => rule)).toEqual(["invalid-crd"]);
  const out = `${folderWith({})}/fixed`;
  const { status, stdout } = await stowage("fix", chart, "--out", out);
  expect({ status, wrote: existsSync(out) }).toEqual({ status: 1, wrote: true });
  expect(stdout).not.toContain("✔ fixed");
});

it("a values file in UTF-16LE is used, with a warning under Helm 4, which would refuse it", async () => {
  const values = `${folderWith({ "mine.yaml": SAVED_AS["UTF-16LE"]("name: mine\n") })}/mine.yaml`;
  const report = async (helm) =>
    JSON.parse((await check(folderWith(CHART), "-f", values, "--helm", helm)).stdout);
  expect((await report("3")).findings).toEqual([]);
  const { findings, objects } = await report("4");
  expect(findings).toMatchObject([{ rule: "chart-packing", severity: "warning", details: [values] }]);
  expect(objects.map(({ name }) => name)).toContain("mine");
});
