import { expect } from "@playwright/test";
import { OPTIONAL_WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import { GADGET_CRD, configMaps, umbrella } from "./testing/umbrella.ts";
import { drop, expectAccessible, findings, openChart, showView, test, tgz, verdict } from "./testing/user.ts";

test("the ledger tells each CRD's life, sorts, and selects in the graph", async ({ page }) => {
  await openChart(page, await tgz("shop", { ...umbrella("crds"), "templates/gadgets.yaml": GADGET_CRD }));
  await showView(page, "CRDs");
  const table = page.getByRole("table", { name: "CRDs" });
  const cells = (kind: string) => table.getByRole("row", { name: kind }).getByRole("cell");
  await expect(cells("Widget")).toHaveText([
    "operator in crds/",
    "v1",
    "1",
    "created",
    "left",
    "skipped",
    "left",
  ]);
  await expect(cells("Gadget")).toHaveText([
    "shop as a template",
    "v1",
    "0",
    "created",
    "updated",
    "created",
    "deleted",
  ]);
  await expect(table.getByRole("rowheader")).toHaveText([/Gadget/, /Widget/]);
  await table.getByRole("button", { name: "Users" }).click();
  await expect(table.getByRole("rowheader")).toHaveText([/Widget/, /Gadget/]);

  await table.getByRole("button", { name: "Widget" }).click();
  await expectAccessible(page);
  await showView(page, "Order");
  const node = page.getByRole("application").getByRole("button", { name: /^Widget CRD/ });
  await expect(node).toHaveAttribute("aria-current", "true");
  await expect(node).toBeInViewport({ ratio: 1 });
});

test("a click on a subchart switches it, and the verdict follows", async ({ page }) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  await showView(page, "Charts");
  const graph = page.getByRole("region", { name: "Dependency graph" });
  await expect(graph).toContainText("alias of postgres");
  await expectAccessible(page);
  await graph.getByRole("switch", { name: "db: tags.storage", checked: false }).click();
  await expect(graph.getByRole("switch", { name: "db" })).toBeChecked();
  await graph.getByRole("switch", { name: "operator: operator.enabled" }).click();
  await expect(verdict(page)).toContainText("Fails");
  await expect(graph.getByRole("button", { name: "provider-disabled" })).toBeVisible();
});

test("the sweep finds what the defaults hide, and a click goes there", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await showView(page, "Switches");
  await expect(page.getByText("Tried the only switch.")).toBeVisible();
  await expectAccessible(page);
  await page
    .getByRole("list", { name: "Problems behind a switch" })
    .getByRole("button", { name: "widget=true" })
    .click();
  await expect(verdict(page)).toContainText("Needs");
  await expect(findings(page).first()).toContainText("missing-api");
  await expect(
    page.getByRole("application").getByRole("button", { name: /^Widget example.com\/v1; missing/ }),
  ).toBeInViewport();
});

test("a cancelled sweep says what it did not try", async ({ page }) => {
  const switches = Array.from(
    { length: 150 },
    (_, index) => `{{- if .Values.s${index} }}\n${configMaps(1).replace("page-", `s${index}-`)}{{- end }}\n`,
  );
  await openChart(
    page,
    await tgz("slow", {
      "templates/pages.yaml": configMaps(1000),
      "templates/more.yaml": switches.join(""),
      "values.yaml": switches.map((_, index) => `s${index}: false\n`).join(""),
    }),
  );
  await showView(page, "Switches");
  await page.getByRole("list", { name: "Switches tried" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText(/^Cancelled after \d+ of 150 switches/)).toBeVisible();
  await page.getByText(/^Not tried: \d+/).click();
  await expect(page.getByRole("group").getByText("s99")).toBeVisible();
});

test("a second chart shows the upgrade, either way round", async ({ page }) => {
  const withField = (field: string) =>
    WIDGET_CRD.replace(
      "x-kubernetes-preserve-unknown-fields: true",
      `properties: { ${field}: { type: string } }`,
    );
  await openChart(page, await tgz("shop", { "crds/widgets.yaml": withField("colour") }, "2.0.0"));
  await showView(page, "Compare");
  await expect(page.getByText("Drop the version that you run now")).toBeVisible();
  await drop(
    page,
    await tgz("shop", { "crds/widgets.yaml": withField("size"), "templates/gadgets.yaml": GADGET_CRD }),
  );

  const comparison = page.getByRole("region", { name: "Comparison" });
  const fields = comparison.getByRole("region", { name: "Fields of widgets.example.com" });
  await expect(comparison).toContainText("This upgrade loses data");
  await expect(comparison.getByRole("list", { name: "Deleted objects" })).toContainText(
    "gadgets.example.com",
  );
  await expect(comparison.getByText("not applied", { exact: true })).toHaveCount(1);
  await expect(fields).toHaveText(/removed.*size.*added.*colour/);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Swap" }).click();
  await expect(fields).toHaveText(/removed.*colour.*added.*size/);
  await expect(comparison).toContainText("No CRD, custom resource or claim is lost");
});

test("a shared report draws every view, and says why its controls are off", async ({ page, browser }) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const box = page.getByRole("textbox", { name: "Report link" });
  await expect(box).toHaveValue(/#/);
  const colleague = await browser.newPage();
  await colleague.goto(await box.inputValue());
  await expect(
    colleague.getByRole("application").getByRole("button", { name: /^Widget main/ }),
  ).toBeVisible();
  for (const [view, text] of [
    ["CRDs", "in crds/"],
    ["Charts", "drop the chart to switch them"],
    ["Switches", "drop the chart to run one"],
    ["Compare", "Drop its chart to make it live"],
  ]) {
    await showView(colleague, view);
    await expect(colleague.getByRole("tabpanel", { name: `${view} view` })).toContainText(text);
  }
  await colleague.close();
});
