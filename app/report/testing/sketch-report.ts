import type { ChartUse } from "../../helm/types.ts";
import type { Finding, Report, ReportObject, Step } from "../types.ts";

const PHASES = ["crds", "render", "check", "pre-hooks", "release", "post-hooks"] as const;
const ROLES = new Map<string, ReportObject["role"]>([
  ["CustomResourceDefinition", "crd"],
  ["ValidatingWebhookConfiguration", "webhook"],
  ["APIService", "api-service"],
]);

type Sketch = Partial<ReportObject> & { id: string; phase?: Step["phase"] };

export function sketchChart(id: string, rest: Partial<ChartUse> = {}): ChartUse {
  const parent = id.includes("/") ? id.slice(0, id.lastIndexOf("/")) : undefined;
  const name = id.split("/").at(-1)!;
  return { id, parent, name, version: "1.0.0", library: false, folder: "", enabled: true, tags: [], ...rest };
}

export function sketchFinding(objectIds: string[], rest: Partial<Finding> = {}): Finding {
  const words = { message: "", why: "", advice: "" };
  return {
    id: objectIds.join(),
    rule: "invalid-cr",
    severity: "error",
    ...words,
    objects: objectIds,
    objectIds,
    fixes: [],
    ...rest,
  };
}

/** A report of an install, from `Kind/name` ids in Helm's order. Each change of kind starts a wave. */
export function sketchReport(
  sketches: (string | Sketch)[],
  rest: Partial<Report> & { stopsAt?: Step["phase"] } = {},
): Report {
  const stop = rest.stopsAt ? PHASES.findIndex((phase) => phase === rest.stopsAt) : Infinity;
  let wave = 0;
  let lastKind = "";
  const objects = sketches.map((sketch): ReportObject => {
    const { phase = "release", ...given } = typeof sketch === "string" ? ({ id: sketch } as Sketch) : sketch;
    const [kind = "", name = ""] = given.id.split("/");
    if (kind !== lastKind) wave++;
    lastKind = kind;
    const step = PHASES.findIndex((known) => known === phase);
    return {
      apiVersion: "v1",
      kind,
      name,
      chart: "shop",
      role: ROLES.get(kind) ?? (/^(Widget|Gadget)/.test(kind) ? "custom" : "other"),
      delivery: phase === "crds" ? "crds" : phase === "release" ? "template" : "hook",
      step,
      wave,
      effect: "create",
      status: step > stop ? "unreached" : "done",
      source: { file: "templates/all.yaml", line: 1 },
      ...given,
    };
  });
  const succeeds = !rest.stopsAt;
  return {
    formatVersion: 1,
    chart: { name: "shop", version: "1.0.0", sha256: "" },
    scenario: {
      helm: 4,
      kubeVersion: "1.34",
      operation: "install",
      release: "demo",
      namespace: "default",
      flags: {},
      apiVersions: [],
      valueSources: 0,
      clusterFiles: 0,
    },
    outcome: { succeeds, message: "", verdict: succeeds ? "installs" : "fails", headline: "" },
    helms: [],
    assumptions: [],
    steps: PHASES.map((phase, index) => ({
      phase,
      action: phase === "render" || phase === "check" ? "check" : "apply",
      objects: objects.filter((object) => object.step === index).map((object) => object.id),
      status: index < stop ? "done" : index === stop ? "failed" : "unreached",
    })),
    lost: [],
    findings: [],
    charts: [sketchChart("shop")],
    objects,
    needs: [],
    ledger: [],
    ...rest,
  };
}
