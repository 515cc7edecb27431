import { expect, test } from "vitest";
import { type Repository, repositoryOf } from "../repository/repository.ts";
import { repositoryWith } from "../repository/testing/repository.ts";
import { findStacks } from "./choices.ts";
import { readStack } from "./read.ts";

const MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";
const HELMFILE = "environments: {test: {}, live: {}}\n---\nreleases:\n  - name: web\n    chart: acme/web\n";

function flux(path: string): string {
  return `---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: ${path.replaceAll("/", "-")}}
spec: {path: ${path}, sourceRef: {kind: GitRepository, name: flux-system}}\n`;
}

test.each([
  ["", { "helmfile.yaml": HELMFILE }, "helmfile"],
  ["live.yaml", { "live.yaml": HELMFILE }, "helmfile"],
  ["a", { "a/b.yaml": flux("c") }, "flux"],
  ["kustomization.yaml", { "kustomization.yaml": flux("c") }, "flux"],
  ["kustomization.yaml", { "kustomization.yaml": "resources: [a.yaml]", "a.yaml": MAP }, "manifests"],
])("%j in %j is recognised", async (path, files, tool) => {
  expect((await readStack(repositoryWith(files), path)).tool).toBe(tool);
});

test("a path with nothing to read says so", async () => {
  const repository = repositoryWith({ "a/values.yaml": "a: 1" });
  await expect(readStack(repository, "a")).rejects.toThrow("a holds no helmfile and no Kubernetes objects");
  await expect(readStack(repository, "b")).rejects.toThrow("there is no file or folder b");
});

test("UTF-16 with CRLF gives the same objects and lines", async () => {
  const text = `${MAP}---\n${MAP.replace("name: a", "name: b")}`;
  const saved = repositoryOf(
    new Map([["a.yaml", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")]]),
  );
  expect(await readStack(saved, "a.yaml")).toEqual(
    await readStack(repositoryWith({ "a.yaml": text }), "a.yaml"),
  );
});

test("the choices are the clusters and environments that nothing else deploys", async () => {
  const choices = await findStacks(
    repositoryWith({
      "apps/kustomization.yaml": "resources: [web/sync.yaml]",
      "apps/web/sync.yaml": flux("apps/web/app"),
      "apps/web/app/a.yaml": MAP,
      "apps/retired/sync.yaml": flux("apps/retired/app"),
      "clusters/live/a.yaml": flux("apps"),
      "clusters/test/a.yaml": flux("apps/web/app"),
      "tools/helmfile.yaml": HELMFILE,
    }),
  );
  expect(choices.filter(({ tool }) => tool === "flux").map(({ path }) => path)).toEqual([
    "clusters/live",
    "clusters/test",
  ]);
  expect(choices).toContainEqual(
    expect.objectContaining({ path: "tools/helmfile.yaml", environment: "live" }),
  );
});

test("ten times the parts take ten times the reads", async () => {
  async function reads(count: number): Promise<number> {
    const names = Array.from({ length: count }, (_, index) => `app${index}`);
    const files = Object.fromEntries(names.map((name) => [`${name}/a.yaml`, MAP]));
    const inner = repositoryWith({ ...files, "cluster/a.yaml": names.map(flux).join("") });
    let total = 0;
    const counting: Repository = {
      read: (path) => (total++, inner.read(path)),
      list: (path) => (total++, inner.list(path)),
    };
    await readStack(counting, "cluster");
    await findStacks(counting);
    return total;
  }
  expect(await reads(200)).toBeLessThan(11 * (await reads(20)));
});
