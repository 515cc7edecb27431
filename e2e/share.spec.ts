import { expect, type Page } from "@playwright/test";
import { decodeLink } from "../app/link/link.ts";
import { WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import {
  downloaded,
  drop,
  enterFlags,
  expectAccessible,
  findings,
  openChart,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const SHOP = {
  "values.yaml": "team: main\n",
  "templates/crd.yaml": WIDGET_CRD,
  "templates/widget.yaml": WIDGET.replace("main", "{{ .Values.team }}"),
};

const linkBox = (page: Page) => page.getByRole("textbox", { name: "Report link" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function share(page: Page) {
  await button(page, "Share").click();
  await expect(linkBox(page)).toHaveValue(/#report=/);
  return linkBox(page).inputValue();
}

/** As somebody who never had the chart. */
async function receive(page: Page, link: string) {
  const context = await page.context().browser()!.newContext();
  const other = await context.newPage();
  await other.goto(link);
  return other;
}

async function openShopFor(page: Page, team: string) {
  await openChart(page, await tgz("shop", SHOP));
  await enterFlags(page, `--set team=${team}`);
  await expect(findings(page).first()).toContainText(team);
}

test("a link opens on the finding under discussion, with its decision, and goes live with the chart", async ({
  page,
}) => {
  const chart = await tgz("shop", SHOP);
  await openChart(page, chart);
  await findings(page).first().click();
  await button(page, "Later").click();
  await page.getByRole("textbox", { name: "Note" }).fill("After the freeze");
  await showView(page, "CRDs");
  const headline = await verdict(page).innerText();
  const link = await share(page);
  expect(link.length).toBeLessThan(2500);

  const other = await receive(page, link);
  await expect(verdict(other)).toHaveText(headline);
  await expect(other.getByRole("tab", { name: "CRDs" })).toHaveAttribute("aria-selected", "true");
  await expect(button(other, "Later")).toHaveAttribute("aria-pressed", "true");

  await openChart(other, chart);
  await expect(other.getByText("A shared report.")).toBeHidden();
  await expect(other.getByRole("textbox", { name: "Note" })).toHaveValue("After the freeze");
  await expect(other.getByText("This is a different chart")).toBeHidden();
  await other.context().close();
});

test("the dialog passes axe", async ({ page }) => {
  await openShopFor(page, "swordfish");
  await share(page);
  await expectAccessible(page);
});

test("a chart with another digest is pointed out", async ({ page }) => {
  await openChart(page, await tgz("shop", SHOP));
  const other = await receive(page, await share(page));
  await verdict(other).waitFor();
  await openChart(other, await tgz("shop", { ...SHOP, "values.yaml": "team: other\n" }));
  await expect(other.getByText("This is a different chart")).toBeVisible();
  await other.context().close();
});

test("values and a small chart travel only when the sender says so", async ({ page }) => {
  await openShopFor(page, "swordfish");
  const plain = await decodeLink(new URL(await share(page)).hash);
  expect(JSON.stringify(plain)).not.toContain("swordfish");
  expect(plain.chartFiles).toBeUndefined();

  await page.getByRole("checkbox", { name: "Include my values" }).check();
  const tick = page.getByRole("checkbox", { name: "team swordfish" });
  await expect(tick).not.toBeChecked();
  await expect(linkBox(page)).toHaveValue(/#/);
  const unticked = await decodeLink(new URL(await linkBox(page).inputValue()).hash);
  expect(unticked.values?.current).toBe("team: '[hidden]'\n");
  expect(JSON.stringify(unticked)).not.toContain("swordfish");

  await tick.check();
  await page.getByRole("checkbox", { name: "Include the chart" }).check();
  await expect(page.getByRole("list", { name: "What is shared" })).toContainText("The chart's 4 files");
  const other = await receive(page, await linkBox(page).inputValue());
  await button(other, "Make it live").click();
  await expect(other.getByText("A shared report.")).toBeHidden();
  await expect(findings(other).first()).toContainText("swordfish");
  await other.context().close();
});

test("a cut, damaged or newer link says which it is", async ({ page }) => {
  await openChart(page, await tgz("shop", SHOP));
  const link = await share(page);
  await page.keyboard.press("Escape");
  for (const [broken, message] of [
    [link.slice(0, -200), "cut short"],
    [link.slice(0, -200) + link.slice(-199), "damaged"],
    [link.replace("report=1", "report=2"), "newer Stowage"],
  ]) {
    await page.goto(broken);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("each export is whole, and none holds a value", async ({ page, context }) => {
  await openShopFor(page, "swordfish");
  await share(page);
  const save = (format: string) => downloaded(page, button(page, format));
  const texts: Record<string, string> = {};
  for (const format of ["HTML", "Markdown", "SARIF", "SVG", "JSON"]) {
    texts[format] = (await save(format)).buffer.toString();
    expect(texts[format]).toContain("[hidden-1");
    expect(texts[format]).not.toContain("swordfish");
  }
  expect(texts.Markdown).toContain("```mermaid");
  expect(JSON.parse(texts.SARIF).runs[0].results[0].ruleId).toBe("crd-too-late");
  const pngWidth = (await save("PNG")).buffer.readUInt32BE(16);
  expect(pngWidth).toBe(3 * Number(/width="(\d+)"/.exec(texts.SVG)![1]));

  const json = await save("JSON");
  await page.keyboard.press("Escape");
  await drop(page, json);
  await expect(findings(page).first()).toContainText("[hidden-1]");

  const phone = await context.newPage();
  await context.setOffline(true);
  await phone.setViewportSize({ width: 390, height: 800 });
  await phone.setContent(texts.HTML);
  await expect(phone.getByRole("heading", { name: /^Fails/ })).toBeVisible();
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(phone);
});
