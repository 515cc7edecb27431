import AxeBuilder from "@axe-core/playwright";
import {
  test as base,
  type BrowserContext,
  type ConsoleMessage,
  expect,
  type Locator,
  type Page,
} from "@playwright/test";
import { readFile } from "node:fs/promises";
import { packChart } from "../../app/archive/pack.ts";
import { chartFromFiles } from "../../app/archive/source.ts";

interface TestFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

/** Starts on the empty page, and fails on any uncaught error, and on any warning of React or another library. */
export const test = base.extend<{ complaints: string[]; openElsewhere(link: string): Promise<Page> }>({
  /** From every tab of every context that the test opens. */
  complaints: [
    async ({ browser, context }, run) => {
      const complaints: string[] = [];
      function listen(opened: BrowserContext): void {
        opened.on("weberror", (error) => complaints.push(error.error().message));
        opened.on("console", (message) => isWarning(message) && complaints.push(message.text()));
      }
      listen(context);
      browser.on("context", listen);
      await run(complaints);
      browser.off("context", listen);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
  page: async ({ page }, run) => {
    await page.goto("./");
    await run(page);
  },
  /** As a colleague, whose browser never had the chart. */
  openElsewhere: async ({ browser }, run) => {
    const context = await browser.newContext();
    await run(async (link) => {
      const page = await context.newPage();
      await page.goto(link);
      return page;
    });
    await context.close();
  },
});

function isWarning(message: ConsoleMessage): boolean {
  // What the browser logs by itself, such as a blocked request, has no arguments.
  const fromScript = message.args().length > 0 && !message.text().endsWith("blocked by Playwright");
  return fromScript && ["error", "warning"].includes(message.type());
}

export async function shareLink(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const box = page.getByRole("textbox", { name: "Report link" });
  await expect(box).toHaveValue(/#report=/);
  return box.inputValue();
}

export function file(name: string, content: string | Uint8Array): TestFile {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** A packed chart; Chart.yaml is made up unless `files` has one. */
export async function tgz(name: string, files: Record<string, string>, version = "1.0.0"): Promise<TestFile> {
  const source = chartFromFiles(name, {
    "Chart.yaml": `apiVersion: v2\nname: ${name}\nversion: ${version}\n`,
    ...files,
  });
  return file(`${name}-${version}.tgz`, await packChart(source, name));
}

export function verdict(page: Page): Locator {
  return page
    .getByRole("region", { name: "Verdict" })
    .and(page.locator('[aria-busy="false"]'))
    .getByRole("heading");
}

export function findings(page: Page): Locator {
  return page.getByRole("list", { name: "Findings" }).getByRole("listitem");
}

export async function openExample(page: Page, title: string): Promise<void> {
  await page.getByRole("button", { name: title }).click();
  await verdict(page).waitFor();
}

export async function openChart(page: Page, chart: TestFile): Promise<void> {
  await page.getByLabel("Chart", { exact: true }).setInputFiles(chart);
  await verdict(page).waitFor();
}

export async function enterFlags(page: Page, line: string): Promise<void> {
  await page.getByRole("textbox", { name: "Helm flags" }).fill(line);
  await page.keyboard.press("Enter");
}

export async function showView(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name, exact: true }).click();
}

export async function drop(page: Page, ...files: TestFile[]): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (plain) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of plain) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    files.map(({ name, buffer }) => ({ name, bytes: [...buffer] })),
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

export async function downloaded(page: Page, button: Locator): Promise<TestFile> {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return file(download.suggestedFilename(), await readFile(await download.path()));
}

/** No serious or critical violation, in either theme. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // The page has no frames, and the legacy mode is one pass where the other opens a second page.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`));
    expect(serious).toEqual([]);
  }
}
