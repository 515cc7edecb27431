import { defineConfig } from "@playwright/test";
import { findBrowser } from "../.ci/find-browser.ts";

const port = process.env.E2E_PORT ?? "4317";

export default defineConfig({
  testDir: ".",
  outputDir: "../test-results",
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Served from a sub-path, as on a static host: open the page with `page.goto("./")`.
    baseURL: `http://127.0.0.1:${port}/stowage/`,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    launchOptions: { executablePath: findBrowser() },
  },
  webServer: {
    command: `npm run --silent build && vite preview --base /stowage/ --host 127.0.0.1 --port ${port} --strictPort`,
    cwd: "..",
    url: `http://127.0.0.1:${port}/stowage/`,
    timeout: 180_000,
  },
});
