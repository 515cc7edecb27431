import { expect, test } from "vitest";
import { configMap, crd } from "../deployment/testing/manifests.ts";
import { compareCharts } from "./compare.ts";
import { check } from "./testing/check.ts";

const newer = crd("Lamp", { fields: { colour: { type: "string" } } });
const NOTHING = { added: [], changed: [], deleted: [] };
const compare = async (chart, options) => compareCharts(await check(chart, options));

test("an upgrade that fails its check applies nothing", async () => {
  const comparison = await compare(
    { "templates/all.yaml": [newer, configMap("new")] },
    { previous: { "crds/lamp.yaml": crd("Lamp"), "templates/old.yaml": configMap("old") } },
  );
  expect(comparison).toMatchObject({
    crds: [{ change: "changed", applied: false, blocked: true }],
    objects: NOTHING,
    blocked: { added: ["ConfigMap/new"], deleted: ["ConfigMap/old"] },
  });
});

const partWay = { "templates/all.yaml": [newer, configMap("Not Valid")] };
const previous = { "templates/all.yaml": [crd("Lamp"), configMap("old")] };

test("one that fails part-way has not applied what was refused, nor deleted anything", async () => {
  const { objects, blocked } = await compare(partWay, { previous });
  expect(objects).toMatchObject({ added: [], deleted: [] });
  expect(blocked).toMatchObject({ added: ["ConfigMap/Not Valid"], deleted: ["ConfigMap/old"] });
});

test("one that is rolled back leaves nothing applied", async () => {
  expect(await compare(partWay, { previous, flags: "--atomic" })).toMatchObject({
    crds: [{ applied: false, blocked: true }],
    objects: NOTHING,
  });
});

test("one that succeeds has nothing blocked", async () => {
  const comparison = await compare({ "templates/all.yaml": newer }, { previous });
  expect(comparison).toMatchObject({ crds: [{ applied: true }], objects: { deleted: ["ConfigMap/old"] } });
  expect(JSON.stringify(comparison)).not.toContain("blocked");
});

test("a CRD that changes only its short names is listed", async () => {
  const renamed = crd("Lamp", { spec: { names: { kind: "Lamp", plural: "lamps", shortNames: ["lp"] } } });
  expect((await compare({ "templates/all.yaml": renamed }, { previous })).crds).toMatchObject([
    { change: "changed", applied: true, fields: [{ detail: "short names: none → lp" }] },
  ]);
});

test("what a failing template held is not called removed", async () => {
  expect(await compare({ "templates/all.yaml": '{{ fail "no" }}' }, { previous })).toMatchObject({
    crds: [],
    blocked: NOTHING,
  });
});
