import { expect, type Locator, type Page } from "@playwright/test";
import { verdict } from "./user.ts";

export async function makeLink(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const box = page.getByRole("textbox", { name: "Report link" });
  await expect(box).toHaveValue(/#/);
  const link = await box.inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** As from a chat: a new load of the page, in the same browser. */
export async function follow(page: Page, link: string): Promise<void> {
  await page.goto("about:blank");
  await page.goto(link);
}

export function note(page: Page): Locator {
  return page.getByRole("textbox", { name: "Note" });
}

export function flagsBox(page: Page): Locator {
  return page.getByRole("textbox", { name: "Helm flags" });
}

export function recent(page: Page): Locator {
  return page.getByRole("list", { name: "Recent workspaces" }).getByRole("listitem");
}

export async function openRecent(page: Page, hasText: string | RegExp): Promise<void> {
  await recent(page).filter({ hasText }).getByRole("button").first().click();
}

/** `title` is the chart's name and version. */
export async function closeChart(page: Page, title: string): Promise<void> {
  await verdict(page).waitFor();
  await page.getByRole("button", { name: title, exact: true }).click();
  await page.getByRole("menuitem", { name: "Close this chart" }).click();
}

export async function newTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto("./");
  return tab;
}
