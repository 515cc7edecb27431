import { describe, expect, test } from "vitest";
import { LimitError } from "../../errors/input.ts";
import { chartYaml, output, render } from "./testing/render.ts";

const hook = (events: string, more = "") =>
  `kind: Job\nmetadata:\n  annotations:\n    helm.sh/hook: ${events}\n${more}`;

describe("documents", () => {
  test("of all charts are sorted by kind, then by file", async () => {
    const { manifest } = await render({
      "templates/b.yaml": "kind: Widget\n---\nkind: Service\n---\nkind: Gadget",
      "templates/NOTES.txt": "not: yaml: at all",
      "templates/_partial.yaml": "kind: Never",
      "charts/db/Chart.yaml": chartYaml("db"),
      "charts/db/templates/a.yaml": "kind: Service",
    });
    expect(manifest.map(({ chart, content }) => `${chart} ${content?.kind}`)).toEqual([
      "shop/db Service",
      "shop Service",
      "shop Gadget",
      "shop Widget",
    ]);
  });

  test("with a hook are set aside, and with crd-install are dropped after Helm 2", async () => {
    const files = {
      "templates/a.yaml": hook("Pre-Install, test-success", "    helm.sh/hook-weight: -5"),
      "templates/b.yaml": hook("crd-install"),
    };
    const { manifest, hooks, dropped } = await render(files);
    expect(manifest).toEqual([]);
    expect(hooks).toMatchObject([{ events: ["pre-install", "test"], weight: -5 }]);
    expect(dropped).toMatchObject([{ events: ["crd-install"] }]);
    expect((await render(files, { helm: 2 })).hooks).toHaveLength(2);
  });

  test("that did not change keep the identity of their content", async () => {
    const contentWith = async (values: string) =>
      (
        await render({
          "values.yaml": values,
          "templates/a.yaml": "kind: A\n---\nkind: B\nb: {{ .Values.b }}",
        })
      ).manifest.map(({ content }) => content);
    const [before, after] = [await contentWith("b: 1"), await contentWith("b: 2")];
    expect(after[0]).toBe(before[0]);
    expect(after[1]).toEqual({ kind: "B", b: 2 });
  });
});

test("a parent's define wins over a subchart's, unless it is blank", async () => {
  const files = {
    "templates/_a.tpl": '{{ define "x" }}parent{{ end }}{{ define "y" }} {{ end }}',
    "charts/db/Chart.yaml": chartYaml("db"),
    "charts/db/templates/_a.tpl": '{{ define "x" }}db{{ end }}{{ define "y" }}db{{ end }}',
  };
  expect(await output('{{ include "x" . }} {{ include "y" . }}', files)).toBe("parent db");
});

test("a subchart runs first, and its parent sees what it set", async () => {
  const files = {
    "charts/db/Chart.yaml": chartYaml("db"),
    "charts/db/templates/a.yaml": '{{ $_ := set .Values "seen" 1 }}',
  };
  expect(await output("{{ .Values.db.seen }}", files)).toBe("1");
});

describe("helm template", () => {
  const files = {
    "crds/c.yaml": "kind: C\n",
    "templates/a.yaml": "\nkind: A\n\n",
    "templates/t.yaml": hook("test"),
  };
  const header = (file: string) => `---\n# Source: shop/${file}\n`;

  test("prints crds/, the manifest, then hooks", async () => {
    expect((await render(files)).print({ includeCrds: true })).toBe(
      `${header("crds/c.yaml")}kind: C\n\n${header("templates/a.yaml")}kind: A\n${header("templates/t.yaml")}${hook("test")}`,
    );
  });

  test("of Helm 4 keeps the blank lines at the end of a file", async () => {
    expect((await render(files, { helm: 4 })).print({ includeCrds: true })).toContain(`${hook("test")}\n`);
  });

  test("can show some files only", async () => {
    const { print } = await render(files);
    expect(print({ showOnly: ["templates/*"], skipTests: true })).toBe(
      `${header("templates/a.yaml")}kind: A\n`,
    );
    expect(() => print({ showOnly: ["nope"] })).toThrow("could not find template nope in chart");
  });
});

describe("errors", () => {
  const broken = {
    "templates/_helpers.tpl": '{{ define "port" }}\n{{ .Values.service.port }}\n{{ end }}',
    "templates/a.yaml": 'kind: A\nport: {{ include "port" . }}',
  };

  test("name each include on the way, in each Helm's layout", async () => {
    const [error] = (await render(broken)).errors;
    expect(error).toEqual({
      stage: "execute",
      chart: "shop",
      cause: "nil pointer evaluating interface {}.port",
      message:
        'template: shop/templates/a.yaml:2:9: executing "shop/templates/a.yaml" at <include "port" .>: error calling include: ' +
        'template: shop/templates/_helpers.tpl:2:10: executing "port" at <.Values.service.port>: nil pointer evaluating interface {}.port',
      chain: [
        { file: "templates/_helpers.tpl", line: 2, column: 11 },
        { file: "templates/a.yaml", line: 2, column: 10 },
      ],
    });
    expect((await render(broken, { helm: 4 })).errors[0]?.message).toContain(
      '<include "port" .>:\n    error calling include:\nshop/templates/_helpers.tpl:2:10\n  executing "port"',
    );
  });

  test("come in the order that Helm meets them, and hide no other template", async () => {
    const { errors, manifest } = await render({
      "Chart.yaml": chartYaml("shop", "kubeVersion: <1.20"),
      "templates/_broken.tpl": '{{ define "x" }}{{ if }}{{ end }}',
      "templates/follows.yaml": '{{ include "x" . }}',
      "templates/fails.yaml": '{{ required "give a name" .Values.name }}',
      "templates/text.yaml": "kind: A\n---\n{{/* a\nb */}}\nkind: B\na: b: c",
    });
    expect(errors.map(({ stage, chain }) => `${stage} ${chain[0]?.file}:${chain[0]?.line}`)).toEqual([
      "kube-version Chart.yaml:4",
      "parse templates/_broken.tpl:1",
      "fail templates/fails.yaml:1",
      "yaml templates/text.yaml:6",
    ]);
    expect(errors[2]?.message).toBe("execution error at (shop/templates/fails.yaml:1:3): give a name");
    expect(manifest.map(({ text }) => text)).toEqual(["kind: A"]);
  });

  test.each(["include", "template"])("an endless %s is a short render error", async (call) => {
    const { errors } = await render({
      "templates/a.yaml": `{{ define "a" }}{{ ${call} "a" . }}{{ end }}{{ include "a" . }}`,
    });
    expect(errors[0]?.message).toMatch(/^.{0,200}nested reference name: a.{0,50}$/);
    expect(errors[0]?.chain).toHaveLength(2);
  });

  test("an include may nest deeply, but not past the limit that Helm sets", async () => {
    const files = {
      "templates/_a.tpl":
        '{{ define "a" }}{{ if . }}{{ include "a" (sub . 1) }}{{ else }}end{{ end }}{{ end }}',
    };
    expect(await output('{{ include "a" 600 }}', files)).toBe("end");
    expect(await output('{{ include "a" 1001 }}', files)).toContain("nested reference name: a");
  });

  test("a limit names the file", async () => {
    const rendering = render({ "templates/a.yaml": "{{ until 1000000000 }}" });
    await expect(rendering).rejects.toThrow(LimitError);
    await expect(rendering).rejects.toThrow("shop/templates/a.yaml: ");
  });
});
