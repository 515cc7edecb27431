// Playwright drives only its own patched Firefox, or a nightly one. Puppeteer drives the one that people have.
import { test as base, expect } from "@playwright/test";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import { findFirefox } from "../../.ci/find-browser.ts";

/** `fox` starts on the empty page, with nothing stored, and fails the test on any uncaught error. */
export const test = base.extend<{ fox: Page }, { firefox: Browser }>({
  firefox: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, run) => {
      const { launch } = await import("puppeteer-core");
      const browser = await launch({
        browser: "firefox",
        executablePath: findFirefox(),
        defaultViewport: { width: 1440, height: 900 },
      });
      await run(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  fox: async ({ firefox, baseURL }, run) => {
    const context = await firefox.createBrowserContext();
    const page = await context.newPage();
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.goto(baseURL!);
    await run(page);
    await context.close();
    expect(errors).toEqual([]);
  },
});

export const VERDICT = '[aria-label="Verdict"][aria-busy="false"] :is(h1, h2)';

/** Puppeteer's own locators need eval, which the page's content security policy forbids. */
export async function find(
  page: Page,
  selector: string,
  text = "",
): Promise<ElementHandle<HTMLInputElement>> {
  const look = async () => {
    const handle = await page.evaluateHandle(
      (css, words) =>
        [...document.querySelectorAll(css)].find(({ textContent }) => textContent.includes(words)),
      selector,
      text,
    );
    return handle.asElement();
  };
  await expect.poll(look, `${selector} with "${text}"`).not.toBeNull();
  return (await look()) as ElementHandle<HTMLInputElement>;
}

export async function press(page: Page, text: string, selector = "button:enabled"): Promise<void> {
  await (await find(page, selector, text)).click();
}

export async function expectText(page: Page, selector: string, text: RegExp): Promise<void> {
  const read = (css: string) => Array.from(document.querySelectorAll(css), (each) => each.textContent).join();
  await expect.poll(() => page.evaluate(read, selector)).toMatch(text);
}
