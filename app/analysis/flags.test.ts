import fc from "fast-check";
import { expect, it } from "vitest";
import { InputError } from "../input/errors.ts";
import { DEFAULT_SCENARIO } from "../plan/scenario.ts";
import { parseHelmLine } from "./flags.ts";

const FILES = [{ name: "prod.yaml", text: "a: 1" }];
const parse = (line, base = {}) => parseHelmLine(line, { ...DEFAULT_SCENARIO, ...base }, FILES);

it("takes bare flags, the scenario's own among them", () => {
  const { scenario, ignored } = parse(
    "--release demo -nshop --kube-version=v1.29.3 --helm 3 -a a/v1,b/v1 --skip-crds",
  );
  expect(scenario).toMatchObject({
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
  const { scenario, ignored } = parse(line);
  expect(scenario).toMatchObject({ operation: "install", release: "web", namespace: "shop" });
  expect(scenario.values).toEqual([
    { kind: "file", name: "env/prod.yaml", text: "a: 1" },
    { kind: "set", text: "note=a b;c|d" },
    { kind: "set-json", text: 'list=["x"]' },
  ]);
  expect(ignored).toEqual(["--create-namespace", "--version", "--password", "--shiny"]);
});

it.each([
  ["helm upgrade web ./shop", "install", "upgrade"],
  ["helm upgrade -i web ./shop", "upgrade", "upgrade"],
  ["helm install web ./shop", "upgrade", "install"],
  ["helm -n shop uninstall web", "install", "uninstall"],
])("%s, on an %s, predicts an %s", (line, operation, predicted) => {
  expect(parse(line, { operation }).scenario).toMatchObject({ operation: predicted, release: "web" });
});

it.each([
  ["--dry-run", { dryRun: "client" }],
  ["--dry-run=server --wait=hookOnly", { dryRun: "server", wait: false }],
  ["--skip-crds --skip-crds=false", { skipCrds: false }],
  ["--server-side=false --rollback-on-failure", { clientSide: true, atomic: true }],
])("reads %s", (line, flags) => expect(parse(line).scenario.flags).toEqual(flags));

it("finds the files of --set-file, and asks for one that was not dropped", () => {
  const { scenario, ignored } = parse("--set-file a=prod.yaml -f other.yaml");
  expect(scenario.values).toEqual([{ kind: "set-file", text: "a=prod.yaml", files: FILES }]);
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
    ..."helm install -- - -f --set-file --wait = , a ' \" \\ # | { \n".split(" "),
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
