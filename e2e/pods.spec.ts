import { expect } from "@playwright/test";
import { crd, hook, operator, resource, webhook, yamlOf } from "../app/deployment/testing/manifests.ts";
import { podSpec, secret, task } from "../app/deployment/testing/pods.ts";
import { enterFlags, openChart, test, tgz, verdict } from "./testing/user.ts";

test("a hook that needs a later Secret fails, and the picture shows the need", async ({ page }) => {
  await openChart(page, await tgz("shop", { "templates/all.yaml": yamlOf([task("pre-install"), secret()]) }));
  await expect(verdict(page)).toHaveText(/^Fails.*Secret\/token/);
  await expect(page.getByText("too late", { exact: true }).first()).toBeVisible();
});

test("one click assumes what a Job of unknown effect does, and one takes it back", async ({ page }) => {
  const widget = resource("Widget", { annotations: hook("post-install", 1) });
  const templates = [operator(), webhook(["widgets"]), task("post-install", podSpec()), widget];
  const files = { "crds/crd.yaml": yamlOf(crd("Widget")), "templates/all.yaml": yamlOf(templates) };
  await openChart(page, await tgz("shop", files));
  await enterFlags(page, "-n demo");
  await expect(verdict(page)).toHaveText(/^Fails.*whether Job\/task waits for the pods/);
  await page.getByRole("button", { name: "Assume it", exact: true }).click();
  await expect(verdict(page)).toHaveText(/^Installs/);
  await page.getByRole("button", { name: /--assume-jobs/ }).click();
  await expect(verdict(page)).toHaveText(/^Fails/);
});
