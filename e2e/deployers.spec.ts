import { expect, type Page } from "@playwright/test";
import {
  drop,
  enterFlags,
  expectAccessible,
  file,
  findings,
  openChart,
  openExample,
  shareLink,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const EXAMPLE = "Helm installs it, Argo CD cannot";
const SETTINGS =
  'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ required "no name" .Values.name }}\n';
const HELM_RELEASE = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: web, namespace: shop }
spec:
  chart:
    spec: { chart: shop, sourceRef: { kind: HelmRepository, name: acme } }
  upgrade: { crds: CreateReplace }
  values: { name: settings }
`;
const APPLICATION = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: web }
spec:
  destination: { namespace: shop }
  source:
    repoURL: https://charts.example.com
    chart: shop
    helm: { parameters: [{ name: name, value: settings }] }
`;

const picker = (page: Page) => page.getByRole("combobox", { name: "Deployer" });

async function rowsOfTable(page: Page) {
  await page.getByRole("button", { name: "Compare deployers" }).click();
  return page.getByRole("dialog").getByRole("row");
}

test("the table has each deployer's verdict, and leads to its report", async ({ page }) => {
  await openExample(page, EXAMPLE);
  await expect(findings(page).first()).toContainText("too-large-to-apply");
  await expect(await rowsOfTable(page)).toHaveText([
    /^Helm 3Installs/,
    /^Helm 4Installs/,
    /^Argo CDFails/,
    /^FluxInstalls/,
    /^kubectlFails/,
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Show Flux" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(picker(page)).toHaveValue("flux");
});

test("an option changes the verdict, and goes with a link", async ({ page, openElsewhere }) => {
  await openExample(page, EXAMPLE);
  await picker(page).selectOption("kubectl");
  await expect(verdict(page)).toContainText("too large for kubectl");
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("menuitemcheckbox", { name: "--server-side" }).click();
  await page.keyboard.press("Escape");
  await expect(verdict(page)).toHaveText(/^Applies/);
  const other = await openElsewhere(await shareLink(page));
  await expect(await rowsOfTable(other)).toHaveCount(5);
  await expect(other.getByRole("banner")).toContainText("--server-side=true");
});

test("the flags move the picker, and one that the deployer lacks is named", async ({ page }) => {
  await openExample(page, "A healthy chart");
  await enterFlags(page, "--deployer flux --include-crds");
  await expect(picker(page)).toHaveValue("flux");
  await expect(page.getByText("Flux has no place for --include-crds.")).toBeVisible();
});

test("a dropped HelmRelease gives the deployer, the values and each operation's options", async ({
  page,
}) => {
  await openChart(page, await tgz("shop", { "templates/settings.yaml": SETTINGS }));
  await expect(verdict(page)).toHaveText(/^Fails/);
  await enterFlags(page, "--upgrade-from-set name=earlier");
  await drop(page, file("web.yaml", HELM_RELEASE));
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(picker(page)).toHaveValue("flux");
  await page.getByRole("combobox", { name: "Operation" }).selectOption("upgrade");
  await page.getByRole("button", { name: "Options" }).click();
  await expect(page.getByRole("menuitemcheckbox", { name: "crds: CreateReplace" })).toBeChecked();
  await page.keyboard.press("Escape");
  await page.getByRole("combobox", { name: "Operation" }).selectOption("install");
  await page.getByRole("button", { name: "Remove HelmRelease/web" }).click();
  await expect(verdict(page)).toHaveText(/^Fails/);
});

test("an Application that is pasted before its chart waits for it", async ({ page }) => {
  await page.getByRole("main").evaluate((main, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    main.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, APPLICATION);
  await expect(page.getByText("Now drop its chart.")).toBeVisible();
  await openChart(page, await tgz("shop", { "templates/settings.yaml": SETTINGS }));
  await expect(verdict(page)).toHaveText(/^Syncs/);
});
