import { type Page, expect } from "@playwright/test";
import { configMaps, umbrella } from "./testing/umbrella.ts";
import {
  enterFlags,
  expectAccessible,
  findings,
  openChart,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const card = (page: Page, name: RegExp) => page.getByRole("application").getByRole("button", { name });

test("a small chart's whole story is in sight, and the player stops where Helm does", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("templates")));
  await findings(page).first().click();
  for (const name of [
    /^Widget main.*needs Widget CRD \(too late\)/,
    /^Widget CRD.*too late.*from operator; never reached/,
    /^Check Helm fails here/,
  ])
    await expect(card(page, name)).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole("list", { name: "Lanes" })).toContainText("Off db (tags.storage)");
  await expectAccessible(page);

  const player = page.getByRole("region", { name: "Player" });
  await player.getByRole("button", { name: "Play install" }).click();
  await expect(player).toContainText("Helm fails here");
  await expect(player).toContainText('no matches for kind "Widget"');
  await expect(player).toContainText("not yetWidget");
  await expect(player.getByRole("button", { name: "Play install" })).toBeVisible();
  await expectAccessible(page);
  await player.getByRole("slider").press("End");
  await expect(player).toContainText("Never reached");
  await expect(player).toContainText("existsWidget");
});

test("after a failure part-way, the player and a filter tell what is left behind", async ({ page }) => {
  const files = umbrella("crds");
  files["templates/secret.yaml"] =
    "apiVersion: v1\nkind: Secret\nmetadata: { name: a, namespace: nowhere }\n";
  await openChart(page, await tgz("shop", files));
  const player = page.getByRole("region", { name: "Player" });
  await player.getByRole("button", { name: "Next step" }).click();
  await player.getByRole("slider").press("End");
  await expect(player).toContainText(
    /Helm fails here.*Left behind in the cluster: 3\sConfigMap, CRD, Widget/,
  );
  await player.getByRole("button", { name: "Close the player" }).click();
  await page.getByRole("button", { name: "Left behind 5" }).click();
  await expect(card(page, /^ConfigMap page-2/)).toBeVisible();
  await expect(card(page, /^Secret/)).toHaveCount(0);
});

test("the keyboard walks the graph, opens a group, selects a card and finds its way back", async ({
  page,
}) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  await card(page, /^Widget CRD/).focus();
  for (const name of [/^Check/, /^3 × ConfigMap/]) {
    await page.keyboard.press("ArrowRight");
    await expect(card(page, name)).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expect(card(page, /^ConfigMap page-0/)).toBeVisible();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Space");
  await expect(card(page, /^ConfigMap page-0/)).toHaveAttribute("aria-current", "true");
  await expect(page.getByRole("region", { name: "Object" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Object" })).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(card(page, /^3 × ConfigMap/)).toBeFocused();
  await expect(card(page, /^3 × ConfigMap/)).toHaveAttribute("aria-expanded", "false");
});

test("a selection lights up its needs, and its detail leaves the graph half of the window", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await openChart(page, await tgz("shop", umbrella("crds")));
  await card(page, /^Widget main/).click();
  await expect(card(page, /^Widget CRD/)).toHaveAttribute("data-emphasis", "related");
  await expect(card(page, /^3 × ConfigMap/)).toHaveAttribute("data-emphasis", "aside");
  await expect(page.getByRole("textbox", { name: "Rendered YAML" })).toBeVisible();
  const height = async () => (await page.getByRole("application").boundingBox())!.height;
  expect(await height()).toBeGreaterThanOrEqual(384);
  await expectAccessible(page);
  await page.getByRole("separator", { name: "Resize the detail" }).press("ArrowUp");
  await expect.poll(height).toBeLessThan(384);
});

test("the findings fold away and are resized", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("templates")));
  const width = async () => (await page.getByRole("application").boundingBox())!.width;
  const usual = await width();
  await page.getByRole("separator", { name: "Resize the findings" }).press("ArrowRight");
  await expect.poll(width).toBeLessThan(usual);
  await page.getByRole("button", { name: "Fold the findings" }).click();
  await expect.poll(width).toBeGreaterThan(1380);
  await card(page, /^Check/).click();
  await expect(page.getByRole("region", { name: "Finding" })).toBeVisible();
});

test("a changed value marks what came and went", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  await enterFlags(page, "--set tags.storage=true");
  await expect(card(page, /^Secret login; new/)).toBeVisible();
  await enterFlags(page, "--set tags.storage=false");
  await expect(card(page, /^Gone: Secret login/)).toBeVisible();
  await page.getByRole("button", { name: "Clear marks" }).click();
  await expect(card(page, /Secret/)).toHaveCount(0);
});

test("search knows namespaces and template files", async ({ page }) => {
  const files = umbrella("crds");
  files["templates/far.yaml"] =
    "apiVersion: v1\nkind: Secret\nmetadata: { name: a, namespace: kube-system }\n";
  await openChart(page, await tgz("shop", files));
  const search = page.getByRole("searchbox", { name: "Find an object" });
  await search.fill("kube-system");
  await expect(card(page, /^(Secret|ConfigMap|Widget)/)).toHaveText([/Secret/]);
  await search.fill("templates/pages.yaml");
  await expect(card(page, /^(Secret|ConfigMap|Widget)/)).toHaveText([/page-0/, /page-1/, /page-2/]);
});

test("among 3,000 objects one is found, shown and left again", async ({ page }) => {
  await openChart(page, await tgz("pages", { "templates/pages.yaml": configMaps(3000) }));
  await page.getByRole("searchbox", { name: "Find an object" }).fill("page-2718");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Show all" }).click();
  await expect(card(page, /^ConfigMap page-2718/)).toBeInViewport();
  await expect(card(page, /^ConfigMap page-2718/)).toHaveAttribute("aria-current", "true");
  expect(await page.locator(".react-flow__node").count()).toBeLessThan(100);

  await expect(card(page, /^3,000 × ConfigMap/)).not.toBeInViewport();
  await page.getByRole("button", { name: "Fit" }).click();
  await expect(card(page, /^3,000 × ConfigMap/)).toBeInViewport();
  await page.getByRole("button", { name: "Close all groups" }).click();
  await expect(card(page, /^ConfigMap/)).toHaveCount(0);
  await expect(card(page, /^3,000 × ConfigMap/)).toBeInViewport();
});

test("the first slide is the overview, and Charts tells which chart needs which", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  await showView(page, "Charts");
  await expect(card(page, /^shop .*needs operator/)).toBeVisible();
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page.getByRole("dialog").getByRole("button", { name: /^Widget CRD/ })).toBeInViewport({
    ratio: 0.99,
  });
  await expectAccessible(page);
});

test("a chart with no objects says so", async ({ page }) => {
  await openChart(page, await tgz("blank", {}));
  await expect(verdict(page)).toContainText("Installs");
  await expect(card(page, /^No objects/)).toBeInViewport();
});
