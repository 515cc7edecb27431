import { expect, type Locator, type Page } from "@playwright/test";
import { OPTIONAL_WIDGET } from "./testing/charts.ts";
import { follow, makeLink, note } from "./testing/reviewer.ts";
import {
  downloaded,
  drop,
  enterFlags,
  findings,
  openChart,
  openExample,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

test("a review by keyboard alone ends in the minutes", async ({ page }) => {
  await openExample(page, "The CRD comes too late");
  await page.getByRole("button", { name: "Present" }).press("Enter");
  const show = page.getByRole("dialog", { name: "Presentation" });
  await expect(show.getByRole("heading", { level: 2 })).toHaveText(/^Fails/);
  for (const key of ["ArrowRight", "l", "n"]) await page.keyboard.press(key);
  await page.keyboard.type("After the freeze\n");
  await expect(show.getByRole("button", { name: "Later" })).toHaveAttribute("aria-pressed", "true");
  await page.keyboard.press("End");
  const minutes = await downloaded(page, show.getByRole("button", { name: "Download the minutes" }));
  expect(minutes.buffer.toString()).toContain("After the freeze");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Present" })).toBeFocused();
  await expect(findings(page).first()).toContainText("Later");
});

test("arrow keys walk the findings, and Escape closes the detail", async ({ page }) => {
  await openExample(page, "--skip-crds skips nothing");
  await findings(page).first().getByRole("button").press("ArrowDown");
  await expect(page.getByRole("region", { name: "Finding" })).toContainText("skip-crds-ignored");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Finding" })).toBeHidden();
});

test("a reload keeps the work, until it is forgotten", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(page, "--set widget=true");
  await page.getByRole("textbox", { name: "Note" }).fill("Ask the platform team");
  await showView(page, "Values");
  await page.getByRole("textbox", { name: "Your values" }).fill("half: [");
  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.reload();
  await expect(verdict(page)).toHaveText(/^Needs/);
  await expect(page.getByRole("textbox", { name: "Helm flags" })).toHaveValue("--set widget=true");
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("Ask the platform team");
  await expect(page.getByRole("textbox", { name: "Your values" })).toHaveText("half: [");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");

  await page.getByRole("button", { name: "Forget everything" }).click();
  await page.getByRole("button", { name: "Forget it all" }).click();
  await expect(page.getByRole("heading", { name: "Will this chart install?" })).toBeVisible();
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(page, "--set widget=true");
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("");
});

test("a link opens on its view and selection, and leaves the user's own work alone", async ({ page }) => {
  await openExample(page, "--skip-crds skips nothing");
  await findings(page).filter({ hasText: "skip-crds-ignored" }).click();
  await showView(page, "CRDs");
  const link = await makeLink(page);
  await openChart(page, await tgz("mine", OPTIONAL_WIDGET));
  await expect(page).toHaveTitle(/^mine/);

  await follow(page, link);
  await expect(page.getByRole("tab", { name: "CRDs" })).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("region", { name: "Finding" })).toContainText("skip-crds-ignored");
  await expect(page.getByRole("textbox", { name: "Helm flags" })).toBeHidden();
  await page.getByRole("button", { name: "Close report" }).click();
  await expect(page).toHaveTitle(/^mine/);

  await follow(page, link.slice(0, -40));
  await expect(page.getByRole("alert")).toContainText("link");
  await expect(page).toHaveTitle(/^mine/);
});

test("dropping the chart makes a link live, and another digest is pointed out", async ({ page }) => {
  const chart = await tgz("shop", OPTIONAL_WIDGET);
  await openChart(page, chart);
  await enterFlags(page, "--skip-crds");
  const link = await makeLink(page);

  await follow(page, link);
  await verdict(page).waitFor();
  await drop(page, chart);
  await expect(page.getByRole("textbox", { name: "Helm flags" })).toHaveValue(/--skip-crds/);
  await expect(page.getByText("A shared report.")).toBeHidden();
  await expect(page.getByText("digest")).toBeHidden();

  await follow(page, link);
  await verdict(page).waitFor();
  await drop(page, await tgz("shop", OPTIONAL_WIDGET, "1.0.1"));
  await expect(page.getByText("This is a different chart")).toContainText("shop 1.0.1");
});

test("a link with escaped punctuation opens, and one cut within its prefix says so", async ({ page }) => {
  await openExample(page, "The CRD comes too late");
  const link = await makeLink(page);
  await follow(page, link.replace("#report=", "#report%3D"));
  await expect(page.getByText("A shared report.")).toBeVisible();
  for (const cut of ["#rep", "#report", "#report="]) {
    await follow(page, `./${cut}`);
    await expect(page.getByRole("alert")).toContainText("cut short");
  }
});

async function showMinutes(page: Page): Promise<{ list: Locator; text: string }> {
  await page.getByRole("button", { name: "Present" }).click();
  await page.keyboard.press("End");
  const { buffer } = await downloaded(page, page.getByRole("button", { name: "Download the minutes" }));
  return { list: page.getByRole("list", { name: "Decisions" }), text: buffer.toString() };
}

test("a capital letter decides too, and the minutes keep the decision once it is fixed", async ({ page }) => {
  await openExample(page, "The CRD comes too late");
  await page.getByRole("button", { name: "Present" }).click();
  for (const key of ["ArrowRight", "Shift+F", "Shift+N"]) await page.keyboard.press(key);
  await page.keyboard.type("Before Friday\n");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Fix all" }).click();
  await expect(findings(page).filter({ hasText: "crd-too-late" })).toHaveCount(0);
  await page.reload();
  const { list, text } = await showMinutes(page);
  await expect(list).toContainText(/Queue\/orders.*Fixed.*Before Friday.*Fix/);
  expect(text.match(/.*Before Friday.*/g)).toEqual([expect.stringMatching(/Fix .*Fixed.*Queue/)]);
});

test("the minutes keep a decision on a finding from Switches over a reload", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await showView(page, "Switches");
  await page.getByRole("list", { name: "With other values" }).getByRole("button").click();
  await note(page).fill("Only in staging");
  await showView(page, "Order");
  await page.getByRole("button", { name: "Present" }).click();
  await page.keyboard.press("End");
  await expect(page.getByRole("button", { name: "Download the minutes" })).toBeEnabled();
  await page.reload();
  const { list, text } = await showMinutes(page);
  await expect(list).toContainText(/Widget.*Gone; found with widget=true.*Only in staging/);
  expect(text).toMatch(/Gone.*Widget.*Only in staging/);
});

test("a finding that is gone does not bring the values that it quoted into the minutes", async ({ page }) => {
  await openChart(
    page,
    await tgz("shop", {
      "templates/a.yaml": '{{ with .Values.key }}{{ fail (print "bad key " .) }}{{ end }}',
    }),
  );
  await enterFlags(page, "--set key=hunter2hunter2");
  await note(page).fill("Rotate it");
  await enterFlags(page, "");
  await expect(verdict(page)).toHaveText(/^Installs/);
  const { text } = await showMinutes(page);
  expect(text).toMatch(/Gone.*Rotate it/);
  expect(text).not.toContain("hunter2");
});
