import { defineConfig } from "@playwright/test";
import { findBrowser } from "../.ci/find-browser.ts";

const port = process.env.E2E_PORT ?? "4317";

/** Each build is served from a sub-path, as on a static host: open the page with `page.goto("./")`. */
const addressOf = (build: string) => `http://127.0.0.1:${port}/${build}/`;

// React warns only in its development build, so most tests run on that. These run on the one that is released.
const OF_RELEASED = ["open.spec.ts", "share-site.spec.ts", "firefox.spec.ts"];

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
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    launchOptions: { executablePath: findBrowser() },
  },
  projects: [
    { name: "production", testMatch: OF_RELEASED, use: { baseURL: addressOf("production") } },
    { name: "development", testIgnore: OF_RELEASED, use: { baseURL: addressOf("development") } },
  ],
  webServer: {
    command: [
      ...["production", "development"].map(
        (build) => `NODE_ENV=${build} npm run --silent build:site -- --outDir dist-e2e/${build}`,
      ),
      `vite preview --outDir dist-e2e --host 127.0.0.1 --port ${port} --strictPort`,
    ].join(" && "),
    cwd: "..",
    url: addressOf("production"),
    timeout: 180_000,
  },
});
