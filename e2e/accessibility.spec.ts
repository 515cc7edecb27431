import { expect } from "@playwright/test";
import { expectAccessible, openExample, showView, test, verdict } from "./testing/user.ts";

test("the empty page, a finding and the presentation pass axe", async ({ page }) => {
  await page.getByRole("heading", { name: "Will this chart install?" }).waitFor();
  await expectAccessible(page);
  await openExample(page, "The CRD comes too late");
  await page.getByRole("button", { name: "Apply", exact: true }).first().waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Present" }).click();
  await page.getByRole("button", { name: "Next slide" }).click();
  await expectAccessible(page);
});

test("the values, the cluster and an object pass axe", async ({ page }) => {
  await openExample(page, "The CRD comes too late");
  await page.getByRole("region", { name: "Finding" }).getByRole("button", { name: "Queue/orders" }).click();
  await showView(page, "Values");
  await page.getByRole("textbox", { name: "Your values" }).fill("a: [");
  await page.getByRole("textbox", { name: "Rendered YAML" }).waitFor();
  await expectAccessible(page);
  await showView(page, "Cluster");
  await expectAccessible(page);
});

test("a report fits a phone, with its verdict first", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openExample(page, "An upgrade that deletes data");
  await expect(verdict(page)).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a phone gets the overview as an outline to read and open", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openExample(page, "The CRD comes too late");
  const outline = page.getByRole("list", { name: "Outline" });
  await expect(outline).toContainText("needs Queue CRD (too late)");
  await expectAccessible(page);
  await outline.getByRole("button", { name: /^Queue orders/ }).click();
  await expect(page.getByRole("region", { name: "Object" })).toBeInViewport();
});
