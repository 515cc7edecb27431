import { expect, test } from "vitest";
import { toMarkdown } from "./markdown.ts";
import { code, codeBlock, prose, table } from "./markdown/escape.ts";
import { toMermaid } from "../graph/draw/mermaid.ts";
import { sampleFinding, sampleReport, sampleSaying, sampleShared } from "../report/testing/sample-report.ts";

test("the minutes hold the verdict, the decisions, the evidence, the fixes and the link", () => {
  const { report, review } = sampleShared();
  const markdown = toMarkdown(report, review, "https://example.com/#report=1.a.b");
  expect(markdown).toContain("## ❌ shop 1.0.0\n\n**Fails before anything is installed**");
  expect(markdown).toContain(
    "| Fix | crd-too-late: Widget/main needs a CRD that arrives later. | Before Friday's release |",
  );
  expect(markdown).toContain("`crd-too-late` (error) in `templates/widget.yaml:2`");
  expect(markdown).toContain("```sh\nhelm install demo shop-1.0.0.tgz\n```");
  expect(markdown).toContain("(<https://example.com/#report=1.a.b>)");
  expect(markdown).not.toContain("Left out");
});

test("the graph shows where Helm stops and the need that comes too late", () => {
  const graph = toMermaid(sampleReport());
  const nameOf = (title) => new RegExp(`(n\\d+)\\["${title}`).exec(graph)[1];
  expect(graph).toContain(`${nameOf("Widget CRD")} -.->|"too late"| ${nameOf("Widget[^<C]*<br>main")}`);
  expect(graph).toMatch(/s1\{\{".*"\}\}:::error/);
});

test.each([
  ["![x](y) <img> *a* &lt;", "!\\[x\\](y) \\<img\\> \\*a\\* \\&lt;"],
  ["ask @team about #12 at https://example.com", "ask `@team` about `#12` at `https://example.com`"],
  ["one\n\n# two", "one \\# two"],
  ["- item", "\\- item"],
  ["1. item", "1\\. item"],
  ["1.4.0", "1.4.0"],
  ["run `helm upgrade`.", "run `helm upgrade`."],
  ["a ` b", "a \\` b"],
])("%j stays text", (text, escaped) => {
  expect(prose(text)).toBe(escaped);
});

test("code cannot close its own span, block or cell", () => {
  expect(code("a`b")).toBe("`` a`b ``");
  expect(codeBlock("```\n<b>", "yaml")).toBe("````yaml\n```\n<b>\n````");
  expect(
    table(["h"], [["`a|b`"]])
      .split("\n")[2]
      .match(/\|/g),
  ).toHaveLength(2);
});

test("no field of a report can write markup", () => {
  const { report, review } = sampleSaying('"]\n```\n<img src=x> [a](b)');
  const outsideCode = toMarkdown(report, review)
    .replace(/^(`{3,})\w+\n[^]*?\n\1$/gm, "")
    .replace(/(?<![\\`])(`{4,}) .*? \1/g, "");
  expect(outsideCode).not.toMatch(/(?<!\\)(<img|\[a\])/);
  expect(toMermaid(report)).not.toMatch(/<img|`|""/);
});

test("a huge report still fits a comment, and says what it left out", () => {
  const diff = "+ a line of a large CRD that is moved\n".repeat(500);
  const findings = Array.from({ length: 60 }, (_, index) => sampleFinding({ id: `${index}`, diff }));
  const markdown = toMarkdown(sampleReport({ findings }));
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toMatch(/Left out to fit a comment: .*diffs\.\n$/);
});
