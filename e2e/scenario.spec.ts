import { expect } from "@playwright/test";
import { OPTIONAL_WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import { enterFlags, file, openChart, openExample, showView, test, tgz, verdict } from "./testing/user.ts";

test("a pasted Helm command sets the scenario, and what it ignored is said", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(
    page,
    "helm upgrade --install shop ./shop --set widget=true --kube-version 1.30 --timeout 5m",
  );
  await expect(verdict(page)).toHaveText(/^Needs/);
  await expect(page.getByLabel("Kubernetes version")).toHaveValue("1.30");
  await expect(page.getByText("Ignored in the flags")).toContainText("--timeout");
});

test("a flags line that is turned down stays in the box", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(page, "--set widget");
  await expect(page.getByRole("alert")).toContainText("widget");
  await expect(page.getByRole("textbox", { name: "Helm flags" })).toHaveValue("--set widget");
  await expect(verdict(page)).toHaveText(/^Installs/);
});

test("the verdict is busy before the key press ends", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  const box = page.getByRole("textbox", { name: "Helm flags" });
  await box.fill("--set widget=true");
  const busy = await box.evaluate(async (input: HTMLInputElement) => {
    input.form?.requestSubmit();
    await Promise.resolve();
    return document.querySelector('[aria-label="Verdict"]')?.getAttribute("aria-busy");
  });
  expect(busy).toBe("true");
});

test("the pickers change the Helm and the operation", async ({ page }) => {
  await openExample(page, "Helm 2's crd-install hook");
  await page.getByRole("button", { name: "Helm 2 installs" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(page.getByLabel("Helm version")).toHaveValue("2");
  await page.getByLabel("Operation").selectOption("uninstall");
  await expect(verdict(page)).toHaveText(/^(Uninstalls|Loses data)/);
});

test("the report follows the values as they are typed, and an error shows in place", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await showView(page, "Values");
  await expect(page.getByRole("textbox", { name: "Default values" })).toContainText("# Off by default.");
  await page.getByRole("textbox", { name: "Your values" }).pressSequentially("widget: true");
  await expect(verdict(page)).toHaveText(/^Needs/);
  await page.keyboard.type("\nbad: a: b");
  await expect(page.getByText("The report shows the last valid values")).toContainText("Line 2");
  await expect(page.locator(".cm-lintRange-error").first()).toBeVisible();
  await page.getByRole("button", { name: "Remove edited values" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
});

test("a prerequisite is met by one click, or by what kubectl prints", async ({ page }) => {
  await openChart(page, await tgz("shop", { ...OPTIONAL_WIDGET, "values.yaml": "widget: true\n" }));
  await page.getByRole("button", { name: "Change", exact: true }).click();
  const view = page.getByRole("tabpanel", { name: "Cluster view" });
  await expect(view).toContainText(/kubectl get crds.* --show-managed-fields/);
  await view.getByRole("button", { name: "Assume it is installed" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await page.getByRole("button", { name: "Remove example.com/v1/Widget" }).click();
  await expect(verdict(page)).toHaveText(/^Needs/);
  await page.getByLabel("Cluster", { exact: true }).setInputFiles(file("cluster.yaml", ""));
  await expect(page.getByText('"cluster.yaml" is empty')).toBeVisible();
  await page.getByLabel("Cluster", { exact: true }).setInputFiles(file("cluster.yaml", WIDGET_CRD));
  await expect(verdict(page)).toHaveText(/^Installs/);
});

test("a README's block is read line by line, and its release and namespace are shown", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(
    page,
    `# Add the repository, then install
helm repo add shop https://example.org
helm install web shop/shop -n store \\
  --set key=$(cat key | base64) --set widget=true --set owner=$USER`,
  );
  await expect(verdict(page)).toHaveText(/^Needs/);
  await expect(page.getByRole("banner")).toContainText("release web namespace store");
  await expect(page.getByText("No shell fills in $(...), $USER")).toBeVisible();
});

test("a namespace that cannot exist is turned down", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(page, "-n Bad_NS");
  await expect(page.getByRole("alert")).toContainText('refuses the namespace "Bad_NS"');
});

test("the picker stays with the flags' verb, or the page says that it does not", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(page, "helm upgrade web .");
  await expect(verdict(page)).toHaveText(/^Upgrades/);
  await openChart(page, await tgz("wiki", OPTIONAL_WIDGET));
  await expect(page).toHaveTitle(/^wiki/);
  await expect(page.getByLabel("Operation")).toHaveValue("upgrade");
  await page.getByLabel("Operation").selectOption("install");
  await expect(page.getByText("The flags say upgrade, but the picker's install is used.")).toBeVisible();
  await enterFlags(page, "helm upgrade --install web .");
  await expect(page.getByText("upgrade --install is taken as the first install")).toBeVisible();
});

test("a post-renderer makes the verdict amber, and is named in it", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await enterFlags(page, "--post-renderer kustomize");
  await expect(verdict(page)).toHaveText(/Not checked: what --post-renderer changes/);
  await expect(page.locator('[aria-label="Verdict"]')).toHaveAttribute("data-tone", "warning");
});
