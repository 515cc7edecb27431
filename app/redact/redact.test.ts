import { createHash } from "node:crypto";
import { parse } from "yaml";
import { describe, expect, test } from "vitest";
import { completeReport } from "../analysis/complete.ts";
import { diagnose } from "../analysis/diagnose.ts";
import { toScenario } from "../flags/settings.ts";
import { includedChart } from "../report/included-chart.ts";
import { decodeLink, encodeLink } from "../link/link.ts";
import { sampleFinding } from "../report/testing/sample-report.ts";
import { redact } from "./redact.ts";
import {
  base64,
  crd,
  diagnoseChart,
  file,
  formsWith,
  secret,
  set,
  share,
  widget,
} from "./testing/sharing.ts";

/** What is left of a message, whether or not a rule would write it today. */
async function censored(message, scenario, files = {}) {
  const diagnosis = await diagnoseChart(files, scenario);
  const report = { ...diagnosis.report, findings: [sampleFinding({ message, objectIds: [] })] };
  return redact({ report, review: {}, omitted: [] }, diagnosis).shared.report.findings[0].message.replace(
    /hidden-\d+/g,
    "hidden",
  );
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

  test.each([
    [
      "{type: string, pattern: '^[a-z]{12}$'}",
      "set-string",
      "123",
      "'[hidden-1]' does not match pattern '^[a-z]{12}$'",
    ],
    [
      "{type: string, pattern: '^[a-z]{12}$'}",
      "set-string",
      "password",
      "at '/db/password': '[hidden-1]' does not",
    ],
    ["{type: integer, maximum: 9999}", "set", "84629173", "maximum: got [hidden-1], want 9,999"],
  ])("in the error of the schema %s, for --%s %s", async (rule, kind, value, expected) => {
    const schema = { properties: { db: { properties: { password: parse(rule) } } } };
    const files = { "values.schema.json": JSON.stringify(schema) };
    const { shared } = await share(files, { values: [{ kind, text: `db.password=${value}` }] });
    expect(shared.report.findings[0].message).toContain(expected);
  });

  test.each(["123", "x", "password", "default", "shop", "the", "true", "<>&", "!", "-", '"\\', "weak: it"])(
    "in the message of a fail, which keeps the chart's own words: %s",
    async (password) => {
      const fail =
        '{{ fail (printf "the password %s is too weak: set a longer one" (toJson .Values.password)) }}';
      const values = [file(JSON.stringify({ password }))];
      const { shared } = await share({ "templates/a.yaml": fail }, { values });
      expect(shared.report.findings[0].message).toMatch(
        /^The chart refuses to render: the password "?\[hidden-1\]"? is too weak: set a longer one$/,
      );
    },
  );

  test.each([
    ['got "p@ss\\"w0rd!"', file(`a: 'p@ss"w0rd!'`), 'got "[hidden]"'],
    ["got #p4ssw0rd!!", file("a: '#p4ssw0rd!!'"), "got [hidden]"],
    ["got !@#$%^&*", file("a: '!@#$%^&*'"), "got [hidden]"],
    ['got "up the hill\\nand down"', file('a: "up the hill\\nand down"'), 'got "[hidden]"'],
    ["got пароль", set("a=пароль"), "got [hidden]"],
    ["got 10.0.3.7", set("a=10.0.3.7"), "got [hidden]"],
    ["got 48213", set("a=48213"), "got [hidden]"],
    ["got swordfish", file("teams: {swordfish: true}"), "got [hidden]"],
    ["-f values/quayside.yaml", file("", "quayside.yaml"), "-f values/[hidden]"],
    ["got 84,629,173 or 8.4629173e+07", file("a: 84629173"), "got [hidden] or [hidden]"],
    [
      "--set port=7,enabled=true 7 objects",
      set("port=7,enabled=true"),
      "--set port=[hidden],enabled=true 7 objects",
    ],
  ])("in %j", async (message, source, expected) => {
    expect(await censored(message, { values: [source] })).toBe(expected);
  });

  test("when a later flag overrides it, or only the previous release had it", async () => {
    const scenario = { values: [set("a=swordfish"), set("a=x")], previousValues: [set("a=quayside")] };
    expect(await censored("swordfish quayside", scenario)).toBe("[hidden]");
  });
});

describe("the report stays useful", () => {
  const files = { "templates/crd.yaml": crd(), "templates/w.yaml": widget() };

  test("with no values, cluster or Secrets, nothing changes", async () => {
    const { report, shared } = await share(files);
    expect(shared).toEqual({ report, review: {}, omitted: [], hidden: 0 });
  });

  test("Stowage's own words and counts stay, though values are the same", async () => {
    const values = [file("a: 1\nb: late\nc: error\nd: Helm cannot reach our servers at night\ne: '-'\nf: /")];
    const { report, shared } = await share(files, { values });
    expect(shared.report).toEqual(report);
  });

  test("names, kinds and paths from the chart stay, though values and the cluster have their words", async () => {
    const own = { "crds/w.yaml": crd(), "templates/w.yaml": widget("{{ .Release.Name }}-admin", "huge") };
    const values = [file("user: admin\nkind: Widget\nfield: size\nfolder: templates")];
    const cluster = [{ name: "dump.yaml", text: widget("admin") }];
    const { report, shared } = await share(own, { values, cluster });
    expect(shared.report.objects).toEqual(report.objects);
    expect(shared.report.findings[0].message).toContain(
      "Widget/release-name-admin breaks its CRD's rules: spec.size",
    );
  });

  test("a word of no known origin is hidden, so a message that nobody marked cannot leak", async () => {
    expect(await censored("The chart refuses to render: zanzibar 77413 ~^~")).toBe(
      "The chart refuses to render: [hidden]",
    );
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

  test("where a template writes a password outside a Secret", async () => {
    const pod = 'env:\n  - name: DB_PASSWORD\n    value: swordfish\napiKey: quayside\n{{ fail "no" }}';
    expect(await formsWith(/swordfish|quayside/, await share({ "templates/p.yaml": pod }))).toEqual([
      "unredacted",
    ]);
  });

  test.each([
    "broker: {enabled: false, password: swordfish}",
    "broker:\n  enabled: false\n  # was: swordfish\n  url: amqp://a:swordfish@b",
    "broker:\n  enabled: false\n  notes: |\n    swordfish: true",
    "broker:\n  args:\n    - --auth=swordfish\n  enabled: false",
  ])("of the diff of a fix to the chart's own values: %j", async (values) => {
    const files = {
      "values.yaml": `${values}\n`,
      "templates/crd.yaml": `{{- if .Values.broker.enabled }}${crd(undefined, "annotations: {helm.sh/hook: pre-install}")}{{- end }}`,
      "templates/w.yaml": `${widget("main", "small", "annotations: {helm.sh/hook: post-install}")}`,
    };
    const result = await share(files);
    expect(await formsWith(/swordfish/, result)).toEqual(["unredacted"]);
    expect(JSON.stringify(result.shared)).toMatch(/\+[^+]*enabled: true/);
  });

  test("where it is a default in values.yaml", async () => {
    const files = {
      "values.yaml": "password: swordfish",
      "templates/s.yaml": secret("stringData:\n  a: {{ .Values.password }}"),
    };
    expect(await censored("got swordfish", {}, files)).toBe("got [hidden]");
  });
});

describe("cluster content stays out", () => {
  const cluster = (...documents) => [{ name: "dump.yaml", text: documents.join("\n---\n") }];

  test("the owner of a CRD, though the CRD is named", async () => {
    const owned = crd(undefined, "annotations: {meta.helm.sh/release-name: swordfish}");
    const result = await share({ "templates/crd.yaml": crd() }, { cluster: cluster(owned) });
    expect(await formsWith(/swordfish/, result)).toEqual(["unredacted"]);
    expect(result.shared.report.outcome.message).toContain('"meta.helm.sh/release-name"');
    expect(result.shared.report.findings[0].objects).toEqual([
      "CustomResourceDefinition/widgets.example.com",
    ]);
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
    expect(await censored("swordfish", { cluster: cluster(JSON.stringify(list)) })).toBe("[hidden]");
  });
});

describe("what the sender chooses to include", () => {
  const files = {
    "values.yaml": "timeout: 600\npin: 0",
    "values.schema.json": JSON.stringify({ properties: { tier: { enum: ["gold", "lead"] } } }),
    "templates/s.yaml": secret("stringData:\n  a: {{ .Values.lucky | quote }}"),
    "templates/w.yaml": widget('{{ .Values.team }}{{ if eq .Values.mode "admin" }}-a{{ end }}'),
  };
  const harmless = { debug: true, replicas: 3, port: 8443, timeout: 900, tier: "gold", mode: "admin" };
  const doubtful = {
    team: "quayside",
    DB_PWD: "swordfish",
    MYSQL_PASSWORD_ROOT: 12,
    connection: "Server=db;Password=swordfish",
    args: ["--password=swordfish"],
    login: "admin",
    pin: 4821,
    door: 84629173,
    lucky: 7,
  };
  const values = [file(`${JSON.stringify({ ...harmless, ...doubtful })} # marlin`)];

  test("of the values, only switches, plain numbers and choices that the chart knows", async () => {
    const result = await share(files, { values }, { values: true });
    const hidden = Object.fromEntries(Object.keys(doubtful).map((key) => [key, "[hidden]"]));
    expect(parse(result.shared.values.current)).toEqual({ ...harmless, ...hidden, args: ["[hidden]"] });
    expect(await formsWith(/swordfish|marlin|quayside/, result)).toEqual(["unredacted"]);
    expect(result.offered).toContainEqual({ id: "args[0]", text: "--password=swordfish" });
  });

  test("a ticked value, in the values and in the report, but not one that it overrides", async () => {
    const scenario = { values: [file("team: marlin"), ...values], previousValues: [file("team: marlin")] };
    const { shared } = await share(files, scenario, { values: true, ticked: ["team"] });
    expect(parse(shared.values.current).team).toBe("quayside");
    expect(shared.report.objects.map(({ name }) => name)).toContain("quayside-a");
    expect(JSON.stringify(shared)).not.toMatch(/swordfish|marlin/);
  });

  test("a small chart gives the same report again, without the files that .helmignore hides", async () => {
    const small = {
      ".helmignore": ".env\ncrds/",
      ".env": "swordfish",
      "crds/w.yaml": crd(),
      "templates/w.yaml": widget(),
    };
    const { report, shared } = await share(small, {}, { chart: true });
    const chart = includedChart(await decodeLink((await encodeLink(shared)).fragment));
    expect([...chart.files.keys()]).not.toContain(".env");
    expect(await completeReport(await diagnose(toScenario({ chart })))).toEqual(report);
  });

  test("a large chart is left out, with the reason", async () => {
    const { shared, chartObstacle } = await share({ "README.md": "x".repeat(50_000) }, {}, { chart: true });
    expect([shared.chartFiles, chartObstacle]).toEqual([undefined, "it is larger than 48 KiB"]);
  });
});
