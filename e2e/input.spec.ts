import { expect } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import path from "node:path";
import { OPTIONAL_WIDGET, WIDGET_CRD } from "./testing/charts.ts";
import { drop, file, findings, openChart, openExample, test, tgz, verdict } from "./testing/user.ts";

test("each example shows the problem that it is named for", async ({ page }) => {
  const examples = [
    ["The CRD comes too late", /^Fails/, "crd-too-late"],
    ["An API that only exists at run time", /^Fails/, "runtime-api"],
    ["Helm 2's crd-install hook", /^Fails/, "crd-install-hook"],
    ["crds/ lost in packaging", /^Fails/, "crds-dropped"],
    ["An invalid CRD behind a switch", /^Fails/, "invalid-crd"],
    ["--skip-crds skips nothing", /^Fails/, "ownership-conflict"],
    ["An upgrade that deletes data", /^Loses data/, "crd-deleted"],
  ] as const;
  for (const [title, heading, rule] of examples) {
    await openExample(page, title);
    await expect(verdict(page)).toHaveText(heading);
    await expect(findings(page).first()).toContainText(rule);
    await page.getByRole("button", { name: "Other examples" }).click();
  }
  await openExample(page, "A healthy chart");
  await expect(verdict(page)).toHaveText(/^Installs/);
  await expect(page.locator(".react-flow__node").first()).toBeVisible();
});

test("a picked folder is read with its subcharts", async ({ page }) => {
  await page.getByLabel("Chart folder", { exact: true }).setInputFiles("app/ui/examples/files/shop");
  await expect(findings(page).first()).toContainText("crd-too-late");
});

test("a dropped folder is read with its hidden files", async ({ page }) => {
  await page.getByRole("main").waitFor();
  // Only the browser itself can make a drop that holds a folder.
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path.resolve("app/ui/examples/files/gateway")], dragOperationsMask: 1 };
  const drag = (type: "dragEnter" | "dragOver" | "drop") =>
    browser.send("Input.dispatchDragEvent", { type, x: 400, y: 400, data });
  await drag("dragEnter");
  await expect(page.getByText("Drop to open")).toBeVisible();
  await drag("dragOver");
  await drag("drop");
  await expect(findings(page).first()).toContainText("crds-dropped");
  await expect(page.getByText("Drop to open")).toBeHidden();
});

test("one drop may hold a chart, its values and the cluster", async ({ page }) => {
  await drop(
    page,
    await tgz("shop", OPTIONAL_WIDGET),
    file("prod.yaml", "widget: true\n"),
    file("crds.yaml", WIDGET_CRD),
  );
  await page.getByRole("button", { name: "Remove crds.yaml" }).click();
  await expect(verdict(page)).toHaveText(/^Needs/);
  await page.getByRole("button", { name: "Remove prod.yaml" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
});

test("two versions dropped together show the upgrade to the newer", async ({ page }) => {
  const older = await tgz("shop", { "templates/crd.yaml": WIDGET_CRD }, "1.9.0");
  await drop(page, await tgz("shop", OPTIONAL_WIDGET, "1.10.0"), older);
  await expect(verdict(page)).toHaveText(/^Loses data/);
  await expect(page).toHaveTitle("shop 1.10.0 · Stowage");
});

test("an archive with several charts asks which", async ({ page }) => {
  const chart = (name: string) => strToU8(`apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`);
  const zip = zipSync({ "repo/api/Chart.yaml": chart("api"), "repo/web/Chart.yaml": chart("web") });
  await page.getByLabel("Chart", { exact: true }).setInputFiles(file("repo.zip", zip));
  await page.getByRole("dialog", { name: "Which chart?" }).getByRole("button", { name: "web" }).click();
  await expect(page).toHaveTitle("web 1.0.0 · Stowage");
});

test("unreadable input is named, and the report stays", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  for (const [label, bad] of [
    ["Chart", file("page.tgz", "<!doctype html>")],
    ["Cluster", file("cluster.yaml", "items: [")],
    ["Values files", file("values.yaml", "a: [")],
  ] as const) {
    await page.getByLabel(label, { exact: true }).setInputFiles(bad);
    await expect(page.getByRole("alert")).toContainText(bad.name);
    await expect(verdict(page)).toHaveText(/^Installs/);
    await expect(page.getByRole("button", { name: `Remove ${bad.name}` })).toHaveCount(0);
  }
});

test("the source chart shows CRDs that packaging lost", async ({ page }) => {
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await page.getByRole("button", { name: "shop 1.0.0" }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("menuitem", { name: "Check against the source archive" }).click();
  await (await choosing).setFiles(await tgz("shop", { ...OPTIONAL_WIDGET, "crds/widget.yaml": WIDGET_CRD }));
  await expect(findings(page).first()).toContainText("crds-dropped");
});

test("the charts' versions, not their files' names, tell which is the older", async ({ page }) => {
  const older = { ...(await tgz("shop", { "templates/crd.yaml": WIDGET_CRD })), name: "running.tgz" };
  await drop(page, { ...(await tgz("shop", OPTIONAL_WIDGET, "2.0.0")), name: "next.tgz" }, older);
  await expect(page).toHaveTitle("shop 2.0.0 · Stowage");
});

test("two unrelated charts in one drop are asked about", async ({ page }) => {
  await drop(page, await tgz("api", { "templates/crd.yaml": WIDGET_CRD }), await tgz("web", OPTIONAL_WIDGET));
  const question = page.getByRole("dialog", { name: "Which chart?" });
  await expect(question.getByRole("listitem")).toHaveCount(5);
  await question.getByRole("button", { name: "Only web-1.0.0.tgz" }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
});

test("a broken file on the start page is turned down at once, and the next chart opens", async ({ page }) => {
  for (const bad of [file("values.yaml", "a: ["), file("dump.yaml", "apiVersion: v1\nitems: [")]) {
    await drop(page, bad);
    await expect(page.getByRole("alert")).toContainText(bad.name);
  }
  await openChart(page, await tgz("shop", OPTIONAL_WIDGET));
  await expect(verdict(page)).toHaveText(/^Installs/);
});

for (const name of ["a.png", "z.png"]) {
  test(`a chart opens though ${name} is dropped with it`, async ({ page }) => {
    await drop(
      page,
      file(name, Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0)),
      await tgz("shop", OPTIONAL_WIDGET),
    );
    await expect(verdict(page)).toHaveText(/^Installs/);
    await expect(page.getByRole("alert")).toContainText(name);
  });
}
