import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { snapshotScript } from "../cluster/snapshot.ts";
import { crd, list, ownedBy, resource, yamlOf } from "../deployment/testing/manifests.ts";
import { readClusterFiles } from "../kube/objects.ts";
import { releaseSecret } from "../release/testing/secrets.ts";
import { folderWith, stowage } from "./testing/run.ts";

const KUBECTL = `#!/bin/sh
cd "$(dirname "$0")"; echo "$*" >> calls
case "$*" in
  *version*) file=version ;; *jsonpath*) file=names ;; *secrets*) file=secrets ;; *crds,*) file=crds ;; *) file=resources ;;
esac
cat "$file" 2>/dev/null || { echo "Error from server (Forbidden): no $file" >&2; exit 1; }
`;
const ANSWERS = {
  version:
    "clientVersion:\n  gitVersion: v1.34.0\nserverVersion:\n  buildDate: today\n  gitVersion: v1.31.4-eks-1\n",
  crds: yamlOf(list(crd("Lamp", ownedBy("demo")))),
  secrets: yamlOf(list(releaseSecret(1, "deployed", [crd("Lamp")]))),
  names: "lamps.acme.test",
  resources: yamlOf(list(resource("Lamp", { namespace: "demo" }))),
};

function clusterWithout(...refused) {
  const answers = Object.entries(ANSWERS).filter(([name]) => !refused.includes(name));
  const folder = folderWith({ kubectl: KUBECTL, ...Object.fromEntries(answers) });
  chmodSync(`${folder}/kubectl`, 0o755);
  vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  return folder;
}

it("only reads, in the given context, and gives all that an uninstall needs", async () => {
  const folder = clusterWithout();
  const { status, stdout, stderr } = await stowage("snapshot", "--context", "staging");
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining("holds secrets") });
  for (const call of readFileSync(`${folder}/calls`, "utf8").trim().split("\n"))
    expect(call).toMatch(/^--context=staging (get|version) /);
  writeFileSync(`${folder}/cluster.yaml`, stdout);
  const check = await stowage(
    ..."check --uninstall --release demo -n demo --format json --cluster".split(" "),
    `${folder}/cluster.yaml`,
  );
  expect(JSON.parse(check.stdout)).toMatchObject({
    scenario: { kubeVersion: "1.31.4-eks-1" },
    lost: ["CustomResourceDefinition/lamps.acme.test", "Lamp/main"],
  });
});

it("gives the same objects as the page's command", async () => {
  const folder = clusterWithout();
  execFileSync("sh", ["-c", snapshotScript()], { cwd: folder });
  const objectsIn = (text) => readClusterFiles([{ name: "cluster.yaml", text }]);
  const objects = objectsIn((await stowage("snapshot")).stdout);
  expect(objects).toHaveLength(3);
  expect(objectsIn(readFileSync(`${folder}/cluster.yaml`, "utf8"))).toEqual(objects);
});

it("prints nothing without the release Secrets", async () => {
  clusterWithout("secrets");
  expect(await stowage("snapshot")).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("Forbidden"),
  });
});

it("says so where custom resources cannot be listed", async () => {
  clusterWithout("resources");
  expect(await stowage("snapshot")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("are missing"),
  });
});

it.each([
  ["check --uninstall", "needs the release's Secrets"],
  ["check --rollback 3", "--rollback=3"],
  ["check --rollback=last", "a whole number"],
  ["check --rollback --uninstall", "cannot be given together"],
])("stowage %s is refused", async (line, message) => {
  expect(await stowage(...line.split(" "))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
