import react from "@vitejs/plugin-react";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { runnerImport } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig, type Plugin, type ViteUserConfig } from "vitest/config";
import { notices } from "./scripts/build/notices.ts";
import { prose } from "./scripts/build/prose.ts";
import { PAGE_POLICY } from "./app/cli/security-policy.ts";

// Only in the build: the development server needs inline scripts and a socket.
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: PAGE_POLICY },
      injectTo: "head-prepend",
    },
  ],
};

/** The rules' texts as data, so that the page shows them without loading the rules' code. */
const manual: Plugin = {
  name: "manual",
  apply: "build",
  async load(id) {
    if (!id.endsWith("/app/rules/manual.ts")) return undefined;
    const { module } = await runnerImport<{ MANUAL: unknown }>(id);
    return `export const MANUAL = ${JSON.stringify(module.MANUAL)};`;
  },
};

function offline(): Plugin[] {
  return VitePWA({
    injectRegister: false,
    manifest: false,
    workbox: {
      globPatterns: ["**/*.{html,js,css,svg}"],
      globIgnores: ["cli/**"],
      inlineWorkboxRuntime: true,
      clientsClaim: true,
      // The page comes from the network when there is one, so that a reload always gives the newest version.
      directoryIndex: null,
      navigateFallback: null,
      runtimeCaching: [
        {
          urlPattern: ({ request }) => request.mode === "navigate",
          handler: "NetworkOnly",
          options: { precacheFallback: { fallbackURL: "index.html" } },
        },
      ],
    },
  });
}

/** Has Chromium compile the worker as it loads, while the page is idle, and not during the first drop. */
function compileEarly({ isEntry }: { isEntry: boolean }): string {
  return isEntry ? "//# allFunctionsCalledOnLoad" : "";
}

// The service worker is bundled apart, by Workbox.
const siteNotices = notices(["core", "precaching", "routing", "strategies"].map((part) => `workbox-${part}`));

const site: ViteUserConfig = {
  // Relative addresses let dist/ work from any sub-path.
  base: "./",
  plugins: [
    react(),
    prose(),
    manual,
    contentSecurityPolicy,
    offline(),
    siteNotices.collect,
    siteNotices.write,
  ],
  worker: {
    format: "es",
    plugins: () => [prose(), siteNotices.collect],
    rolldownOptions: { output: { postBanner: compileEarly } },
  },
  // React Flow carries a directive for the React compiler, which this build does not use.
  build: { rolldownOptions: { checks: { moduleLevelDirective: false, bundlerTimings: false } } },
  test: { include: ["app/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
};

const bytecode: Plugin = {
  name: "bytecode",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
  writeBundle({ dir = "" }) {
    execFileSync(process.execPath, ["--import", "tsx", "scripts/build/store-bytecode.ts", dir], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  },
};

// The command bundles its libraries, so it starts quickly and installs with no dependencies.
const cli: ViteUserConfig = {
  publicDir: false,
  plugins: [prose(), ...Object.values(notices()), bytecode],
  ssr: { noExternal: true },
  // Its build for Node looks at the environment for each token, and prints them all if LOG_TOKENS is set.
  resolve: { alias: { yaml: path.resolve("node_modules/yaml/browser/index.js") } },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      input: { stowage: "app/cli/launch.ts", main: "app/cli/main.ts", checker: "app/cli/checks/checker.ts" },
      // Only a script, and not a module, can be given bytecode.
      output: {
        format: "cjs",
        comments: { jsdoc: false, annotation: false },
        dynamicImportInCjs: false,
        entryFileNames: "[name].js",
        chunkFileNames: "assets/[name]-[hash].js",
      },
    },
  },
};

export default defineConfig(({ mode }) => (mode === "cli" ? cli : site));
