import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { alarms, reportOn } from "../../analysis/testing/check.ts";
import { crd, hook, operator, resource, webhook, yamlOf } from "../../deployment/testing/manifests.ts";
import { entitled, podSpec, running, task } from "../../deployment/testing/pods.ts";

/** A Secret named token. */
const BZIPPED =
  "QlpoOTFBWSZTWWlVq4MAAAjbgAAQQAAgEAkALivdCiAAVFGjIGjTI0ImmU2obKeUeKWU8AFbWF785A9ohJDQ8nJ1S9Dm3Z86s1Eh9xHxdyRThQkGlVq4MA==";
const NEW_CRD = crd("Widget", { fields: { size: { type: "integer" }, colour: { type: "string" } } });
const APPLY = "kubectl apply --server-side --force-conflicts -f";

function jobWith(event, container, files, spec = {}) {
  const metadata = { name: "files", annotations: hook(event, -1) };
  const mounts = { ...container, volumeMounts: [{ name: "files", mountPath: "/files/" }] };
  return [
    { apiVersion: "v1", kind: "ConfigMap", metadata, ...files },
    task(event, podSpec(mounts, { volumes: [{ name: "files", configMap: { name: "files" } }], ...spec })),
  ];
}

const shell = (script) => ({ command: ["/bin/sh", "-c", script] });
const PLAIN = { data: { "crd.yaml": yamlOf(NEW_CRD) } };

function upgrade(job, flags = "") {
  const widget = resource("Widget", { spec: { colour: "teal" } });
  const previous = { "crds/crd.yaml": crd("Widget") };
  return reportOn({ "crds/crd.yaml": NEW_CRD, "templates/all.yaml": [widget, job] }, { previous, flags });
}

it.each([
  ["a mounted folder", { command: `${APPLY} /files`.split(" ") }, PLAIN],
  [
    "an image's own kubectl",
    { image: "acme.test/kubectl:1", args: ["apply", "--filename=/files/crd.yaml"] },
    PLAIN,
  ],
  [
    "a pipe from gzip",
    shell(`zcat /files/crd.gz | ${APPLY} -`),
    { binaryData: { "crd.gz": gzipSync(yamlOf(NEW_CRD)).toString("base64") } },
  ],
  ["a loop", shell(`for f in /files/*.yaml; do\n  ${APPLY} "$f"\ndone`), PLAIN],
  ["a here-document", shell(`cat <<'END' | ${APPLY} -\n${yamlOf(NEW_CRD)}END`), {}],
  [
    "a mounted script",
    { command: ["sh", "/files/run.sh"] },
    { data: { ...PLAIN.data, "run.sh": `#!/bin/sh\n${APPLY} /files/crd.yaml` } },
  ],
])("a Job applies CRDs from %s", async (_, container, files) => {
  const report = await upgrade(jobWith("pre-upgrade", container, files));
  expect([report.outcome.succeeds, report.findings, report.unchecked]).toEqual([true, [], undefined]);
});

it("a Job reads what its init container unpacks from bzip2", async () => {
  const initContainers = [{ name: "unpack", image: "busybox", ...shell("bzcat /files/a.bz2 > /tmp/a.yaml") }];
  const job = jobWith(
    "pre-install",
    shell(`${APPLY} /tmp/a.yaml`),
    { binaryData: { "a.bz2": BZIPPED } },
    { initContainers },
  );
  expect((await reportOn({ "templates/all.yaml": [job, running("Deployment")] })).findings).toEqual([]);
});

it("a Job whose file is damaged is of unknown effect", async () => {
  const files = { binaryData: { "crds.bz2": BZIPPED.slice(0, 40) } };
  const report = await upgrade(
    jobWith("pre-upgrade", shell(`bzcat /files/crds.bz2 | ${APPLY} - --field-manager crds`), files),
  );
  expect(report.outcome).toMatchObject({ succeeds: false, partial: true });
});

it("a Job fails with kubectl, unless the script allows for that", async () => {
  const creating = (rest) =>
    upgrade(jobWith("pre-upgrade", shell(`kubectl create -f /files ${rest}`), PLAIN), "--helm 3");
  expect((await creating("")).outcome.message).toContain("job task failed: BackoffLimitExceeded");
  expect((await creating("|| true")).outcome.succeeds).toBe(true);
});

it("a Job that applies CRDs after the release comes too late", async () => {
  const report = await upgrade(jobWith("post-upgrade", shell(`${APPLY} /files`), PLAIN));
  expect([alarms(report), report.findings[0].details]).toEqual([
    ["crd-not-upgraded"],
    ["widgets.acme.test: Job/task applies it too late"],
  ]);
});

it("a Job's CRD is too late for the check of an install's manifest", async () => {
  const job = jobWith("pre-install", shell(`${APPLY} /files`), PLAIN);
  expect(alarms(await reportOn({ "templates/all.yaml": [job, resource("Widget")] }))).toEqual([
    "runtime-api",
  ]);
});

it("an unknown Job that may write CRDs is named in the verdict, and can be assumed to", async () => {
  const job = [
    task("pre-upgrade", podSpec({}, { serviceAccountName: "shop" })),
    ...entitled("apiextensions.k8s.io", "customresourcedefinitions", ["patch"], hook("pre-upgrade", -1)),
  ];
  expect((await upgrade(job)).unchecked).toMatchObject([
    { what: "whether Job/task applies the CRDs", assumable: true },
  ]);
  const assumed = await upgrade(job, "--assume-jobs");
  expect([assumed.outcome.succeeds, assumed.unchecked]).toEqual([true, undefined]);
  expect(assumed.assumptions).toContain("that Job/task does what is needed");
  expect((await upgrade(task("pre-upgrade", podSpec()), "--assume-jobs")).outcome.succeeds).toBe(false);
});

it.each([
  ["a webhook's certificate", { args: ["create", "--host=shop.demo.svc", "--secret-name=token"] }],
  ["a Secret with kubectl", shell("kubectl -n demo create secret generic token --from-literal=a=b")],
])("a Job makes %s, in time only before a wait", async (_, container) => {
  const install = (event) =>
    reportOn(
      { "templates/all.yaml": [task(event, podSpec(container)), running("Deployment")] },
      { flags: "--wait" },
    );
  expect((await install("pre-install")).findings).toEqual([]);
  expect(alarms(await install("post-install"))).toEqual(["never-ready"]);
});

it("an unknown Job that names a pod's Secret only after the wait is not checked", async () => {
  const job = task("post-install", podSpec({ args: ["--out=token"] }, { serviceAccountName: "shop" }));
  const chart = { "templates/all.yaml": [job, entitled("", "secrets", ["create"]), running("Deployment")] };
  expect((await reportOn(chart, { flags: "--wait" })).outcome).toMatchObject({
    succeeds: true,
    partial: true,
  });
});

it("a webhook answers after a Job that waits for its pod, and not after any Job", async () => {
  const install = async (container, flags?) => {
    const widget = resource("Widget", { annotations: hook("post-install", 1) });
    const templates = [operator(), webhook(["widgets"]), task("post-install", podSpec(container)), widget];
    return (await reportOn({ "crds/crd.yaml": crd("Widget"), "templates/all.yaml": templates }, { flags }))
      .outcome;
  };
  expect(await install(shell("kubectl rollout status deploy/operator"))).toMatchObject({ succeeds: true });
  expect(await install({})).toMatchObject({ succeeds: false, partial: true });
  expect(await install({}, "--assume-jobs")).toMatchObject({ succeeds: true });
});
