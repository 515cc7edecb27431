import { expect, it } from "vitest";
import { chartFromFiles } from "../archive/source.ts";
import { resolveChart } from "../helm/chart/resolve.ts";
import { renderUnlessKnown } from "./remembered.ts";

const release = { name: "demo", namespace: "demo", isUpgrade: false, revision: 1 };

function renderer(action) {
  const files = {
    "Chart.yaml": "apiVersion: v2\nname: a\nversion: 1.0.0",
    "templates/a.yaml": `a: ${action}`,
  };
  const resolved = resolveChart(chartFromFiles("a", files), [], 4);
  return (context) =>
    renderUnlessKnown(resolved, {
      release,
      kubeVersion: "1.34.0",
      apiVersions: [],
      offline: false,
      randomness: "seeded",
      ...context,
    });
}

it("is shared between clusters that give the same answers", async () => {
  const render = renderer('{{ .Capabilities.APIVersions.Has "a/v1" }}{{ lookup "v1" "Secret" "" "a" }}');
  expect(await render({ apiVersions: ["v1", "b/v1"], lookup: () => undefined })).toBe(await render({}));
});

it.each([
  ['{{ .Capabilities.APIVersions.Has "a/v1" }}', { apiVersions: ["a/v1"] }],
  ['{{ has "a/v1" .Capabilities.APIVersions }}', { apiVersions: ["a/v1"] }],
  ["{{ len .Capabilities.APIVersions }}", { apiVersions: ["a/v1"] }],
  ["{{ toJson . | sha256sum }}", { apiVersions: ["a/v1"] }],
  ['{{ (lookup "v1" "Secret" "" "a").kind }}', { apiVersions: ["v1"], lookup: () => ({ kind: "Secret" }) }],
  ["{{ .Release.Revision }}", { release: { ...release, revision: 2 } }],
  ["{{ .Capabilities.KubeVersion.Minor }}", { kubeVersion: "1.30.0" }],
])("is made anew where %s differs", async (action, other) => {
  const render = renderer(action);
  const texts = [];
  for (const context of [{}, other, {}, other]) texts.push((await render(context)).manifest[0].text);
  expect(texts[1]).not.toBe(texts[0]);
  expect(texts.slice(2)).toEqual(texts.slice(0, 2));
});
