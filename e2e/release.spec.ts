import { expect } from "@playwright/test";
import { configMap, crd, list, ownedBy, resource, yamlOf } from "../app/deployment/testing/manifests.ts";
import { releaseSecret } from "../app/release/testing/secrets.ts";
import {
  drop,
  enterFlags,
  expectAccessible,
  file,
  findings,
  shareLink,
  showView,
  test,
  tgz,
  verdict,
} from "./testing/user.ts";

const settings = (mode: string): object => ({ ...configMap(), data: { mode } });
const SNAPSHOT = file(
  "cluster.yaml",
  yamlOf([
    { serverVersion: { gitVersion: "v1.32.2" } },
    list(
      crd("Lamp", ownedBy("demo")),
      resource("Lamp", { namespace: "demo" }),
      releaseSecret(1, "superseded", [settings("swordfish")]),
      releaseSecret(2, "deployed", [crd("Lamp"), settings("calm")]),
    ),
  ]),
);

test("a snapshot alone gives a rollback and an uninstall, and its link holds no value", async ({
  page,
  openElsewhere,
}) => {
  await drop(page, SNAPSHOT);
  await page.getByRole("button", { name: "Roll back demo in demo" }).click();
  await expect(verdict(page)).toHaveText(/^Loses data: the rollback deletes/);
  await expect(page.getByLabel("Kubernetes version")).toHaveValue("1.32.2");
  await showView(page, "Compare");
  await expect(page.getByRole("list", { name: "Changed objects" })).toContainText("+  mode: swordfish");
  await expectAccessible(page);

  const colleague = await openElsewhere(await shareLink(page));
  await expect(colleague.getByRole("list", { name: "Changed objects" })).toContainText("+  mode: [hidden-");
  await page.keyboard.press("Escape");

  for (const view of ["CRDs", "Charts", "Switches", "Values"]) {
    await showView(page, view);
    await expect(page.getByRole("tabpanel")).not.toBeEmpty();
  }
  await page.getByLabel("Operation").selectOption("install");
  await expect(page.getByRole("alert")).toContainText("needs a chart");
  await enterFlags(page, "helm uninstall demo -n demo");
  await expect(verdict(page)).toHaveText(/^Loses data: the uninstall deletes/);
  await enterFlags(page, "helm rollback demo 2 -n demo");
  await expect(verdict(page)).toHaveText(/^Rolls back cleanly/);
});

test("upgrade --install goes by what the cluster holds", async ({ page }) => {
  await drop(
    page,
    SNAPSHOT,
    await tgz("shop", { "templates/all.yaml": yamlOf([crd("Lamp"), settings("loud")]) }),
  );
  await expect(findings(page).first()).toContainText("ownership-conflict");
  await enterFlags(page, "helm install demo shop -n demo");
  await expect(findings(page).first()).toContainText("release-state");
  await enterFlags(page, "helm upgrade --install demo shop -n demo");
  await expect(verdict(page)).toHaveText(/^Upgrades/);
  await expect(page.getByLabel("Operation")).toHaveValue("upgrade");
  await showView(page, "Cluster");
  await expect(page.getByRole("list", { name: "Releases" })).toContainText("revision 2");
  await expect(page.getByText("The file holds secrets")).toBeVisible();
});

test("upgrading a release of the snapshot asks for its chart", async ({ page }) => {
  await drop(page, SNAPSHOT);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upgrade… demo in demo" }).click();
  await (await chooser).setFiles(await tgz("shop", { "templates/all.yaml": yamlOf(settings("calm")) }));
  await expect(verdict(page)).toHaveText(/^Loses data: the upgrade deletes/);
});
