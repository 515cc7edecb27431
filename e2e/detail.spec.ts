import { expect } from "@playwright/test";
import { enterFlags, findings, openExample, showView, test, verdict } from "./testing/user.ts";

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

test("each further selection replaces all that the panel shows", async ({ page }) => {
  await openExample(page, "A healthy chart");
  await showView(page, "CRDs");
  await page.getByRole("table").getByRole("button", { name: "Database", exact: true }).click();
  const dock = page.getByRole("region", { name: "Object" });
  for (let round = 0; round < 2; round++) {
    await dock.getByRole("button", { name: "Database/pages" }).click();
    await expect(dock.getByRole("textbox", { name: "Rendered YAML" })).toContainText("10Gi");
    await expect(dock.getByRole("button", { name: "Database/pages" })).toBeHidden();
    await dock.getByRole("button", { name: "CRD databases" }).click();
    await expect(dock.getByRole("textbox", { name: "Rendered YAML" })).toContainText(
      "CustomResourceDefinition",
    );
  }
});
