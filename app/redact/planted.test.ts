import fc from "fast-check";
import { expect, test } from "vitest";
import { releaseSecret } from "../release/testing/secrets.ts";
import { textsOf } from "./map-texts.ts";
import { base64, crd, file, secret, share, sharedForms, widget } from "./testing/sharing.ts";

const json = JSON.stringify;
const given = (value) => ({ values: [file(json({ db: { login: value } }))] });
const failing = (pipe) => ({
  "templates/a.yaml": `{{ fail (printf "no good: %v here" (.Values.db.login ${pipe})) }}`,
});
const refusing = (size) => ({
  "crds/w.yaml": crd("{type: boolean}"),
  "templates/w.yaml": widget("main", size),
});
const unsupported = { ...refusing("{{ .Values.db.login | toString | toJson }}"), "crds/w.yaml": crd() };
const dump = (...objects) => [{ name: "dump.json", text: json({ kind: "List", items: objects }) }];
const IN_DEFAULT = { name: "release-name", namespace: "default" };
const recorded = (operation, ...secrets) => ({ operation, cluster: dump(...secrets) });
const settings = (login) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n  login: ${login}\n`;
const broker = {
  "templates/crd.yaml": `{{- if .Values.broker.enabled }}${crd(undefined, "annotations: {helm.sh/hook: pre-install}")}{{- end }}`,
  "templates/w.yaml": widget("main", "small", "annotations: {helm.sh/hook: post-install}"),
};

/** Each gives a chart and a scenario whose plain report quotes the secret. */
const PLACES = {
  "a fail": (value) => [failing(""), given(value)],
  "a fail, as JSON": (value) => [failing("| toJson"), given(value)],
  "a fail, quoted twice": (value) => [failing("| toJson | quote"), given(value)],
  "a fail, from --set-literal": (value) => [
    failing(""),
    { values: [{ kind: "set-literal", text: `db.login=${value}` }] },
  ],
  "a fail, from --set-file": (value) => [
    failing(""),
    {
      values: [{ kind: "set-file", text: "db.login=f.txt", files: [{ name: "f.txt", text: String(value) }] }],
    },
  ],
  "a fail, from a Secret in the cluster": (value) => [
    {
      "templates/a.yaml":
        '{{ fail (printf "no good: %s here" ((lookup "v1" "Secret" "default" "s").data.a | b64dec)) }}',
    },
    {
      cluster: dump({
        apiVersion: "v1",
        kind: "Secret",
        metadata: { name: "s" },
        data: { a: base64(String(value)) },
      }),
    },
  ],
  "a fail, from the chart's default": (value) => [
    {
      "values.yaml": json({ password: value }),
      "templates/a.yaml": '{{ fail (printf "no good: %v here" .Values.password) }}',
    },
  ],
  "a schema error": (value) => {
    const login = { pattern: "^$", maximum: -1 };
    return [{ "values.schema.json": json({ properties: { db: { properties: { login } } } }) }, given(value)];
  },
  "a template's error": (value) => [
    { "templates/a.yaml": "{{ include (toString .Values.db.login) . }}" },
    given(value),
  ],
  "the server's refusal": (value) => [unsupported, given(value)],
  "a CRD that a fix moves": (value) => [
    {
      "templates/crd.yaml": crd(
        undefined,
        "annotations: {note: {{ .Values.db.login | toString | toJson }} }",
      ),
      "templates/w.yaml": widget(),
    },
    given(value),
  ],
  "a context line of values.yaml": (value) => [
    { ...broker, "values.yaml": `broker:\n  enabled: false\n  login: ${json(value)}\n` },
  ],
  "a changed line of values.yaml": (value) => [
    { ...broker, "values.yaml": `broker: {enabled: false, login: ${json(value)}}\n` },
  ],
  "an excerpt of a Secret": (value) => [
    { "templates/s.yaml": secret(`stringData:\n  a: ${json(value)}\n{{ fail "no" }}`) },
  ],
  "an upgrade's diff, from the release's values": (value) => [
    { "templates/a.yaml": settings("{{ .Values.db.login | toJson }}") },
    recorded(
      "upgrade",
      releaseSecret(1, "deployed", [], { ...IN_DEFAULT, config: { db: { login: value } } }),
    ),
  ],
  "an upgrade's diff, from the stored manifest": (value) => [
    { "templates/a.yaml": settings("none") },
    recorded("upgrade", releaseSecret(1, "deployed", [settings(json(value))], IN_DEFAULT)),
  ],
  "a rollback's diff, from an earlier revision": (value) => [
    {},
    recorded(
      "rollback",
      releaseSecret(1, "superseded", [settings(json(value))], IN_DEFAULT),
      releaseSecret(2, "deployed", [], IN_DEFAULT),
    ),
  ],
  "a fail, from defaults that the release has stored": (value) => [
    failing(""),
    {
      ...recorded(
        "upgrade",
        releaseSecret(1, "deployed", [], { ...IN_DEFAULT, defaults: { db: { login: value } } }),
      ),
      flags: { reuseValues: true },
    },
  ],
  "a fail, from a Secret in another release's manifest": (value) => [
    {
      "templates/a.yaml":
        '{{ fail (printf "no good: %s here" ((lookup "v1" "Secret" "default" "login").data.a | b64dec)) }}',
    },
    recorded(
      "install",
      releaseSecret(1, "deployed", [secret(`data: {a: "${base64(String(value))}"}`)], {
        ...IN_DEFAULT,
        name: "other",
      }),
    ),
  ],
  "the owner of a CRD in the cluster": (value) => [
    { "templates/crd.yaml": crd() },
    {
      cluster: [
        {
          name: "dump.yaml",
          text: crd(undefined, `annotations: {meta.helm.sh/release-name: ${json(String(value))}}`),
        },
      ],
    },
  ],
};

const from = (characters, minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength, size: "max" });
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const SECRETS = fc.oneof(
  from(LETTERS, 1, 3),
  from(LETTERS, 4, 40),
  from("0123456789", 1, 9),
  from("!@#$%^&*<>+~?|", 1, 8),
  from(`${LETTERS}!#&<>'"\\/.,:;=_()[]-éж密`, 6, 30),
  fc.integer({ min: 1, max: 999 }),
  fc.integer({ min: 1000, max: 2 ** 40 }),
  fc.constantFrom("password", "secret", "admin", "test", "the", "object", "name", "spec", "no good"),
  fc
    .array(fc.constantFrom("correct", "horse", "value", "chart", "is", "a"), { minLength: 2, maxLength: 30 })
    .map((words) => words.join(" ")),
);

/** How often a text has the secret as a word of its own, in any way that a message writes one. */
function sightings(value, text) {
  const escaped = json(String(value)).slice(1, -1);
  const byGo = escaped.replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  const spellings = [String(value), escaped, byGo, json(byGo).slice(1, -1), value.toLocaleString("en-US")];
  if (typeof value === "number") spellings.push(value.toExponential().replace(/e\+(\d)$/, "e+0$1"));
  const pattern = spellings.map((each) =>
    each.replace(/[^\p{L}\p{N} ]/gu, (sign) => `\\u{${sign.charCodeAt(0).toString(16)}}`),
  );
  const edge = /^[\p{L}\p{N}]/u.test(value) ? "[\\p{L}\\p{N}]" : "$^";
  return (
    text.replace(/hidden-\d+/g, "").match(new RegExp(`(?<!${edge})(${pattern.join("|")})(?!${edge})`, "gu"))
      ?.length ?? 0
  );
}

async function planted(place, value, choices) {
  const [files, scenario] = place(value);
  const { report, shared } = await share(files, scenario, choices);
  const texts = (each) => [...textsOf(each)].join("\n");
  return {
    plain: texts(report),
    shared: texts(shared.report) + (shared.values?.current ?? ""),
    forms: await sharedForms(shared),
  };
}

// A short secret also occurs by chance, so a report is compared with that of another secret of the same type.
test.each(Object.entries(PLACES))("no secret leaves through %s", async (_, place) => {
  const others = { string: await planted(place, "Zq8vx7k3"), number: await planted(place, 9081726354123) };
  let quoted = 0;
  await fc.assert(
    fc.asyncProperty(SECRETS, fc.boolean(), async (value, includes) => {
      // A small number under a harmless name goes along with the values.
      const { plain, shared, forms } = await planted(place, value, { values: includes && !(value < 100) });
      const other = others[typeof value];
      if (sightings(value, plain) > sightings(value, other.plain)) quoted++;
      expect(sightings(value, shared)).toBeLessThanOrEqual(sightings(value, other.shared));
      // Markup has short words and figures of its own.
      const checked = String(value).length > 5 ? Object.keys(forms) : [];
      const leaking = checked.filter(
        (name) => sightings(value, forms[name]) > sightings(value, other.forms[name]),
      );
      expect(leaking).toEqual([]);
    }),
    { seed: 1, numRuns: 25, endOnFailure: true },
  );
  expect(quoted).toBeGreaterThan(10);
});
