import { expect } from "@playwright/test";
import { OPTIONAL_WIDGET } from "./testing/charts.ts";
import { enterFlags, openChart, test, tgz, verdict } from "./testing/user.ts";

test("work that does not end can be cancelled, and the report stays", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  // The engine's limits end any real template, so the worker is made to hang from outside.
  await page.workers()[0]!.evaluate(() => {
    setTimeout(() => {
      for (;;);
    });
  });
  await enterFlags(page, "--set widget=true");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await enterFlags(page, "--set widget=true");
  await expect(verdict(page)).toHaveText(/^Needs/);
});

test("a crashed worker is replaced, with the work intact", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  const worker = page.workers()[0]!;
  const closed = worker.waitForEvent("close");
  await worker.evaluate(() => {
    setTimeout(() => reportError(new Error("out of memory")), 50);
  });
  await closed;
  await enterFlags(page, "--set widget=true");
  await expect(verdict(page)).toHaveText(/^Needs/);
});
