import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, type Page } from "@playwright/test";
import { WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import { downloaded, findings, test, verdict } from "./testing/user.ts";

async function pickRepository(page: Page, config: string): Promise<void> {
  const root = test.info().outputPath("repository");
  const files = {
    ".stowage.yaml": config,
    "charts/shop/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "charts/shop/templates/widget.yaml": WIDGET,
    "crds/widget.yaml": WIDGET_CRD,
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  await page.getByLabel("Chart folder", { exact: true }).setInputFiles(root);
}

test("a folder's .stowage.yaml gives the scenario, and an entry that matches nothing is reported", async ({
  page,
}) => {
  const accepted = "accepted: [{ chart: shop, rule: missing-api, reason: Later. }]";
  await pickRepository(
    page,
    `deployers: [helm3]\nkubeVersions: ["1.30"]\nprerequisites: [{ path: crds }]\n${accepted}`,
  );
  await expect(verdict(page)).toContainText("Installs");
  await expect(page.getByText("line 4: no finding matches the accepted missing-api of shop")).toBeVisible();
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const { buffer } = await downloaded(page, page.getByRole("button", { name: "JSON" }));
  expect(JSON.parse(buffer.toString()).scenario).toMatchObject({ helm: 3, kubeVersion: "1.30" });
});

test("an accepted finding starts as accepted, and is exported again", async ({ page }) => {
  await pickRepository(page, "accepted: [{ chart: shop, rule: missing-api, reason: The platform has it. }]");
  await expect(findings(page).first()).toContainText("Accept");
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const { buffer } = await downloaded(page, page.getByRole("button", { name: "Accepted" }));
  expect(buffer.toString()).toMatch(/rule: missing-api[^]*- Widget\/main[^]*reason: The platform has it\./);
});

test("a misspelt key is named, and the chart still opens", async ({ page }) => {
  await pickRepository(page, "prerequisite: []");
  await expect(page.getByRole("alert")).toContainText('unknown key "prerequisite"');
  await expect(verdict(page)).toContainText("Needs");
});
