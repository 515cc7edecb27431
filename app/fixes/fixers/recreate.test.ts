import { expect, test } from "vitest";
import { reportOn } from "../../analysis/testing/check.ts";
import { ownedBy, resource, yamlOf } from "../../deployment/testing/manifests.ts";
import { claim, job, workload } from "../../deployment/testing/workloads.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

const chart = (...objects) => ({ "templates/all.yaml": objects });
const change = (before, after, rest?) => repairOf(chart(after), { previous: chart(before), ...rest });
const set = (claims, rest?) => workload("StatefulSet", { volumeClaimTemplates: claims, ...rest });
const secret = (type, rest?) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name: "login" },
  type,
  stringData: { password: "a" },
  ...rest,
});
const [old, wider] = [{ app: "web" }, { app: "web", tier: "front" }];
const grown = [set([claim()]), set([claim("data", { size: "2Gi" })])];

test("the finding names the part of a StatefulSet that the server leaves unnamed", async () => {
  const { findings } = await reportOn(chart(grown[1]), { previous: chart(grown[0]) });
  expect(findings).toMatchObject([
    {
      rule: "immutable-field",
      message: expect.stringContaining("spec.volumeClaimTemplates of StatefulSet/web"),
    },
  ]);
});

test.each([
  ["a claim template grows", "orphan", ...grown],
  [
    "a selector still takes the old pods",
    "orphan",
    workload("Deployment", { selector: wider }),
    workload("Deployment", { selector: old }),
  ],
  [
    "a selector no longer takes them",
    "background",
    workload("Deployment", { selector: old }),
    workload("Deployment", { selector: wider }),
  ],
  ["a StatefulSet's pods need one more volume", "background", set([claim()]), set([claim(), claim("logs")])],
  ["a Secret changes its type", "background", secret("Opaque"), secret("acme.test/login")],
])("where %s, the deletion has --cascade=%s", async (_, cascade, before, after) => {
  const { commands } = await fixed(change(before, after), "immutable-field", "recreate");
  expect(commands).toMatch(new RegExp(`^kubectl delete .*--cascade=${cascade} .*\nhelm upgrade`));
});

test("a Job is left to finish first", async () => {
  const { commands } = await fixed(change(job("a:1"), job("a:2")), "immutable-field", "recreate");
  expect(commands).toMatch(/status\.active.*\nkubectl delete/);
});

const deleting = { persistentVolumeClaimRetentionPolicy: { whenDeleted: "Delete" } };
const LOOKUP = '{{- $_ := lookup "v1" "Secret" .Release.Namespace "login" }}\n';
const filled = secret("Opaque", { metadata: { name: "login", ...ownedBy("demo") }, data: { token: "Yg==" } });

test.each([
  ["a claim shrinks", change(claim("data", { size: "2Gi" }), claim())],
  ["a claim template is renamed", change(set([claim()]), set([claim("store")]))],
  [
    "the claims would go with the pods",
    change(set([claim()], deleting), set([claim()], { ...deleting, selector: wider })),
  ],
  ["the chart reads its Secret back", change(secret("Opaque"), LOOKUP + yamlOf(secret("acme.test/login")))],
  [
    "another has written to the Secret",
    change(secret("Opaque"), secret("acme.test/login"), { cluster: [filled], helm: 3 }),
  ],
])("nothing is deleted where %s", async (_, repair) => {
  expect((await offered(repair, "immutable-field")).fixes).toEqual([]);
});

test("a deletion is not tried while another error would keep Helm from making the object again", async () => {
  const { fixes } = await offered(change(job("a:1"), [job("a:2"), resource("Lamp")]), "immutable-field");
  expect(fixes).toMatchObject([{ tried: false, doubt: expect.stringContaining("Job/migrate") }]);
});
