import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chartFromFiles } from "../../app/archive/source.ts";
import { stringOf } from "../../app/gotemplate/bytes.ts";
import { resolveChart } from "../../app/helm/chart/resolve.ts";
import { renderChart } from "../../app/helm/render/render.ts";
import type { HelmVersion, RenderContext } from "../../app/helm/types.ts";
import { CHART } from "./chart.ts";

export interface Snippet {
  name: string;
  text: string;
}

export interface Outcome {
  failed: boolean;
  /** The output, or the error. */
  text: string;
}

const CONTEXT: RenderContext = {
  release: { name: "demo", namespace: "demo", isUpgrade: false, revision: 1 },
  kubeVersion: "1.34.3",
  apiVersions: [],
  offline: true,
  randomness: "real",
};

/** Base64 carries any output through YAML unchanged. */
function chartWith(snippets: Snippet[]): Record<string, string> {
  const templates = snippets.map(({ name, text }) => [
    `templates/${name}.yaml`,
    `${name}: "{{ include "${name}" . | b64enc }}"{{ define "${name}" }}${text}{{ end }}`,
  ]);
  return { ...CHART, ...Object.fromEntries(templates) };
}

function outputsIn(manifest: string): Map<string, Outcome> {
  const found = Array.from(manifest.matchAll(/^([\w-]+): "(.*)"/gm));
  return new Map(
    found.map(([, name = "", text = ""]) => [
      name,
      { failed: false, text: stringOf(Buffer.from(text, "base64")) },
    ]),
  );
}

const NO_OUTPUT: Outcome = { failed: true, text: "no output" };

export async function runInStowage(snippet: Snippet, helm: HelmVersion): Promise<Outcome> {
  const resolved = resolveChart(chartFromFiles("probe", chartWith([snippet])), [], helm);
  const {
    errors: [error],
    manifest,
  } = await renderChart(resolved, CONTEXT);
  if (error) return { failed: true, text: error.message.trim() };
  return outputsIn(manifest.map(({ text }) => text).join("\n")).get(snippet.name) ?? NO_OUTPUT;
}

export function helmVersion(helm: string): HelmVersion {
  return execFileSync(helm, ["version", "--short"], { encoding: "utf8" }).startsWith("v4") ? 4 : 3;
}

function helmTemplate(helm: string, snippets: Snippet[]): { output: string } | { error: string } {
  const folder = mkdtempSync(path.join(tmpdir(), "differential-"));
  try {
    for (const [name, text] of Object.entries(chartWith(snippets))) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), text);
    }
    const args = ["template", "demo", folder, "--namespace", "demo", "--kube-version", CONTEXT.kubeVersion];
    const env = { ...process.env, TZ: "UTC" };
    const { status, stdout, stderr } = spawnSync(helm, args, {
      encoding: "utf8",
      env,
      timeout: 60_000,
      maxBuffer: 2 ** 28,
    });
    if (status === 0) return { output: stdout };
    return { error: stderr.replace(/^[^]*?Error: /, "").replace(/\s*(Use --debug.*\s*)?$/, "") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Helm stops at its first error, so those expected to fail run alone, and the rest together. */
export function* runInHelm(
  helm: string,
  snippets: Snippet[],
  expectedToFail: (snippet: Snippet) => boolean,
): Generator<[Snippet, Outcome]> {
  const batches = [
    snippets.filter((snippet) => !expectedToFail(snippet)),
    ...snippets.filter(expectedToFail).map((snippet) => [snippet]),
  ];
  for (const batch of batches) {
    if (batch.length === 0) continue;
    const result = helmTemplate(helm, batch);
    if ("output" in result) {
      const outputs = outputsIn(result.output);
      for (const snippet of batch) yield [snippet, outputs.get(snippet.name) ?? NO_OUTPUT];
      continue;
    }
    const culprit = batch.find(({ name }) => batch.length === 1 || result.error.includes(`/${name}.yaml`));
    if (culprit) yield [culprit, { failed: true, text: result.error }];
    const rest = batch.filter((snippet) => snippet !== culprit);
    batches.push(...(culprit ? [rest] : [rest.slice(0, rest.length / 2), rest.slice(rest.length / 2)]));
  }
}
