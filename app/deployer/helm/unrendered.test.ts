import { expect, test } from "vitest";
import { reportOn } from "../../analysis/testing/check.ts";
import { crd } from "../../deployment/testing/manifests.ts";
import { claim } from "../../deployment/testing/workloads.ts";

const previous = { "templates/a.yaml": [claim(), crd("Lamp")] };
const rulesOf = async (chart, options) => (await reportOn(chart, options)).findings.map(({ rule }) => rule);

test.each([
  ["fails", '{{ fail "no" }}'],
  ["fails in a helper", '{{ include "check" . }}'],
  ["does not parse", "{{ if }}"],
  ["gives no YAML", "a: b: c"],
])("an upgrade deletes nothing of a template that %s", async (_, text) => {
  const chart = {
    "templates/a.yaml": text,
    "templates/_h.tpl": '{{ define "check" }}{{ required "set it" .Values.it }}{{ end }}',
  };
  expect(await rulesOf(chart, { previous })).toEqual(["render-error"]);
});

test("a loss still shows beside another template's failure", async () => {
  expect(await rulesOf({ "templates/b.yaml": '{{ fail "no" }}' }, { previous })).toContain("data-deleted");
});
