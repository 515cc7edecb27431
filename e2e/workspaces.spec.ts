import { expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { OPTIONAL_WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import {
  closeChart,
  flagsBox,
  follow,
  makeLink,
  newTab,
  note,
  openRecent,
  recent,
} from "./testing/reviewer.ts";
import {
  drop,
  enterFlags,
  expectAccessible,
  file,
  findings,
  openChart,
  openExample,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const WIDGET_ON = { ...OPTIONAL_WIDGET, "values.yaml": "widget: true\n" };

async function review(page: Page, name: string, text: string): Promise<void> {
  await openChart(page, await tgz(name, WIDGET_ON));
  await expect(page).toHaveTitle(new RegExp(`^${name}`));
  await note(page).fill(text);
}

function chip(page: Page, name: string) {
  return page.getByRole("button", { name: `Remove ${name}`, exact: true });
}

test("two tabs each keep their chart, flags and notes, and the start page lists both", async ({ page }) => {
  await review(page, "shop", "First tab");
  await enterFlags(page, "--skip-crds");
  const tab = await newTab(page);
  await review(tab, "wiki", "Second tab");
  await page.reload();
  await expect(note(page)).toHaveValue("First tab");
  await expect(flagsBox(page)).toHaveValue("--skip-crds");
  await closeChart(tab, "wiki 1.0.0");
  await expect(recent(tab)).toHaveCount(2);
  await expectAccessible(tab);
  await openRecent(tab, "wiki");
  await expect(note(tab)).toHaveValue("Second tab");
});

test("two tabs on one workspace both keep what they change", async ({ page }) => {
  await review(page, "shop", "Before");
  const tab = await newTab(page);
  await openRecent(tab, "shop");
  await note(tab).fill("Second tab");
  await tab.reload();
  await expect(note(tab)).toHaveValue("Second tab");
  await note(page).fill("First tab");
  await expect(page.getByText("this tab goes on in a copy")).toBeVisible();
  await Promise.all([page.reload(), tab.reload()]);
  await expect(note(page)).toHaveValue("First tab");
  await expect(note(tab)).toHaveValue("Second tab");
});

test("another tab does not bring back what was forgotten", async ({ page }) => {
  await review(page, "shop", "Private");
  const tab = await newTab(page);
  await expect(recent(tab)).toHaveCount(1);
  await tab.getByRole("button", { name: "Forget everything" }).click();
  await Promise.all([tab.waitForEvent("load"), tab.getByRole("button", { name: "Forget it all" }).click()]);
  await note(page).fill("Still private");
  await expect(page.getByText("forgotten in another tab")).toBeVisible();
  await review(tab, "wiki", "New");
  await closeChart(tab, "wiki 1.0.0");
  await expect(recent(tab)).toHaveText([/^wiki/]);
});

test("one workspace is forgotten by itself, and that can be undone", async ({ page }) => {
  await review(page, "shop", "On shop");
  await review(page, "wiki", "On wiki");
  await closeChart(page, "wiki 1.0.0");
  await page.getByRole("button", { name: "Forget wiki 1.0.0" }).click();
  await expect(recent(page)).toHaveText([/^shop/]);
  await page.getByRole("button", { name: "Forget shop 1.0.0" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(recent(page)).toHaveText([/^shop/]);
  await page.reload();
  await openRecent(page, "shop");
  await expect(note(page)).toHaveValue("On shop");
});

test("a chart that is dropped again has its notes", async ({ page }) => {
  await review(page, "shop", "On shop");
  await openChart(page, await tgz("wiki", WIDGET_ON));
  await expect(note(page)).toHaveValue("");
  await openChart(page, await tgz("shop", WIDGET_ON, "1.1.0"));
  await expect(note(page)).toHaveValue("On shop");
});

test("each link keeps its decisions, and the chart that was dropped on it", async ({ page }) => {
  await review(page, "wiki", "");
  const other = await makeLink(page);
  await review(page, "shop", "");
  const link = await makeLink(page);

  await follow(page, link);
  await note(page).fill("On the link");
  await drop(page, await tgz("shop", WIDGET_ON));
  await enterFlags(page, "--skip-crds");
  await verdict(page).waitFor();
  await page.goto(other);
  await expect(page).toHaveTitle(/^wiki/);
  await note(page).fill("On the other");
  await follow(page, link);
  await expect(page.getByText("A shared report.")).toBeVisible();
  await expect(note(page)).toHaveValue("On the link");
  await page.getByRole("button", { name: "Go on with shop-1.0.0.tgz" }).click();
  await expect(flagsBox(page)).toHaveValue("--skip-crds");
  await follow(page, other);
  await expect(note(page)).toHaveValue("On the other");
});

test("a saved report and its chart leave the user's own values and flags", async ({ page }) => {
  await drop(page, await tgz("shop", WIDGET_ON), file("prod.yaml", "size: 3\n"));
  await enterFlags(page, "--set tier=gold");
  await verdict(page).waitFor();
  await drop(page, file("report.json", await readFile("app/report/fixtures/version-1-install.json")));
  await expect(page.getByText("A shared report.")).toBeVisible();
  await drop(page, await tgz("shop", WIDGET_ON));
  await expect(page.getByText("Your own values and flags for shop are kept")).toBeVisible();
  // The notice comes before the dropped chart is stored.
  await verdict(page).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Back to my work" }).click();
  await expect(flagsBox(page)).toHaveValue("--set tier=gold");
  await expect(chip(page, "prod.yaml")).toBeVisible();
});

test("values and cluster files wait behind an example", async ({ page }) => {
  await drop(page, file("prod.yaml", "widget: true\n"), file("crds.yaml", WIDGET_CRD));
  await expect(chip(page, "crds.yaml")).toBeVisible();
  await openExample(page, "A healthy chart");
  await expect(chip(page, "prod.yaml")).toBeHidden();
  await page.getByRole("button", { name: "Other examples" }).click();
  await expect(chip(page, "prod.yaml")).toBeVisible();
  await openExample(page, "A healthy chart");
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await chip(page, "crds.yaml").click();
  await expect(verdict(page)).toHaveText(/^Needs/);
  await closeChart(page, "shop 1.0.0");
  await expect(recent(page)).toHaveText([/^shop/]);
});

/** Puts a frozen copy of what a release stored into the browser, and loads the page on it. */
async function upgradeFrom(page: Page, fixture: string): Promise<Record<string, { link: string }>> {
  const json = await readFile(`app/ui/storage/fixtures/${fixture}.json`, "utf8");
  await page.getByRole("main").waitFor();
  await page.evaluate(async (text) => {
    const records = JSON.parse(text, (_, value) =>
      value?.$map
        ? new Map(value.$map)
        : value?.$bytes
          ? Uint8Array.from(atob(value.$bytes), (char) => char.charCodeAt(0))
          : value,
    );
    const opening = indexedDB.open("stowage");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const store = opening.result.transaction("work", "readwrite").objectStore("work");
    for (const [key, record] of Object.entries(records)) store.put(record, key);
    await new Promise((resolve) => store.transaction.addEventListener("complete", resolve));
  }, json);
  await page.reload();
  return JSON.parse(json);
}

async function expectFirstReleaseShop(page: Page): Promise<void> {
  await expect(flagsBox(page)).toHaveValue(/^helm install web .* --set tier=gold/);
  await expect(page.getByLabel("Kubernetes version")).toHaveValue("1.30");
  for (const name of ["base.yaml", "prod.yaml", "edited values", "cluster.yaml", "example.org/v1/Gizmo"])
    await expect(chip(page, name)).toBeVisible();
  await showView(page, "Values");
  await expect(page.getByRole("textbox", { name: "Your values" })).toHaveText("colour: redhalf: [");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(findings(page).first()).toContainText("Later");
  await expect(note(page)).toHaveValue("Shop note");
}

test("the first release's chart, notes on other charts and link open whole", async ({ page }) => {
  const records = await upgradeFrom(page, "version-1-chart-and-link");
  await expect(page.getByRole("tab", { name: "Values" })).toHaveAttribute("aria-selected", "true");
  await expectFirstReleaseShop(page);
  await closeChart(page, "shop 1.4.0");
  await page.reload();
  await expect(recent(page)).toHaveCount(3);
  await openChart(page, await tgz("wiki", WIDGET_ON));
  await expect(note(page)).toHaveValue("Wiki note");
  await follow(page, `./${records["link/stamp"].link}`);
  await expect(note(page)).toHaveValue("Link note");
});

test("the first release's saved report, the work behind it and a live link open whole", async ({ page }) => {
  await upgradeFrom(page, "version-1-saved-report-and-live-link");
  await expect(note(page)).toHaveValue("Report note");
  await page.getByRole("button", { name: "Close report" }).click();
  await expectFirstReleaseShop(page);
  await closeChart(page, "shop 1.4.0");
  await page.getByRole("button", { name: "Show all" }).click();
  await openRecent(page, "shared link");
  await expect(flagsBox(page)).toHaveValue("--skip-crds");
  await expect(note(page)).toHaveValue("Link note");
});
