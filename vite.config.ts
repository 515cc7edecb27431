import react from "@vitejs/plugin-react";
import { defineConfig, type ViteUserConfig } from "vitest/config";

const site: ViteUserConfig = {
  // Relative addresses let dist/ work from any sub-path.
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  test: { include: ["app/**/*.test.{ts,tsx}"], testTimeout: 60_000 },
};

// The command bundles its libraries, so it starts quickly and installs with no dependencies.
const cli: ViteUserConfig = {
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: { input: { stowage: "app/cli/main.ts" } },
  },
};

export default defineConfig(({ mode }) => (mode === "cli" ? cli : site));
