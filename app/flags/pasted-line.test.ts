import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../errors/input.ts";
import { parseHelmLine } from "./pasted-line.ts";
import { DEFAULT_SETTINGS } from "./settings.ts";

const FILES = [{ name: "prod.yaml", text: "a: 1" }];
const parse = (line, base = {}) => parseHelmLine(line, { ...DEFAULT_SETTINGS, ...base }, FILES);

it("takes bare flags, the scenario's own among them", () => {
  const { settings, ignored } = parse(
    "--release demo -nshop --kube-version=v1.29.3 --helm 3 -a a/v1,b/v1 --skip-crds",
  );
  expect(settings).toMatchObject({
    release: "demo",
    namespace: "shop",
    kubeVersion: "1.29.3",
    helm: 3,
    apiVersions: ["a/v1", "b/v1"],
    flags: { skipCrds: true },
  });
  expect(ignored).toEqual([]);
});

const PASTED = `$ helm repo add shop https://example.org && helm upgrade --install web shop/shop \\
  --namespace shop --create-namespace --version 1.2.0 --password secret \\
  -f env/prod.yaml --set 'note=a b;c|d' --set-json "list=[\\"x\\"]" --shiny=secret | tee log`;

it.each([
  ["sh", PASTED],
  ["a one-line box", PASTED.replaceAll("\n", " ")],
  ["PowerShell", PASTED.replaceAll("\\\n", "`\r\n")],
])("takes a whole command as pasted from %s, and names what it ignores without the values", (_, line) => {
  const { settings, ignored } = parse(line);
  expect(settings).toMatchObject({ operation: "install", release: "web", namespace: "shop" });
  expect(settings.values).toEqual([
    { kind: "file", name: "env/prod.yaml", text: "a: 1" },
    { kind: "set", text: "note=a b;c|d" },
    { kind: "set-json", text: 'list=["x"]' },
  ]);
  expect(ignored).toEqual(["--version", "--password", "--shiny"]);
});

it.each([
  ["helm upgrade web ./shop", "install", "upgrade"],
  ["helm upgrade -i web ./shop", "upgrade", "upgrade"],
  ["helm install web ./shop", "upgrade", "install"],
  ["helm -n shop uninstall web", "install", "uninstall"],
])("%s, on an %s, predicts an %s", (line, operation, predicted) => {
  expect(parse(line, { operation }).settings).toMatchObject({ operation: predicted, release: "web" });
});

it.each([
  ["--dry-run", { dryRun: "client" }],
  ["--dry-run=server --wait=hookOnly", { dryRun: "server", wait: false }],
  ["--skip-crds --skip-crds=false", { skipCrds: false }],
  ["--server-side=false --rollback-on-failure", { clientSide: true, atomic: true }],
])("reads %s", (line, flags) => expect(parse(line).settings.flags).toEqual(flags));

it("finds the files of --set-file, and asks for one that was not dropped", () => {
  const { settings, ignored } = parse("--set-file a=prod.yaml -f other.yaml");
  expect(settings.values).toEqual([{ kind: "set-file", text: "a=prod.yaml", files: FILES }]);
  expect(ignored).toEqual(["other.yaml (drop this file to use it)"]);
});

it.each([
  ["--set", "needs a value"],
  ["--set 'a=1", "never closed"],
  ["–set a=1", "typographic dash"],
  ["--helm 5", "one of 2, 3, 4"],
  ["--kube-version latest", "such as 1.34"],
])("refuses %s", (line, cause) => expect(() => parse(line)).toThrow(cause));

it("gives a scenario or a clear error for any line", () => {
  const word = fc.constantFrom(
    ..."helm install -- - -f --set-file --wait $( ) $a ` = , a ' \" \\ # | { \n".split(" "),
    " ",
  );
  const crashes = fc.sample(fc.array(word), { seed: 1, numRuns: 1000 }).filter((words) => {
    try {
      return !parse(words.join(""));
    } catch (error) {
      return !(error instanceof InputError);
    }
  });
  expect(crashes).toEqual([]);
});

const setsOf = (line) => parse(line).settings.values.map(({ text }) => text);

const README = `\`\`\`console
# Don't forget to install the repository first
helm repo add shop https://example.org --force-update
helm plugin install diff
kubectl delete namespace old --wait
helm install web shop/shop -n store --set a=1 # the defaults are small
helm status web -n other
\`\`\``;

it.each([
  README,
  README.replaceAll("\n", "\r\n"),
  "helm repo add shop https://example.org --force-update helm install web shop/shop -n store --set a=1",
])("finds the install in a README's block", (block) => {
  expect(parse(block)).toMatchObject({
    settings: { operation: "install", release: "web", namespace: "store", values: [{ text: "a=1" }] },
    ignored: [],
    remarks: [],
  });
});

it("takes the install of the open chart among several, and says so", () => {
  const block = "helm uninstall old\nhelm install crds repo/shop-crds\nhelm install web repo/shop";
  expect(parseHelmLine(block, DEFAULT_SETTINGS, [], "shop")).toMatchObject({
    settings: { release: "web" },
    remarks: ["Of 3 Helm commands, only “helm install web repo/shop” is used."],
  });
});

it.each(["# --set a=1", "helm repo update"])("says that %s installs nothing", (line) =>
  expect(parse(line).remarks).toEqual(["The flags hold no helm install, upgrade, rollback or uninstall."]),
);

it.each(["$(cat key | cut -d, -f1)", '"$(echo ")" $(id -u); true)"', "`cat key | base64`"])(
  "keeps the flags after %s, and says that it is not run",
  (command) => {
    const line = `helm install web . --set a=${command} --set b=2`;
    expect(setsOf(line)).toEqual(["a=$(...)", "b=2"]);
    expect(parse(line).remarks).toEqual([expect.stringContaining("No shell fills in $(...)")]);
  },
);

it("fills in the variables that the block sets, and their defaults", () => {
  const block = `export NS=store\nFLAGS="--set a=1"\nhelm install web . -n "$NS" $FLAGS --set b=\${B:-2},c='$C'`;
  expect(parse(block)).toMatchObject({ settings: { namespace: "store" }, remarks: [] });
  expect(setsOf(block)).toEqual(["a=1", "b=2,c=$C"]);
});

it("names each variable that it cannot fill in", () => {
  const { settings, remarks } = parse(
    "helm install <my name> . -n $NS --set a=${A} --set $MORE --version $V",
  );
  expect(settings).toMatchObject({
    release: "release-name",
    namespace: "default",
    values: [{ text: "a=${A}" }],
  });
  expect(remarks).toEqual([
    "No shell fills in ${A} here: the value is that text as written.",
    "No shell fills in <my name>, $NS, $MORE here: it is left out until you type its value.",
  ]);
});

it("does not read a here-document as commands", () => {
  const { settings } = parse("cat <<EOF > a.yaml\nnote: don't\nEOF\nhelm install web . --skip-crds");
  expect(settings.flags).toEqual({ skipCrds: true });
});

it.each([
  [
    ["prod/values.yaml", "env/base/values.yaml"],
    ["env/base/values.yaml", "prod/values.yaml"],
  ],
  [
    ["values.yaml", "values.yaml (2)"],
    ["values.yaml", "values.yaml (2)"],
  ],
  [
    ["values.yaml", "base/values.yaml"],
    ["base/values.yaml", "values.yaml"],
  ],
  [["values.yaml"], ["values.yaml"]],
  [["test/values.yaml"], []],
])("of the files %j, base/values.yaml and prod/values.yaml are %j", (names, used) => {
  const files = names.map((name) => ({ name, text: name }));
  const { settings } = parseHelmLine("-f ./base/values.yaml -f prod/values.yaml", DEFAULT_SETTINGS, files);
  expect(settings.values.map(({ text }) => text)).toEqual(used);
});
