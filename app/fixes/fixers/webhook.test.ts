import { expect, it } from "vitest";
import { crd, operator, resource, webhook, yamlOf } from "../../deployment/testing/manifests.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

const chart = (guard = webhook(["widgets"]), more = {}) => ({
  "crds/crd.yaml": crd("Widget"),
  "templates/all.yaml": [operator(), guard, resource("Widget")],
  ...more,
});

it("ranks the fix that waits for a pod last", async () => {
  const { fixes } = await offered(repairOf(chart()), "webhook-not-ready");
  expect(fixes.map(({ id }) => id)).toEqual([
    "fail-open",
    "create-resources-first",
    "pre-install-hook",
    "two-phases",
  ]);
});

it("fails open on the first install only", async () => {
  const { files } = await fixed(repairOf(chart()), "webhook-not-ready", "fail-open");
  expect(files["templates/all.yaml"]).toContain(
    "failurePolicy: {{ if $.Release.IsInstall }}Ignore{{ else }}Fail{{ end }}",
  );
});

it("uses a value for the failure policy", async () => {
  const guard = yamlOf(webhook(["widgets"], { failurePolicy: "{{ .Values.guard.policy }}" }));
  const repair = repairOf(chart(guard, { "values.yaml": "guard: { policy: Fail }\n" }));
  expect((await fixed(repair, "webhook-not-ready", "fail-open-by-value")).commands).toMatch(
    /--set guard.policy=Ignore$/,
  );
});

it.each([3, 4])("writes the resource before the webhook exists, under Helm %i", async (helm) => {
  const { commands } = await fixed(
    repairOf(chart(), { helm }),
    "webhook-not-ready",
    "create-resources-first",
  );
  expect(commands.includes("--server-side=false")).toBe(helm === 4);
});
