import { expect } from "@playwright/test";
import { OPTIONAL_WIDGET, WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import { GADGET_CRD, configMaps, umbrella } from "./testing/umbrella.ts";
import {
  drop,
  expectAccessible,
  findings,
  openChart,
  shareLink,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const withField = (field: string) =>
  WIDGET_CRD.replace(
    "x-kubernetes-preserve-unknown-fields: true",
    `properties: { ${field}: { type: string } }`,
  );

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
  await expect(node).toBeInViewport({ ratio: 0.99 });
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

test("a sweep that reaches its budget goes on when asked", async ({ page }) => {
  const names = Array.from({ length: 205 }, (_, index) => `s${index}`);
  const chart = {
    "values.yaml": names.map((name) => `${name}: false\n`).join(""),
    "templates/all.yaml": names.map((name) => `{{ if .Values.${name} }}{{ end }}`).join(""),
  };
  await openChart(page, await tgz("many", chart));
  await showView(page, "Switches");
  await expect(page.getByText("Tried 200 of 205 switches.")).toBeVisible();
  await page.getByRole("button", { name: "Try the rest" }).click();
  await expect(page.getByText("Tried all 205 switches.")).toBeVisible();
});

test("the sweep lists each flip that fails, flips no number, and starts again from the user's values", async ({
  page,
}) => {
  const chart = {
    "values.yaml": "tls: false\nlimit: false\n",
    "crds/widgets.yaml": WIDGET_CRD.replace(
      "x-kubernetes-preserve-unknown-fields: true",
      "properties: { samples: { type: integer } }",
    ),
    "templates/tls.yaml": '{{ if .Values.tls }}{{ required "give a certificate" .Values.cert }}{{ end }}',
    "templates/widget.yaml": `${WIDGET}{{ with .Values.limit }}samples: {{ . }}{{ end }}\n`,
  };
  await openChart(page, await tgz("shop", chart));
  await showView(page, "Switches");
  const problems = page.getByRole("list", { name: "Problems behind a switch" }).getByRole("button");
  await expect(page.getByText("Left out: 1.")).toBeVisible();
  await expect(page.getByRole("list", { name: "Switches tried" })).not.toContainText("limit");
  await expect(problems).toHaveText([/tls=true.*give a certificate/]);
  await problems.click();
  await expect(verdict(page)).toHaveText(/^Fails/);
  await page.getByRole("button", { name: "Sweep again" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(problems).toHaveText([/tls=true/]);
});

test("a failed upgrade is not shown as applied", async ({ page }) => {
  const newer = withField("colour");
  await drop(
    page,
    await tgz("shop", { "crds/widgets.yaml": WIDGET_CRD }),
    await tgz("shop", { "templates/widgets.yaml": newer, "templates/pages.yaml": configMaps(1) }, "2.0.0"),
  );
  await expect(verdict(page)).toHaveText(/^Fails before anything changes/);
  await showView(page, "Compare");
  const comparison = page.getByRole("region", { name: "Comparison" });
  await expect(comparison).toContainText("This upgrade fails");
  await expect(comparison.getByRole("list", { name: "CRD changes" })).toContainText("blocked");
  await expect(comparison.getByRole("list", { name: "To add objects" })).toContainText("ConfigMap/page-0");
  await expect(comparison.getByRole("list", { name: "Added objects" })).toBeHidden();
});

test("the CRDs summary counts what an upgrade deletes", async ({ page }) => {
  const widgets = { "templates/widgets.yaml": WIDGET_CRD };
  await drop(
    page,
    await tgz("shop", { ...widgets, "templates/gadgets.yaml": GADGET_CRD }),
    await tgz("shop", widgets, "2.0.0"),
  );
  await expect(verdict(page)).toHaveText(/^Loses data/);
  await showView(page, "CRDs");
  await expect(page.getByText("2 CRDs: an upgrade deletes 1")).toBeVisible();
});

test("a second chart shows the upgrade, either way round", async ({ page }) => {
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

test("a shared report draws every view, and says why its controls are off", async ({
  page,
  openElsewhere,
}) => {
  await openChart(page, await tgz("shop", umbrella("crds")));
  const colleague = await openElsewhere(await shareLink(page));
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
});
