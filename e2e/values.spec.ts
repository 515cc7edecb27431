import { expect, type Page } from "@playwright/test";
import { OPTIONAL_WIDGET } from "./testing/charts.ts";
import {
  drop,
  enterFlags,
  expectAccessible,
  file,
  openChart,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const ON = file("values.yaml", "widget: true\n");
const OFF = file("values.yaml", "widget: false\n");

function sources(page: Page) {
  return page.getByRole("list", { name: "Value sources" }).getByRole("listitem");
}

test.beforeEach(async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await showView(page, "Values");
});

test("two files of one name are both used, unless one is to replace the other", async ({ page }) => {
  await drop(page, ON);
  await expect(verdict(page)).toHaveText(/^Needs/);
  await drop(page, file("values.yaml", "size: 3\n"));
  await expect(sources(page)).toHaveText([/^values.yaml/, /^values.yaml \(2\)/, /editor/]);
  await expect(verdict(page)).toHaveText(/^Needs/);
  await page.getByRole("button", { name: "Replace the earlier one" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
});

test("the sources are one list, whose order decides and is kept", async ({ page }) => {
  await drop(page, { ...ON, name: "values-prod.yaml" }, OFF);
  await expect(sources(page).first()).toContainText("values-prod.yaml overrides widget");
  await expect(verdict(page)).toHaveText(/^Needs/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Move values.yaml down" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await page.reload();
  await expect(sources(page)).toHaveText([/^values-prod.yaml/, /^values.yaml/, /editor/]);
});

test("two paths in the flags that end alike take a file each", async ({ page }) => {
  await drop(page, OFF);
  await enterFlags(page, "-f base/values.yaml -f prod/values.yaml");
  await expect(page.getByText("Ignored in the flags")).toContainText("prod/values.yaml (drop this file");
  await drop(page, ON);
  await expect(verdict(page)).toHaveText(/^Needs/);
  await page.getByRole("button", { name: "Move values.yaml (2) up" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(page.getByText("The order under Values is used")).toBeVisible();
});

test("the editor says when --set overrides it", async ({ page }) => {
  await enterFlags(page, "--set widget=false,size=3");
  await page.getByRole("textbox", { name: "Your values" }).fill("widget: true\nsize: 3");
  await expect(page.getByText("In the editor, --set widget=false,size=3 overrides widget.")).toBeVisible();
});

test("the editor names a slip on its own line, where no alert covers it", async ({ page }) => {
  const status = page.getByRole("tabpanel", { name: "Values view" }).getByRole("status");
  for (const [text, said] of [
    ['a: 1\nb: "open\nc: 3\nd: 4', /^Line 2: .*a quote is not closed/],
    ["create:true", /^Line 1: a space must follow the colon of create/],
    ["crds:\n  create:true", /^Line 2: a space must follow the colon of create/],
  ] as const) {
    await page.getByRole("textbox", { name: "Your values" }).fill(text);
    await expect(status).toHaveText(said);
  }
  await drop(page, file("prod.yaml", "crds:\n  create:true\n"));
  await expect(page.getByText("prod.yaml, line 2: a space must follow")).toBeVisible();
  await enterFlags(page, "--set widget");
  const [alert, own] = [await page.getByRole("alert").boundingBox(), await status.boundingBox()];
  expect(own.y + own.height).toBeLessThan(alert.y);
});
