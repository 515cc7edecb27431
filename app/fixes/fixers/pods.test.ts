import { expect, it } from "vitest";
import { crd, hook, operator, resource, webhook } from "../../deployment/testing/manifests.ts";
import { entitled, podSpec, running, secret, task } from "../../deployment/testing/pods.ts";
import { claim } from "../../deployment/testing/workloads.ts";
import { fixed, offered, repairOf } from "../testing/fixing.ts";

const chartOf = (user, supplier) => ({ "templates/user.yaml": user, "templates/supplier.yaml": supplier });
const WAIT = { flags: { wait: true } };

it("makes what a hook needs a lighter hook", async () => {
  const { live } = await fixed(
    repairOf(chartOf(task("pre-install"), secret())),
    "hook-order",
    "supplier-first",
  );
  expect(live("Secret").metadata.annotations).toEqual(hook("pre-install,pre-upgrade", -1));
});

it("keeps an upgrade from deleting what has become a hook", async () => {
  const repair = repairOf(
    chartOf(
      task(
        "pre-upgrade",
        podSpec({ env: [{ name: "A", valueFrom: { secretKeyRef: { name: "token", key: "host" } } }] }),
      ),
      secret(undefined, { host: "db" }),
    ),
    {
      previous: { "templates/supplier.yaml": secret() },
    },
  );
  expect((await fixed(repair, "hook-order", "supplier-first")).live("Secret").data).toHaveProperty("host");
});

it("moves the Job, and never makes a claim a hook", async () => {
  const pod = podSpec({}, { volumes: [{ name: "v", persistentVolumeClaim: { claimName: "data" } }] });
  const { fixes } = await offered(repairOf(chartOf(task("pre-install", pod), claim())), "hook-order");
  expect(fixes.map(({ id }) => id)).toEqual(["post-install-hook"]);
});

it("moves a Job that makes a Secret before the wait, with its account", async () => {
  const maker = podSpec(
    { command: "kubectl create secret generic token".split(" ") },
    { serviceAccountName: "shop" },
  );
  const supplier = [
    task("post-install", maker),
    entitled("", "secrets", ["create"], hook("post-install", -1)),
  ];
  const { live } = await fixed(
    repairOf(chartOf(running("Deployment"), supplier), WAIT),
    "never-ready",
    "supplier-first",
  );
  expect(live("ClusterRole").metadata.annotations["helm.sh/hook"]).toBe("pre-install,post-install");
});

it("drops --wait, or lets a hook's Secret stay", async () => {
  const waiting = (annotations) => repairOf(chartOf(running("Deployment"), secret(annotations)), WAIT);
  expect((await fixed(waiting(hook("post-install")), "never-ready", "drop-wait")).commands).not.toContain(
    "--wait",
  );
  const { live } = await fixed(
    waiting(hook("pre-install", 0, "hook-succeeded")),
    "never-ready",
    "keep-supplier",
  );
  expect(live("Secret")).toBeDefined();
});

it("adds --wait for a post-install resource that meets a webhook", async () => {
  const widget = resource("Widget", { annotations: hook("post-install") });
  const chart = { "crds/crd.yaml": crd("Widget"), ...chartOf(widget, [operator(), webhook(["widgets"])]) };
  expect((await fixed(repairOf(chart), "webhook-not-ready", "add-wait")).commands).toContain("--wait");
});

it("upgrades a post-delete Job to a pre-delete one before the uninstall", async () => {
  const repair = repairOf(chartOf(task("post-delete"), secret()), { operation: "uninstall" });
  expect((await fixed(repair, "hook-order", "pre-delete-hook")).commands).toMatch(
    /helm upgrade[^]*helm uninstall/,
  );
});

it("deletes a resource with a finalizer while its operator runs", async () => {
  const chart = {
    "crds/crd.yaml": crd("Widget"),
    ...chartOf(resource("Widget", { finalizers: ["acme.test/x"] }), operator()),
  };
  const { commands } = await fixed(
    repairOf(chart, { operation: "uninstall", ...WAIT }),
    "stuck-finalizer",
    "delete-first",
  );
  expect(commands).toMatch(/kubectl delete[^]*helm uninstall/);
});
