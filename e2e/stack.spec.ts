import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { zipFiles } from "../app/archive/zip.ts";
import { WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import {
  downloaded,
  drop,
  expectAccessible,
  file,
  openExample,
  shareLink,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const EXAMPLE = "A platform in the wrong order";
const chartYaml = (name: string): string => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
const helmfile = (operator: string, shop = ""): string =>
  `repositories: [{name: hub, url: "https://charts.example.com"}]
releases:
  - name: operator
    chart: ${operator}
  - name: shop
    chart: ./shop
    values: [shop.yaml]
${shop}`;

const REPOSITORY = {
  "helmfile.yaml": helmfile("./operator"),
  "shop.yaml": "widget: true\npassword: hunter2xyz\n",
  "operator/Chart.yaml": chartYaml("operator"),
  "operator/templates/crd.yaml": WIDGET_CRD,
  "shop/Chart.yaml": chartYaml("shop"),
  "shop/templates/widget.yaml": `{{- if .Values.widget }}\n${WIDGET}{{- end }}\n`,
  "shop/templates/settings.yaml":
    "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Values.password }}\n",
};
const ORDERED = { ...REPOSITORY, "helmfile.yaml": helmfile("./operator", "    needs: [operator]\n") };

function zip(name: string, files: Record<string, string>): ReturnType<typeof file> {
  const entries = Object.entries(files).map(([at, text]) => [`${name}/${at}`, Buffer.from(text)] as const);
  return file(`${name}.zip`, zipFiles(new Map(entries)));
}

function writeFolder(folder: string, files: Record<string, string | Buffer>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

const pickFolder = (page: Page, folder: string): Promise<void> =>
  page.getByLabel("Chart folder", { exact: true }).setInputFiles(folder);
const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
const card = (page: Page, name: string): Locator =>
  page.getByRole("button", { name: new RegExp(`^${name}, `) });
const stages = (page: Page): Locator => page.getByRole("list", { name: "Stages" }).getByRole("listitem");
const brokenEdges = (page: Page): Locator => page.locator(".graph-edge[data-broken]");

test("the example shows stages and a broken need, and the keyboard leads into a release and back", async ({
  page,
}) => {
  await openExample(page, EXAMPLE);
  await expect(verdict(page)).toContainText("Fails: shop needs the kind Database");
  await expect(stages(page)).toHaveCount(4);
  await expect(brokenEdges(page)).toHaveText("Database");
  await expect(card(page, "shop")).toHaveAccessibleName(/needs databases \(Database\).*in Stage 4/);
  await expectAccessible(page);

  await card(page, "shop").focus();
  await page.keyboard.press("Enter");
  await expect(button(page, "Whole stack")).toBeFocused();
  await expect(page.getByRole("region", { name: "shop" })).toContainText("not ordered");
  await page.getByRole("button", { name: /^Deployment/ }).click();
  await expect(page.getByRole("region", { name: "Object" })).toContainText("registry.example.com/shop");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await button(page, "Whole stack").press("Escape");
  await expect(card(page, "shop")).toBeFocused();

  await button(page, "Present").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: /^certs, / })).toBeVisible();
});

test("an edit and a fix change the verdict, outlast a reload, and make one patch that Git takes", async ({
  page,
}, info) => {
  const folder = writeFolder(info.outputPath("platform"), REPOSITORY);
  await pickFolder(page, folder);
  await expect(verdict(page)).toContainText("Fails");
  await showView(page, "Files");
  const editor = page.getByRole("textbox", { name: "Your values" });
  await expect(editor).toContainText("widget: true");
  await editor.fill("widget: false\npassword: a\n");
  await expect(verdict(page)).toContainText("Installs cleanly");
  await button(page, "Remove edited shop.yaml").click();
  await expect(editor).toContainText("widget: true");
  await editor.fill("widget: true\npassword: b\n");
  await expect(verdict(page)).toContainText("Fails");

  await showView(page, "Order");
  await button(page, "Apply").click();
  await expect(verdict(page)).toContainText("Installs cleanly");
  await expect(brokenEdges(page)).toHaveCount(0);
  await page.reload();
  await expect(verdict(page)).toContainText("Installs cleanly");

  const patch = await downloaded(page, button(page, "fix.patch"));
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
  execFileSync("git", ["apply"], { cwd: folder, input: patch.buffer });
  expect(readFileSync(`${folder}/helmfile.yaml`, "utf8")).toMatch(/needs:[\s[-]+operator/);
  expect(readFileSync(`${folder}/shop.yaml`, "utf8")).toBe("widget: true\npassword: b\n");
});

test("a missing chart is no pass, comes with its command, and a folder of charts fills the gap", async ({
  page,
}, info) => {
  await drop(page, zip("platform", { ...REPOSITORY, "helmfile.yaml": helmfile("hub/remote") }));
  await expect(verdict(page)).toContainText("Not checked: the chart remote");
  await button(page, "Add 1 missing chart").click();
  await expect(page.getByRole("tabpanel")).toContainText("stowage pull --stack helmfile.yaml --charts");
  await expectAccessible(page);

  const charts = [await tgz("remote", { "crds/a.yaml": WIDGET_CRD }), await tgz("other", {})];
  const pulled = Object.fromEntries(charts.map(({ name, buffer }) => [name, buffer]));
  await pickFolder(page, writeFolder(info.outputPath("pulled"), pulled));
  await expect(verdict(page)).toHaveText(/^Fails: shop needs the kind Widget from operator[^.]*$/);
  await page.reload();
  await expect(verdict(page)).toContainText("Fails");
  await button(page, "Remove remote 1.0.0").click();
  await expect(verdict(page)).toContainText("Not checked");
});

test("the page asks which environment, and the toolbar changes it", async ({ page }) => {
  const environments = "environments:\n  staging: {}\n  production: {}\n---\n";
  await drop(
    page,
    zip("platform", {
      ...Object.fromEntries(Object.entries(REPOSITORY).slice(1)),
      "helmfile.yaml.gotmpl":
        environments +
        helmfile("./operator", '{{ if eq .Environment.Name "staging" }}    needs: [operator]{{ end }}'),
    }),
  );
  await page.getByRole("dialog", { name: "Which environment?" }).getByText("staging").click();
  await expect(verdict(page)).toContainText("Installs cleanly");
  await page.getByLabel("Cluster or environment").selectOption("production");
  await expect(verdict(page)).toContainText("Fails");
});

test("a small folder of Argo CD objects is a stack, and not what the cluster holds", async ({ page }) => {
  const application = `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: crds, namespace: argocd }
spec:
  source: { repoURL: "https://git.example.com/platform", path: crds }
  destination: { server: "https://kubernetes.default.svc", namespace: default }
`;
  const files = { "root.yaml": application, "crds/widget.yaml": WIDGET_CRD };
  await page.getByRole("main").waitFor();
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of texts) {
      const dropped = new File([text], name.replace(/.*\//, ""));
      transfer.items.add(Object.defineProperty(dropped, "webkitRelativePath", { value: `platform/${name}` }));
    }
    return transfer;
  }, Object.entries(files));
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(card(page, "crds")).toBeVisible();
  await expect(page.getByLabel("Helm version")).toHaveValue("3");
});

test("charts dropped together get their order, and one chart after that is one chart", async ({ page }) => {
  const shop = await tgz("shop", { "templates/widget.yaml": WIDGET });
  await drop(page, shop, await tgz("operator", { "crds/a.yaml": WIDGET_CRD }));
  await page.getByRole("button", { name: "All as a stack" }).click();
  await expect(verdict(page)).toContainText("Installs");
  await expect(card(page, "shop")).toHaveAccessibleName(/needs operator; in Stage 2/);

  await drop(page, shop);
  await button(page, "Open in its place").click();
  await expect(verdict(page)).toContainText("Needs");
  await expect(page.getByRole("textbox", { name: "Helm flags" })).toBeVisible();
});

test("a second copy of a repository can be checked as a change, and a broken one leaves the first", async ({
  page,
}) => {
  await drop(page, zip("platform", ORDERED));
  await expect(verdict(page)).toContainText("Installs cleanly");
  await drop(page, zip("platform", { ...ORDERED, "shop.yaml": "a: [" }));
  await expect(page.getByRole("alert")).toContainText("shop.yaml");
  await expect(verdict(page)).toContainText("Installs cleanly");

  const without = helmfile("./operator\n    installed: false");
  await drop(page, zip("platform", { ...ORDERED, "helmfile.yaml": without }));
  await button(page, "Check the change").click();
  await expect(stages(page).first()).toContainText("Removed");
  await expect(verdict(page)).toContainText(/Loses data|Fails/);
});

test("a link opens on a phone at the sender's release, and neither it nor an export holds a value", async ({
  page,
  openElsewhere,
}) => {
  await drop(page, zip("platform", REPOSITORY));
  await card(page, "shop").click();
  const link = await shareLink(page);
  const expected = { HTML: "Each release", Markdown: "-.->", SVG: "Stage 2", JSON: '"order"', PNG: "PNG" };
  for (const [format, text] of Object.entries(expected)) {
    const content = (await downloaded(page, button(page, format))).buffer.toString();
    expect(content).toContain(text);
    expect(content).not.toContain("hunter2");
  }

  const phone = await openElsewhere(link);
  await phone.setViewportSize({ width: 390, height: 844 });
  await expect(verdict(phone)).toContainText("Fails: shop needs the kind Widget from operator");
  await button(phone, "Whole stack").click();
  await expect(phone.getByRole("list", { name: "Outline" })).toContainText("needs operator (Widget)");
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(phone);

  await drop(phone, zip("platform", ORDERED));
  await expect(verdict(phone)).toContainText("Installs cleanly");
});
