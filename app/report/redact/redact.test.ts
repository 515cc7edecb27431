import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { completeReport } from "../../analysis/complete.ts";
import { diagnose } from "../../analysis/diagnose.ts";
import { chartFromFiles, withEdits } from "../../archive/source.ts";
import { toBytes } from "../../input/text.ts";
import { DEFAULT_SCENARIO } from "../../plan/scenario.ts";
import { toHtml } from "../../exports/html.ts";
import { includedChart } from "../included-chart.ts";
import { decodeLink, encodeLink } from "../link.ts";
import { toMarkdown } from "../../exports/markdown.ts";
import { toSarif } from "../sarif.ts";
import { toSavedReport } from "../saved.ts";
import { toSvg } from "../../graph/draw/report-svg.ts";
import { sampleFinding } from "../testing/sample-report.ts";
import { redact } from "./redact.ts";

const base64 = (text) => Buffer.from(text).toString("base64");
const set = (text) => ({ kind: "set", text });
const file = (text, name = "values.yaml") => ({ kind: "file", name, text });

const crd = (size = "{type: string, enum: [small, large]}", metadata = "") => `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com, ${metadata}}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: ${size}
`;
const widget = (name = "main", size = "small", metadata = "") => `
apiVersion: example.com/v1
kind: Widget
metadata:
  name: ${name}
  ${metadata}
spec:
  size: ${size}
`;
const secret = (data) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n${data}\n`;

function diagnoseChart(files, scenario = {}) {
  const chart = chartFromFiles("shop", {
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0",
    ...files,
  });
  return diagnose({ chart }, { ...DEFAULT_SCENARIO, ...scenario });
}

async function share(files, scenario, choices) {
  const diagnosis = await diagnoseChart(files, scenario);
  const report = await completeReport(diagnosis);
  return { report, ...redact({ report, review: {}, omitted: [] }, diagnosis, choices) };
}

/** The forms that show the marker. Only "unredacted" should, and it must, or the test would prove nothing. */
async function formsWith(marker, { report, shared }) {
  const forms = {
    unredacted: JSON.stringify(report),
    link: toSavedReport(await decodeLink((await encodeLink(shared)).fragment)),
    json: toSavedReport(shared),
    html: toHtml(shared),
    markdown: toMarkdown(shared.report),
    sarif: toSarif(shared.report),
    svg: toSvg(shared.report).svg,
  };
  return Object.keys(forms).filter((name) => marker.test(forms[name]));
}

/** What is left of a message, whether or not a rule would write it today. */
async function censored(message, scenario, files = {}) {
  const diagnosis = await diagnoseChart(files, scenario);
  const report = { ...diagnosis.report, findings: [sampleFinding({ message, objectIds: [] })] };
  return redact({ report, review: {}, omitted: [] }, diagnosis).shared.report.findings[0].message;
}

describe("a value stays out of the link and every export", () => {
  test.each([
    ["", /swordfish|quayside/i],
    ["| upper", /SWORDFISH/],
    ['| replace "-" "" | title', /Swordfish/],
    ["| trunc 5", /sword/],
    ["| trunc -6", /ayside/],
    ['| printf "x%sy"', /swordfish/],
    ["| b64enc", new RegExp(base64("swordfish"))],
    ['| printf "a:%s" | b64enc', new RegExp(base64("a:swordfish-"))],
    ["| sha256sum", new RegExp(createHash("sha256").update("swordfish-quayside").digest("hex").slice(0, 8))],
  ])("as an invalid field, through %j", async (pipe, marker) => {
    const files = {
      "crds/w.yaml": crd(),
      "templates/w.yaml": widget("main", `{{ .Values.size ${pipe} | quote }}`),
    };
    expect(await formsWith(marker, await share(files, { values: [set("size=swordfish-quayside")] }))).toEqual(
      ["unredacted"],
    );
  });

  test("as an object's name, and the review still finds its finding", async () => {
    const files = { "crds/w.yaml": crd(), "templates/w.yaml": widget("{{ .Values.team }}-main", "huge") };
    const diagnosis = await diagnoseChart(files, { values: [file("team: swordfish")] });
    const { report } = diagnosis;
    const review = { [report.findings[0].id]: { decision: "later" }, "of another scenario": { note: "x" } };
    const selection = { kind: "object", id: "Widget/swordfish-main" };
    const { shared } = redact({ report, review, selection, omitted: [] }, diagnosis);

    expect(await formsWith(/swordfish/, { report, shared })).toEqual(["unredacted"]);
    expect(shared.review).toEqual({ [shared.report.findings[0].id]: { decision: "later" } });
    expect(shared.selection.id).toBe("Widget/[hidden-1]-main");
    expect(shared.report.findings[0].objectIds).toContain(shared.selection.id);
  });

  test("as the message of a fail", async () => {
    const files = {
      "templates/a.yaml": '{{ fail (printf "bad: %s" (.Values.motto | splitList " " | last)) }}',
    };
    expect(
      await formsWith(/swordfish/, await share(files, { values: [file("motto: the word is swordfish")] })),
    ).toEqual(["unredacted"]);
  });

  test("in the diff and commands of a fix", async () => {
    const files = {
      "templates/crd.yaml": crd(undefined, "labels: {team: {{ .Values.team }} }"),
      "templates/w.yaml": widget(),
    };
    expect(await formsWith(/swordfish/, await share(files, { values: [set("team=swordfish")] }))).toEqual([
      "unredacted",
    ]);
  });

  test("after a fix has written it into the chart", async () => {
    const original = (await diagnoseChart({ "templates/w.yaml": widget() })).charts;
    const chart = withEdits(original.chart, new Map([["templates/w.yaml", toBytes(widget("swordfish"))]]));
    const diagnosis = await diagnose({ chart }, { ...DEFAULT_SCENARIO, values: [set("team=swordfish")] });
    const { report } = diagnosis;
    const { shared } = redact(
      { report, review: {}, omitted: [] },
      { ...diagnosis, original },
      { chart: true },
    );
    expect(await formsWith(/swordfish/, { report, shared })).toEqual(["unredacted"]);
  });

  test.each([
    ['got "p@ss\\"w0rd!"', file(`a: 'p@ss"w0rd!'`), 'got "[hidden-1]"'],
    ["got #p4ssw0rd!!", file("a: '#p4ssw0rd!!'"), "got [hidden-1]"],
    ["got !@#$%^&*", file("a: '!@#$%^&*'"), "got [hidden-1]"],
    ['got "up the hill\\nand down"', file('a: "up the hill\\nand down"'), 'got "[hidden-1]\\n[hidden-2]"'],
    ["got пароль", set("a=пароль"), "got [hidden-1]"],
    ["got 10.0.3.7", set("a=10.0.3.7"), "got [hidden-1]"],
    ["got 48213", set("a=48213"), "got [hidden-1]"],
    ["got swordfish", file("teams: {swordfish: true}"), "got [hidden-1]"],
    ["-f values/quayside.yaml", file("", "quayside.yaml"), "-f values/[hidden-1]"],
    ["--set name=shop, for shop", set("name=shop"), "--set name=[hidden-1], for shop"],
    [
      "--set port=7,enabled=true 7 times",
      set("port=7,enabled=true"),
      "--set port=[hidden-1],enabled=true 7 times",
    ],
  ])("in %j", async (message, source, expected) => {
    expect(await censored(message, { values: [source] })).toBe(expected);
  });

  test("when a later flag overrides it, or only the previous release had it", async () => {
    const scenario = { values: [set("a=swordfish"), set("a=x")], previousValues: [set("a=quayside")] };
    expect(await censored("swordfish quayside", scenario)).toBe("[hidden-1] [hidden-2]");
  });
});

describe("the report stays useful", () => {
  const files = { "templates/crd.yaml": crd(), "templates/w.yaml": widget() };

  test("with no values, cluster or Secrets, nothing changes", async () => {
    const { report, shared } = await share(files);
    expect(shared).toEqual({ report, review: {}, omitted: [], hidden: 0 });
  });

  test("short, common and chart-default words stay, and the sender is told", async () => {
    const values = [file("a: 1\nb: late\nc: Widget\nd: Helm cannot reach our servers at night\ne: error")];
    const { report, shared, valuesShown } = await share(files, { values });
    expect(shared.report).toEqual(report);
    expect(valuesShown).toEqual(expect.arrayContaining(["a", "b", "c"]));
    expect(valuesShown).not.toContain("d");
  });

  test("a Secret that holds the chart's name does not blank the name", async () => {
    const withSecret = { "templates/s.yaml": secret("stringData:\n  user: {{ .Chart.Name }}") };
    expect(await censored("shop fails", {}, withSecret)).toBe("shop fails");
  });
});

describe("Secret data stays out", () => {
  test.each([
    "stringData:\n  password: swordfish",
    `data:\n  password: ${base64("swordfish")}`,
    'data:\n  password: {{ .Values.password | default "swordfish" | b64enc }}',
    "stringData:\n  config: |\n    password = swordfish",
    "stringData: {password: swordfish}",
  ])("of the excerpt of a template that does not render: %j", async (data) => {
    const files = {
      "templates/s.yaml": secret(`${data}\n  {{ required "a token is needed" .Values.token }}`),
    };
    const result = await share(files);
    expect(await formsWith(new RegExp(`swordfish|${base64("swordfish")}`), result)).toEqual(["unredacted"]);
    expect(result.shared.report.findings[0].excerpt.lines.join()).toContain('required "a token is needed"');
  });

  test("where it is a default in values.yaml, or a common word", async () => {
    const files = {
      "values.yaml": "password: swordfish",
      "templates/s.yaml": secret("stringData:\n  a: {{ .Values.password }}\n  pin: default"),
    };
    const message = "password: swordfish, pin: default, by default";
    expect(await censored(message, {}, files)).toBe("password: [hidden-1], pin: [hidden-2], by default");
  });
});

describe("cluster content stays out", () => {
  const cluster = (...documents) => [{ name: "dump.yaml", text: documents.join("\n---\n") }];

  test("the owner of a CRD, though the CRD is named and the sender told", async () => {
    const owned = crd(undefined, "annotations: {meta.helm.sh/release-name: swordfish}");
    const result = await share({ "templates/crd.yaml": crd() }, { cluster: cluster(owned) });
    expect(await formsWith(/swordfish/, result)).toEqual(["unredacted"]);
    expect(result.shared.report.outcome.message).toContain('"meta.helm.sh/release-name"');
    expect(result.clusterShown).toEqual(["CustomResourceDefinition/widgets.example.com"]);
  });

  test("the names of objects that would be lost", async () => {
    const scenario = {
      operation: "uninstall",
      cluster: cluster(widget("swordfish", "small", "namespace: quayside")),
    };
    const result = await share({ "templates/crd.yaml": crd() }, scenario);
    expect(await formsWith(/swordfish|quayside/, result)).toEqual(["unredacted"]);
    expect(result.shared.report.lost).toHaveLength(2);
  });

  test("a Secret's data, in a List too", async () => {
    const list = {
      kind: "List",
      items: [
        { apiVersion: "v1", kind: "Secret", metadata: { name: "s" }, data: { a: base64("swordfish") } },
      ],
    };
    expect(await censored("swordfish", { cluster: cluster(JSON.stringify(list)) })).toBe("[hidden-1]");
  });
});

describe("what the sender chooses to include", () => {
  test("values come merged and without comments, less those that reach a Secret or are named like one", async () => {
    const files = {
      "templates/s.yaml": secret("data:\n  a: {{ .Values.login | b64enc }}"),
      "templates/w.yaml": widget("{{ .Values.team }}-{{ .Values.login }}"),
    };
    const text = "team: quayside # marlin\nlogin: swordfish\nenv: [{name: API_TOKEN, value: marlin}]";
    const result = await share(files, { values: [file(text), set("db.password=marlin")] }, { values: true });
    expect(await formsWith(/swordfish|marlin/, result)).toEqual(["unredacted"]);
    expect(result.shared.values.current).toContain("login: '[hidden]'\nteam: quayside\n");
    expect(result.shared.report.objects.map(({ name }) => name)).toContain("quayside-[hidden-1]");
  });

  test("a small chart gives the same report again, without the files that .helmignore hides", async () => {
    const files = {
      ".helmignore": ".env\ncrds/",
      ".env": "swordfish",
      "crds/w.yaml": crd(),
      "templates/w.yaml": widget(),
    };
    const { report, shared } = await share(files, {}, { chart: true });
    const chart = includedChart(await decodeLink((await encodeLink(shared)).fragment));
    expect([...chart.files.keys()]).not.toContain(".env");
    expect(await completeReport(await diagnose({ chart }, DEFAULT_SCENARIO))).toEqual(report);
  });

  test("a large chart is left out, with the reason", async () => {
    const { shared, chartObstacle } = await share({ "README.md": "x".repeat(50_000) }, {}, { chart: true });
    expect([shared.chartFiles, chartObstacle]).toEqual([undefined, "it is larger than 48 KiB"]);
  });
});
