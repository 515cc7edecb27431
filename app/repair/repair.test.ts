import { execFileSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { openChart } from "../archive/open.ts";
import { offerFixes } from "../fixes/offer.ts";
import { offered, outcomeOf, repairOf } from "../fixes/testing/fixing.ts";
import { toText } from "../text/encoding.ts";
import { configMap, crd, ownedBy, resource } from "../deployment/testing/manifests.ts";
import { applyFix, diagnoseRepair, fixAll, repairFiles } from "./repair.ts";

const LATE = { "templates/crd.yaml": crd("Widget"), "templates/widget.yaml": resource("Widget") };

describe("fixAll", () => {
  it("mends several problems, and leaves the one that a person must decide", async () => {
    const chart = {
      ...LATE,
      "crd/gadgets.yaml": crd("Gadget", { fields: { size: { minimum: 0 } } }),
      "templates/others.yaml": [
        resource("Gadget"),
        configMap("a", { namespace: "jobs" }),
        resource("Unknown"),
      ],
    };
    const start = repairOf(chart);
    const repair = await fixAll(start);
    expect((await outcomeOf(repair)).remaining).toEqual(["missing-api"]);
    expect(toText((await repairFiles(repair)).get("apply.sh"))).toContain("# Not fixed, missing-api:");
    expect(start.deployment.source.files.has("crd/gadgets.yaml")).toBe(true);
  });

  it("mends many findings of one rule in one step", async () => {
    const kinds = ["Aa", "Bb", "Cc", "Dd", "Ee", "Ff"];
    const broken = kinds.map((kind) => [
      `crds/${kind}.yaml`,
      crd(kind, { fields: { [kind]: { pattern: "a" } } }),
    ]);
    const repair = await fixAll(repairOf(Object.fromEntries(broken)));
    expect(repair.applied).toHaveLength(1);
    expect((await outcomeOf(repair)).remaining).toEqual([]);
  });

  it("changes its order where the best fix for one problem would take away the fix for another", async () => {
    const newer = crd("Widget", { fields: { colour: { type: "string" } } });
    const chart = { "templates/all.yaml": [newer, resource("Widget", { spec: { colour: "red" } })] };
    const repair = await fixAll(repairOf(chart, { cluster: crd("Widget", ownedBy("other")) }));
    expect((await outcomeOf(repair)).remaining).toEqual([]);
  });

  it("stops when it is cancelled", async () => {
    await expect(fixAll(repairOf(LATE), AbortSignal.abort())).rejects.toThrow(/aborted/);
  });
});

it("refuses a fix that is no longer on offer", async () => {
  const repair = repairOf(LATE);
  const { findingId } = await offered(repair, "crd-too-late");
  const mended = await applyFix(repair, findingId, "move-to-crds");
  await expect(applyFix(mended, findingId, "move-to-crds")).rejects.toThrow("no longer applies");
});

it("keeps the user's values out of the fixes that a report carries", async () => {
  const values = [
    { kind: "set", text: "password=hunter2" },
    { kind: "file", name: "hunter3.yaml", text: "token: hunter4\n" },
  ];
  const fixes = [...(await offerFixes(await diagnoseRepair(repairOf(LATE, { values })))).values()].flat();
  expect(fixes[0].commands.at(-1)).toMatch(/ -f values.yaml$/);
  expect(JSON.stringify(fixes)).not.toContain("hunter");
});

describe("the files", () => {
  it("install a chart that needs no fix, less what it ignores, with the user's flags and values", async () => {
    const values = [
      { kind: "file", name: "../env/my prod.yaml", text: "a: 1\n" },
      { kind: "set-file", text: "key=/etc/key.pem", files: [{ name: "/etc/key.pem", text: "secret" }] },
    ];
    const chart = { ".helmignore": "*.bak\n", "old.bak": "", "templates/a.yaml": configMap() };
    const repair = await fixAll(repairOf(chart, { values, flags: { atomic: true } }));
    const files = await repairFiles(repair);
    expect([...files.keys()]).toEqual([
      "shop-1.0.0.tgz",
      "apply.sh",
      "values/my_prod.yaml",
      "values/key.pem",
    ]);
    expect((await outcomeOf(repair)).commands).toBe(
      "helm install demo ./shop-1.0.0.tgz --namespace demo --create-namespace --rollback-on-failure -f values/my_prod.yaml --set-file key=values/key.pem",
    );
    const packed = await openChart({ kind: "archive", name: "shop.tgz", bytes: files.get("shop-1.0.0.tgz") });
    expect([...packed.files.keys()].sort()).toEqual([".helmignore", "Chart.yaml", "templates/a.yaml"]);
  });

  it("keep a name from the chart as one word, in commands and in comments", async () => {
    const name = "a'; echo out $(echo more)\necho line #";
    const repair = await fixAll(
      repairOf({ "templates/a.yaml": configMap("a", { namespace: name }) }, { set: ["a=$HOME `b`"] }),
    );
    const script = toText((await repairFiles(repair)).get("apply.sh"));
    const mocks = `kubectl() { printf '<%s>' "$@"; }; helm() { printf '<%s>' "\${@: -1}"; }\n`;
    expect(execFileSync("bash", ["-c", mocks + script], { encoding: "utf8" })).toBe(
      `<get><namespace/${name}><a=$HOME \`b\`>`,
    );
  });
});
