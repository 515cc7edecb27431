import type { SharedReport } from "../shared.ts";
import type { Finding, Report } from "../types.ts";
import { sketchChart, sketchFinding, sketchReport } from "./sketch-report.ts";

const CRD = "CustomResourceDefinition/widgets.example.com";
const source = { file: "templates/widget.yaml", line: 2 };

export function sampleFinding(rest: Partial<Finding> = {}): Finding {
  return sketchFinding(["Widget/main"], {
    id: "crd-too-late:example.com/Widget",
    rule: "crd-too-late",
    message: "Widget/main needs a CRD that arrives later.",
    why: "Helm checks every kind before it sends anything.",
    advice: "Move the CRD to crds/.",
    helmSays: 'no matches for kind "Widget" in version "example.com/v1"',
    source,
    excerpt: { firstLine: 1, lines: ["apiVersion: example.com/v1", "kind: Widget"] },
    details: ["Widget/main"],
    fixes: [
      {
        id: "move",
        title: "Move the CRD to crds/",
        changes: "chart",
        cost: "Helm never upgrades crds/.",
        tried: true,
        diff: "--- a/templates/crd.yaml\n+++ b/crds/crd.yaml\n",
        commands: ["helm install demo shop-1.0.0.tgz"],
      },
    ],
    ...rest,
  });
}

/** A failing install that uses nearly every field. */
export function sampleReport(rest: Partial<Report> = {}): Report {
  const outcome = {
    succeeds: false,
    message: "INSTALLATION FAILED",
    verdict: "fails",
    headline: "Fails before anything is installed",
  } as const;
  return sketchReport([{ id: CRD, chart: "shop/operator" }, "Service/shop", "Widget/main"], {
    chart: { name: "shop", version: "1.0.0", sha256: "5e".repeat(32) },
    steps: sketchReport([CRD, "Service/shop", "Widget/main"], { stopsAt: "check" }).steps,
    outcome,
    helms: [
      { helm: 3, ...outcome },
      { helm: 4, ...outcome },
    ],
    assumptions: ["an empty cluster"],
    charts: [sketchChart("shop"), sketchChart("shop/operator")],
    needs: [{ from: "Widget/main", to: CRD, api: "example.com/v1/Widget", state: "late" }],
    findings: [sampleFinding()],
    ledger: [
      {
        name: "widgets.example.com",
        group: "example.com",
        kind: "Widget",
        scope: "Namespaced",
        versions: [{ name: "v1", served: true, storage: true }],
        suppliers: [{ chart: "shop/operator", delivery: "template", source, object: CRD }],
        usedBy: ["Widget/main"],
        life: { install: "created", upgrade: "updated", skipCrds: "created", uninstall: "deleted" },
      },
    ],
    ...rest,
  });
}

export function sampleShared(rest: Partial<Report> = {}): SharedReport {
  const { id } = sampleFinding();
  return {
    report: sampleReport(rest),
    review: { [id]: { decision: "fix", note: "Before Friday's release" } },
    view: "crds",
    selection: { kind: "finding", id },
    hidden: 0,
    omitted: [],
  };
}

/** The sample with `text` in every place that a chart or a reviewer can write to. */
export function sampleSaying(text: string): SharedReport {
  const shared = sampleShared();
  const { report } = shared;
  const fixes = [{ ...sampleFinding().fixes[0]!, title: text, cost: text, diff: text, commands: [text] }];
  const words = {
    rule: text,
    message: text,
    why: text,
    advice: text,
    helmSays: text,
    assumes: text,
    diff: text,
  };
  const lists = { details: [text], objects: [text], when: [text], excerpt: { firstLine: 1, lines: [text] } };
  report.findings = [sampleFinding({ ...words, ...lists, source: { file: text, line: 1 }, fixes })];
  report.chart = { name: text, version: text, sha256: text };
  report.outcome = { ...report.outcome, headline: text };
  report.scenario.release = text;
  report.assumptions = report.lost = [text];
  report.charts[1]!.name = report.ledger[0]!.name = text;
  Object.assign(report.objects[2]!, { kind: text, name: text });
  return {
    ...shared,
    review: { [sampleFinding().id]: { note: text } },
    values: { current: text, previous: "" },
  };
}
