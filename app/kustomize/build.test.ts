import { expect, test } from "vitest";
import { withModules } from "../gotemplate/functions.ts";
import { canonicalJson } from "../json/value.ts";
import { asDocument } from "../repository/manifest.ts";
import { topOf } from "../repository/place.ts";
import { repositoryWith } from "../repository/testing/repository.ts";
import { type Build, buildKustomization } from "./build.ts";
import { postRender } from "./post-render.ts";
import { CASES } from "./testing/cases.ts";
import recorded from "./testing/recorded.json";

const MAP = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  one: '1'\n  two: '2'\n";

function build(files: Record<string, string>): Build {
  return buildKustomization(repositoryWith(files), "", topOf(""));
}

test.each(Object.entries(CASES))("as in kustomize, %s", async (claim, files) => {
  const { manifests } = await withModules(() => build(files));
  expect(manifests.map(({ object }) => canonicalJson(object)).sort()).toEqual(
    recorded[claim as keyof typeof recorded],
  );
});

test.each([
  ["resources:\n  - a.yaml\n  - gone.yaml", "kustomization.yaml, line 3: there is no file gone.yaml"],
  ["\nresources: [../up]", "kustomization.yaml, line 2: ../up leads outside the repository"],
  ["resources: [loop]", "loop/kustomization.yaml, line 1: these include each other in a cycle: . → loop → ."],
  ["resources: [bad.yaml]", "bad.yaml, line 10: "],
  ["resources: [a.yaml, a.yaml]", "already has ConfigMap/a"],
  ["patches:\n  - path: a.yaml", "a.yaml, line 1: kustomize has no ConfigMap/a for this patch"],
  [
    "resources: [a.yaml]\npatches:\n  - target: {name: a}\n    patch: '[{op: remove, path: /spec}]'",
    'kustomization.yaml, line 4: "remove /spec" does not apply to ConfigMap/a',
  ],
])("%j is refused with its file and line", (kustomization, message) => {
  const files = {
    "a.yaml": MAP,
    "bad.yaml": `${MAP}---\na: 1\n\tb: 2`,
    "loop/kustomization.yaml": "resources: [..]",
  };
  expect(() => build({ ...files, "kustomization.yaml": kustomization })).toThrow(message);
});

test("overlays that double at each level stop at a limit", () => {
  const levels = Array.from({ length: 40 }, (_, level) => [
    `${level}/kustomization.yaml`,
    `resources: [../${level + 1}, ../${level + 1}]`,
  ]);
  const files = {
    ...Object.fromEntries(levels),
    "40/kustomization.yaml": "",
    "kustomization.yaml": "resources: ['0']",
  };
  expect(() => build(files)).toThrow("past the limit");
});

test("a remote base is not checked, and patches that may be for it are no error", () => {
  const { manifests, unread } = build({
    "kustomization.yaml":
      "resources:\n  - a.yaml\n  - https://example.com/base.yaml\npatches: [{path: b.yaml}, {path: 'https://example.com/patch.yaml'}]",
    "a.yaml": MAP,
    "b.yaml": MAP.replace("name: a", "name: b"),
  });
  expect(manifests).toHaveLength(1);
  expect(unread).toMatchObject([
    { maySupply: "objects", at: { file: "kustomization.yaml", line: 3 } },
    { maySupply: "values" },
  ]);
});

test("a field is placed at the last patch that sets it, or else where it is first written", () => {
  const repository = repositoryWith({
    "kustomization.yaml": "resources: [a.yaml]\npatches: [{path: patch.yaml}]",
    "a.yaml": `# Above\n---\n${MAP}`,
    "patch.yaml": MAP.replace("  one: '1'\n  two: '2'", "  two: '3'"),
  });
  const { placeOf } = asDocument(repository, buildKustomization(repository, "", topOf("")).manifests[0]!);
  expect(placeOf("data", "one")).toEqual({ file: "a.yaml", line: 8, document: 0, path: ["data", "one"] });
  expect(placeOf("data", "two")).toMatchObject({ file: "patch.yaml", line: 6 });
});

test("what the overlays do to a chart's objects is kept for when it is rendered", () => {
  const { charts } = build({
    "kustomization.yaml": "resources: [base]\nnamespace: shop",
    "base/kustomization.yaml": "helmCharts: [{name: web}]\npatches: [{path: a.yaml}]",
    "base/a.yaml": MAP,
  });
  const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" } };
  const [rendered] = postRender([{ object, at: topOf("t.yaml"), patchedAt: [] }], charts[0]!.transformations);
  expect(rendered?.object).toMatchObject({ metadata: { namespace: "shop" }, data: { one: "1" } });
});
