import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import {
  downloaded,
  enterFlags,
  findings,
  openChart,
  openExample,
  showView,
  test,
  verdict,
} from "./testing/user.ts";

test("a finding shows Helm's words, its line and its rule", async ({ page }) => {
  await openExample(page, "The CRD comes too late");
  const pane = page.getByRole("region", { name: "Finding" });
  await expect(pane).toContainText('no matches for kind "Queue"');
  await expect(
    pane.getByRole("figure").filter({ hasText: "templates/queue.yaml" }).locator("mark"),
  ).toHaveText(/apiVersion|kind/);
  await pane.getByRole("button", { name: "crd-too-late" }).click();
  await expect(page.getByRole("dialog", { name: "crd-too-late" })).toContainText("Example");
});

test("an object shows its template beside its YAML, its switches and its needs", async ({ page }) => {
  await openExample(page, "A healthy chart");
  await showView(page, "CRDs");
  await page.getByRole("table").getByRole("button", { name: "Database", exact: true }).click();
  const dock = page.getByRole("region", { name: "Object" });
  await dock.getByRole("button", { name: "Database/pages" }).click();
  await expect(dock.getByRole("button", { name: "CRD databases" })).toBeVisible();
  const markedInTemplate = dock.getByRole("textbox", { name: "Template" }).locator(".marked-line");
  await dock.getByRole("textbox", { name: "Rendered YAML" }).getByText('"10Gi"').click();
  await expect(markedInTemplate).toContainText(".Values.storage");
  await dock.getByRole("textbox", { name: "Rendered YAML" }).getByText("release-name").click();
  await expect(markedInTemplate).toContainText(".Release.Name");
  await dock.getByRole("button", { name: "Turn off database.enabled" }).click();
  await expect(page.getByRole("button", { name: "Remove database.enabled=false" })).toBeVisible();
  await expect(dock).toBeHidden();
});

test("a fix is applied, outlasts a changed value, and is undone", async ({ page }) => {
  await openExample(page, "The CRD comes too late");
  await page.getByRole("button", { name: "Apply", exact: true }).first().click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await enterFlags(page, "--set cache.enabled=true");
  await expect(verdict(page)).toHaveText(/^Installs/);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(findings(page).first()).toContainText("crd-too-late");
});

test("Fix all gives a patch, commands and a chart that installs", async ({ page }) => {
  await openExample(page, "An invalid CRD behind a switch");
  await page.getByRole("button", { name: "Fix all" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  async function save(name: string) {
    await page
      .getByRole("region", { name: "Applied fixes" })
      .getByRole("button", { name: "Download" })
      .click();
    return downloaded(page, page.getByRole("menuitem", { name }));
  }
  expect((await save("Patch")).buffer.toString()).toContain("+  versions:");
  expect(Object.keys(unzipSync((await save("Commands")).buffer))).toContain("apply.sh");
  await openChart(page, await save("Fixed chart"));
  await enterFlags(page, "--set autoscaler.enabled=true");
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(page.getByRole("region", { name: "Applied fixes" })).toBeHidden();
});
