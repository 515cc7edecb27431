import { expect, type Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import {
  downloaded,
  enterFlags,
  expectAccessible,
  findings,
  openChart,
  openExample,
  shareLink,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const appliedFixes = (page: Page) => page.getByRole("region", { name: "Applied fixes" });

async function fixAll(page: Page, example: string) {
  await openExample(page, example);
  await button(page, "Fix all").click();
  await expect(verdict(page)).toHaveText(/^(Installs|Upgrades)/);
}

async function expectBothOnSlide(page: Page) {
  await button(page, "Present").click();
  const show = page.getByRole("dialog", { name: "Presentation" });
  await expect(show).toContainText(/As it stands: Loses data.*With 2 fixes: Upgrades/);
  await expect(show.getByRole("list", { name: "Fixes" })).toContainText(/keep/i);
  await page.keyboard.press("Escape");
}

test("after Fix all, each shared form gives the verdict as it stands, the fixes, and the verdict with them", async ({
  page,
  openElsewhere,
}) => {
  await fixAll(page, "An upgrade that deletes data");
  await expect(appliedFixes(page)).toContainText("Without them: Loses data");
  await expectBothOnSlide(page);

  const link = await shareLink(page);
  const save = async (format: string) => (await downloaded(page, button(page, format))).buffer.toString();
  for (const format of ["HTML", "Markdown", "SVG"])
    expect(await save(format)).toMatch(/As it stands: Loses data.*With 2 fixes: Upgrades.*keep/is);
  expect(JSON.parse(await save("JSON"))).toMatchObject({
    outcome: { verdict: "loses-data" },
    withFixes: { outcome: { verdict: "upgrades" } },
  });
  expect(JSON.parse(await save("SARIF")).runs[0].results[0].level).toBe("error");

  const colleague = await openElsewhere(link);
  await expect(verdict(colleague)).toHaveText(/^Loses data/);
  await expect(findings(colleague).first()).toContainText("crd-deleted");
  await expect(colleague.getByRole("region", { name: "The sender's fixes" })).toContainText(
    "With them: Upgrades",
  );
  await expectBothOnSlide(colleague);
  await button(colleague, "Show the fixes").click();
  await expect(colleague.getByRole("dialog", { name: "The sender's fixes" })).toContainText(
    "kubectl annotate",
  );
  await expectAccessible(colleague);
});

test("no value leaves with the applied fixes", async ({ page }) => {
  const chart = {
    "templates/crd.yaml": WIDGET_CRD,
    "templates/widget.yaml": WIDGET,
    "templates/other.yaml":
      "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Values.team | default `a` }}\n",
  };
  await openChart(page, await tgz("shop", chart));
  await enterFlags(page, "--set team=Swordfish_42");
  await expect(findings(page)).toContainText(["crd-too-late", "Swordfish_42"]);
  await button(page, "Fix all").click();
  await expect(verdict(page)).toContainText("Swordfish_42");
  await shareLink(page);
  const json = (await downloaded(page, button(page, "JSON"))).buffer.toString();
  expect(JSON.parse(json).withFixes.outcome.verdict).toBe("fails");
  expect(json).not.toMatch(/swordfish/i);
});

test("a fix that is only an edit gives a patch, and a chart that installs", async ({ page }) => {
  await fixAll(page, "An invalid CRD behind a switch");
  async function save(name: string) {
    await appliedFixes(page).getByRole("button", { name: "Download" }).click();
    return downloaded(page, page.getByRole("menuitem", { name }));
  }
  expect((await save("Patch")).buffer.toString()).toContain("+  versions:");
  expect(Object.keys(unzipSync((await save("and your values")).buffer))).toContain("apply.sh");
  await openChart(page, await save("Fixed chart"));
  await enterFlags(page, "--set autoscaler.enabled=true");
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(appliedFixes(page)).toBeHidden();
});

test("a fix that takes commands gives only the zip, whose script is executable", async ({ page }) => {
  await fixAll(page, "An upgrade that deletes data");
  await appliedFixes(page).getByRole("button", { name: "Download" }).click();
  await expect(page.getByRole("menuitem")).toHaveText(["Commands, with their files (.zip)"]);
  await expect(page.getByRole("menu")).toContainText("it takes more commands");
  const { buffer } = await downloaded(page, page.getByRole("menuitem"));
  // In the zip's directory, a name follows its mode by 6 bytes.
  expect(buffer.readUInt16LE(buffer.lastIndexOf("apply.sh") - 6) & 0o777).toBe(0o755);
});
