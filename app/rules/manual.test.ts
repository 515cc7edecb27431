import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { check } from "../analysis/testing/check.ts";
import { FIXERS } from "../fixes/fixers/all.ts";
import { findProblems } from "./all.ts";
import { lampCrd } from "./manual-examples.ts";
import { MANUAL } from "./manual.ts";

test("each fix is listed under a rule that exists", () => {
  expect(MANUAL.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(FIXERS)));
});

const withExamples = MANUAL.filter(({ example }) => Object.keys(example).length > 0).filter(
  ({ flags }) => !flags?.includes("--stack"),
);

test.each(withExamples)(
  "the example of $name gives that finding first, in the deployer's name",
  async ({ name, example, flags = "" }) => {
    const { "cluster.yaml": cluster, ...files } = example;
    const old = Object.entries(files).filter(([path]) => path.startsWith("old/"));
    const { report, trace } = await check(
      Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith("old/"))),
      {
        flags: flags.replace(/--(cluster|upgrade-from) \S+/, ""),
        previous:
          old.length > 0
            ? Object.fromEntries(old.map(([path, text]) => [path.slice("old/".length), text]))
            : undefined,
        cluster: cluster ? [cluster] : [],
      },
    );
    expect(report.findings[0]?.rule).toBe(name);
    expect(report.findings[0].severity).not.toBe("note");

    if (existsSync(new URL(`helm/${name}.ts`, import.meta.url))) return;
    const [{ message, why, advice, assumes }] = await findProblems({
      ...trace,
      deployer: { ...trace.deployer, name: "Other" },
    });
    expect([message, why, advice, assumes].join()).not.toContain("Helm");
  },
);

function section({ name, summary, explanation, example, flags }) {
  const files = Object.entries(example).map(
    ([path, text]) => `# ${path}\n${text.replace(lampCrd(), "<the Lamp CRD>\n")}`,
  );
  const block = files.length > 0 ? `\n\`\`\`yaml\n${files.join("\n")}\`\`\`\n` : "";
  return `## ${name}\n\n${summary} ${explanation}\n${block}${flags ? `\nCheck it with \`${flags}\`.\n` : ""}`;
}

test("docs/rules.md is the manual; `npx vitest run manual -u` writes it", async () => {
  const sorted = MANUAL.toSorted((a, b) => a.name.localeCompare(b.name));
  const page = `# Rules

An **error** means that the operation fails or destroys data. A **warning** means that it passes, but leaves
something missing or out of date, or depends on timing. A **note** is for your information. Each cause gives one
finding, however many objects it affects.

| Rule | Means |
| --- | --- |
${sorted.map(({ name, summary }) => `| [${name}](#${name}) | ${summary} |`).join("\n")}

This page is made from the files in \`app/rules/\`, and a test runs each example. \`<the Lamp CRD>\` stands for:

\`\`\`yaml
${lampCrd()}\`\`\`

${sorted.map(section).join("\n")}`;
  await expect(page).toMatchFileSnapshot("../../docs/rules.md");
});
