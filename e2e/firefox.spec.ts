// The paths that lean on the browser: the worker, unpacking, the editor, storage, links and the canvas.
import { expect } from "@playwright/test";
import { writeFile } from "node:fs/promises";
import { findFirefox } from "../.ci/find-browser.ts";
import { OPTIONAL_WIDGET } from "./testing/charts.ts";
import { expectText, find, press, test, VERDICT } from "./testing/firefox.ts";
import { tgz } from "./testing/user.ts";

test.skip(!findFirefox(), "No Firefox was found.");
// One worker, so that Firefox starts once.
test.describe.configure({ mode: "default" });

test("in Firefox, a packed chart follows its flags and values, and a reload keeps it", async ({
  fox,
}, info) => {
  const { name, buffer } = await tgz("shop", OPTIONAL_WIDGET);
  await writeFile(info.outputPath(name), buffer);
  await (await find(fox, 'input[aria-label="Chart"]')).uploadFile(info.outputPath(name));
  await expectText(fox, VERDICT, /^Installs/);

  await press(fox, "Switches", '[role="tab"]');
  await expectText(fox, '[aria-label="Problems behind a switch"]', /widget=true/);
  await press(fox, "Values", '[role="tab"]');
  await press(fox, "", '[aria-label="Your values"]');
  await fox.keyboard.type("widget: true");
  await expectText(fox, VERDICT, /^Needs/);
  await press(fox, "", '[aria-label="Helm flags"]');
  await fox.keyboard.type("--api-versions example.com/v1/Widget\n");
  await expectText(fox, VERDICT, /^Installs cleanly: 2 objects/);

  await fox.reload();
  await expectText(fox, VERDICT, /^Installs cleanly: 2 objects/);
});

test("in Firefox, an upgrade is drawn in each view, fixed, presented, exported and shared", async ({
  fox,
}) => {
  await press(fox, "An upgrade that deletes data");
  await expectText(fox, VERDICT, /^Loses data/);
  for (const [view, text] of [
    ["CRDs", /an upgrade deletes/],
    ["Compare", /This upgrade loses data/],
    ["Charts", /billing/],
    ["Order", /Account/i],
  ] as const) {
    await press(fox, view, '[role="tab"]');
    await expectText(fox, `[aria-label="${view} view"]`, text);
  }
  await press(fox, "Fix all");
  await expectText(fox, VERDICT, /^Upgrades/);
  await press(fox, "Present");
  await expectText(fox, "dialog[open]", /As it stands: Loses data/);
  await fox.keyboard.press("Escape");

  await press(fox, "Share");
  const box = await find(fox, 'input[aria-label="Report link"][value*="#report="]');
  const link = await box.evaluate(({ value }) => value);
  // The file is caught on its way to the browser's downloads.
  await fox.evaluate(() => {
    URL.createObjectURL = new Proxy(URL.createObjectURL, {
      apply: (create, _, [blob]) => ((document.body.dataset.saved = blob.type), create(blob)),
    });
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(fox, "PNG");
  await expect.poll(() => fox.evaluate(() => document.body.dataset.saved)).toBe("image/png");

  await fox.goto("about:blank");
  await fox.goto(link);
  await expectText(fox, VERDICT, /^Loses data/);
  await expectText(fox, `[aria-label="The sender's fixes"]`, /With them: Upgrades/);
});
