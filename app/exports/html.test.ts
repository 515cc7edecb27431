import { expect, test } from "vitest";
import { toHtml } from "./html.ts";
import { toSvg } from "../graph/draw/report-svg.ts";
import { sampleSaying, sampleShared } from "../report/testing/sample-report.ts";

test("the HTML file holds the report, the review and the graph, and refers to nothing else", () => {
  const html = toHtml(sampleShared());
  for (const part of [
    "Fails before anything",
    "Before Friday",
    "<svg",
    "helm install demo",
    "widgets.example.com",
  ])
    expect(html).toContain(part);
  expect(html).not.toMatch(/<script|src=|href=|@import|url\((?!#)/);
});

test("no field of a report can write markup", () => {
  const shared = sampleSaying('"><img src=x onerror=alert(1)>');
  expect(toHtml(shared)).not.toContain("<img");
  expect(toSvg(shared.report).svg).not.toContain("<img");
});

test("the picture stays well-formed XML whatever characters a name has", () => {
  const { svg } = toSvg(sampleSaying("a\0\x1b\ud800&b").report);
  expect(svg).toContain("a\ufffd\ufffd\ufffd&#38;b");
  expect(svg).not.toMatch(/(?!\n)[\p{Cc}\p{Cs}]/u);
});

test("a long name is cut in the middle to fit its card, and whole in its tooltip", () => {
  const { report } = sampleShared();
  report.objects[2].name = `start${"x".repeat(80)}end`;
  const { svg } = toSvg(report);
  expect(svg).toMatch(/>startx{1,20}…x{1,20}end<\/text>/);
  expect(svg).toContain(`${report.objects[2].name}</title>`);
});
