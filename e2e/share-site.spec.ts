import { expect } from "@playwright/test";
import { openExample, showView, test, verdict } from "./testing/user.ts";

test("the site works under its content security policy, which forbids connections and inline scripts", async ({
  page,
  baseURL,
}) => {
  const elsewhere: string[] = [];
  page.on("request", (request) => request.url().startsWith(baseURL!) || elsewhere.push(request.url()));
  await page.addInitScript(() => {
    const violations: string[] = (window.violations = []);
    addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));
  });
  await page.reload();
  await openExample(page, "The CRD comes too late");
  await showView(page, "Values");
  await page.locator(".cm-content").first().waitFor();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("textbox", { name: "Report link" })).toHaveValue(/#report=/);
  expect(await page.evaluate(() => window.violations)).toEqual([]);
  expect(elsewhere).toEqual([]);

  await page.evaluate(async () => {
    await fetch("./index.html").catch(() => undefined);
    document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  });
  await expect.poll(() => page.evaluate(() => window.violations)).toEqual(["connect-src", "script-src-elem"]);
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  expect(policy).not.toContain("eval");
});

test.describe("after the first visit", () => {
  test.use({ serviceWorkers: "allow" });

  test("a chart is analysed, and its link opens, with no network", async ({ page, context }) => {
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
    await context.setOffline(true);
    await context.route("**/*", (route) => route.abort());
    await page.reload();
    await openExample(page, "The CRD comes too late");
    await page.getByRole("button", { name: "Share", exact: true }).click();
    const box = page.getByRole("textbox", { name: "Report link" });
    await expect(box).toHaveValue(/#report=/);

    const other = await context.newPage();
    await other.goto(await box.inputValue());
    await expect(other.getByText("A shared report.")).toBeVisible();
    await expect(verdict(other)).toContainText("Fails");
  });
});
