import { withEdits } from "../../archive/source.ts";
import { deploy } from "../../deployer/all.ts";
import type { ChartObject } from "../../deployment/objects.ts";
import type { Problem } from "../../rules/rule.ts";
import { applyCrds, textOf } from "../commands/build.ts";
import type { Fixer, Situation } from "../fixer.ts";
import { distinct, inTemplates } from "../subjects.ts";
import { yamlFile } from "../text/spell.ts";

const FROZEN = "The values and the release's name no longer change the CRDs.";

export const renderCrdFiles: Fixer = {
  id: "render-crd-files",
  async *propose(problem, situation) {
    const files = filesOf(problem);
    const objects = await renderedObjects(files, situation);
    const textFor = (file: string): string =>
      yamlFile(distinct(objects.filter(({ document }) => document.file === inTemplates(file))).map(textOf));
    if (files.length === 0 || !files.every(textFor)) return;
    yield {
      title: `Replace the template syntax in ${inWords(files)} with what it renders to`,
      cost: FROZEN,
      edit: (editor) => files.forEach((file) => editor.write(file, textFor(file))),
    };
  },
};

export const moveToTemplates: Fixer = {
  id: "move-to-templates",
  *propose(problem) {
    const files = filesOf(problem);
    if (files.length === 0) return;
    yield {
      title: `Move ${inWords(files)} to templates/, where Helm renders it`,
      cost: "The CRDs become part of the release: an uninstall deletes them and every object of their kinds, and the release cannot create resources of those kinds.",
      edit: (editor) => files.forEach((file) => editor.move(file, inTemplates(file))),
    };
  },
};

export const applyRenderedCrdFiles: Fixer = {
  id: "apply-rendered-crds",
  async *propose(problem, situation) {
    const files = filesOf(problem);
    const templates = new Set(files.map(inTemplates));
    const crds = (await renderedObjects(files, situation)).filter(
      ({ delivery, document }) => delivery === "crds" || templates.has(document.file),
    );
    if (crds.length === 0) return;
    yield {
      title: "Apply rendered copies of the CRDs with kubectl, and pass --skip-crds",
      cost: "The chart stays broken, and you keep the copies up to date.",
      flags: { skipCrds: true },
      before: applyCrds(crds, situation.trace),
    };
  },
};

function filesOf({ files, source }: Problem): string[] {
  return files ?? (source ? [source.file] : []);
}

function inWords(files: string[]): string {
  return files.length === 1 ? files.join() : `${files.length} files of crds/`;
}

/** The chart's objects, if the files were among its templates. */
async function renderedObjects(files: string[], { trace, deployment }: Situation): Promise<ChartObject[]> {
  const moves = files.flatMap((file) => [
    [file, null] as const,
    [inTemplates(file), trace.source.files.get(file) ?? null] as const,
  ]);
  return (await deploy(trace.before, { ...deployment, source: withEdits(trace.source, new Map(moves)) }))
    .objects;
}
