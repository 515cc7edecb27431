import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";

const chart = (apiVersion, kind) => ({ "templates/a.yaml": { apiVersion, kind, metadata: { name: "a" } } });

test.each(["-a cert-manager.io/v1", ""])(
  "a misspelt kind of a known project fails with %j",
  async (flags) => {
    const { outcome, findings } = await reportOn(chart("cert-manager.io/v1", "Certifcate"), { flags });
    expect(outcome.verdict).toBe("fails");
    expect(findings).toMatchObject([
      { rule: "missing-api", message: expect.stringContaining("Certificate") },
    ]);
  },
);

test("a kind that is like none of the project's says how to assume it", async () => {
  const { findings } = await reportOn(chart("cert-manager.io/v1", "Notary"), {
    flags: "-a cert-manager.io/v1",
  });
  expect(findings[0].advice).toContain("--api-versions cert-manager.io/v1/Notary");
});

test.each([
  ["cert-manager.io/v1", "Certificate", "cert-manager.io/v1"],
  ["cert-manager.io/v1", "Notary", "cert-manager.io/v1/Notary"],
  ["constraints.gatekeeper.sh/v1beta1", "RequiredLabels", "constraints.gatekeeper.sh/v1beta1"],
])("%s %s is served with -a %s", async (apiVersion, kind, assumed) => {
  expect((await reportOn(chart(apiVersion, kind), { flags: `-a ${assumed}` })).findings).toEqual([]);
});
