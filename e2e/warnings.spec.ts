import { expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { drop, file, test } from "./testing/user.ts";

test("a warning of React reaches the check that ends every test", async ({ page, complaints }) => {
  const saved = new URL("../app/report/fixtures/version-1-install.json", import.meta.url);
  const report = JSON.parse(await readFile(saved, "utf8"));
  // The verdict slide's badges are keyed by the version of Helm.
  await drop(
    page,
    file("twice.json", JSON.stringify({ ...report, helms: [...report.helms, ...report.helms] })),
  );
  await page.getByRole("button", { name: "Present" }).click();
  await expect.poll(() => complaints.join()).toContain("two children with the same key");
  await page.close();
  complaints.length = 0;
});
