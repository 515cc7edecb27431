import { type Page, expect } from "@playwright/test";
import { configMaps, umbrella } from "./testing/umbrella.ts";
import { expectAccessible, findings, openChart, test, tgz } from "./testing/user.ts";

const card = (page: Page, name: RegExp) => page.getByRole("application").getByRole("button", { name });

test("a small chart's whole story is in sight, and the player stops where Helm does", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("templates")));
  await findings(page).first().click();
  await expect(card(page, /^Widget main.*needs Widget CRD, which comes too late/)).toBeInViewport({
    ratio: 1,
  });
  await expect(card(page, /^Widget CRD.*too late.*from operator; never reached/)).toBeInViewport({
    ratio: 1,
  });
  await expect(card(page, /^Check Helm stops here/)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("list", { name: "Lanes" })).toContainText("db off: tags.storage");
  await expectAccessible(page);

  const player = page.getByRole("region", { name: "Player" });
  await player.getByRole("button", { name: "Play install" }).click();
  await expect(player).toContainText("Helm stops here");
  await expect(player).toContainText('no matches for kind "Widget"');
  await expect(player).toContainText("not yetWidget");
  await expect(player.getByRole("button", { name: "Play install" })).toBeVisible();
  await expectAccessible(page);
  await player.getByRole("slider").press("End");
  await expect(player).toContainText("Never reached");
  await expect(player).toContainText("existsWidget");
});

test("the keyboard walks the graph, opens a group and selects a card", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  await card(page, /^Widget CRD/).focus();
  for (const name of [/^Check/, /^3 × ConfigMap/]) {
    await page.keyboard.press("ArrowRight");
    await expect(card(page, name)).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expect(card(page, /^3 × ConfigMap/)).toHaveAttribute("aria-expanded", "true");
  // With no frames drawn, as when keys come faster than the page can paint.
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(card(page, /^ConfigMap page-0/)).toHaveAttribute("aria-current", "true");

  await page.getByRole("button", { name: "Custom 1" }).click();
  await expect(card(page, /ConfigMap/)).toHaveCount(0);
  await expect(card(page, /^Widget main/)).toBeVisible();
});

test("among 3,000 objects one is found, shown and left again", async ({ page }) => {
  await openChart(page, await tgz("pages", { "templates/pages.yaml": configMaps(3000) }));
  await card(page, /^3,000 × ConfigMap/).click();
  await expect(card(page, /^ConfigMap page-0;/)).toBeInViewport();
  expect(await page.locator(".react-flow__node").count()).toBeLessThan(60);

  await page.getByLabel("Minimap").click();
  await expect(card(page, /^ConfigMap page-1[45]\d\d/).nth(12)).toBeAttached();
  await expect(page.getByRole("list", { name: "Lanes" }).getByText("pages")).toBeInViewport();
  await expect(page.getByRole("list", { name: "Steps" }).getByText("Release")).toBeInViewport();
  await page.getByRole("button", { name: "Close all groups" }).click();
  await expect(card(page, /^3,000 × ConfigMap/)).toBeInViewport();

  await page.getByRole("searchbox", { name: "Find an object" }).fill("page-2718");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(card(page, /^ConfigMap page-2719/)).toBeInViewport();
  await expect(card(page, /^ConfigMap page-2718/)).toHaveAttribute("aria-current", "true");
});

test("a chart with no objects says so", async ({ page }) => {
  await openChart(page, await tgz("blank", {}));
  await expect(card(page, /^No objects/)).toBeInViewport();
});
