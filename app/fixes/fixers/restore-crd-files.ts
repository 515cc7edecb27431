import { parseHelmignore } from "../../helm/chart/helmignore.ts";
import { crdTextsIn } from "../../rules/evidence/crd-texts.ts";
import { capitalised } from "../../text/phrases.ts";
import type { Fixer } from "../fixer.ts";
import { folderOf } from "../subjects.ts";
import type { ChartEditor } from "../text/chart-editor.ts";
import { crdsFolderCost } from "./move-to-crds.ts";

export const restoreCrdFiles: Fixer = {
  id: "restore-crd-files",
  *propose({ key, files = [] }, { deployment: { source: chart, builtFrom }, trace }) {
    const hidden = new Set(trace.resolved?.chart.ignored);
    const sources = key === "packaging" && builtFrom ? crdTextsIn(builtFrom).map(({ file }) => file) : [];
    const lost = [...new Set(sources)].filter((file) => !chart.files.has(file) && isInstallable(file));
    const ignored = files.filter((file) => hidden.has(file) && isInstallable(file));
    const misnamed = files.filter((file) => !ignored.includes(file) && properPath(file) !== file);
    const [first = ""] = misnamed;
    const steps = [
      ignored.length > 0 && "take the CRD files out of .helmignore",
      misnamed.length > 0 &&
        (misnamed.length > 1
          ? `move ${misnamed.length} CRD files to crds/`
          : `rename ${first} to ${properPath(first)}`),
      lost.length > 0 && "copy the lost CRD files back from the source chart",
    ].filter(Boolean);
    if (steps.length === 0) return;
    yield {
      title: capitalised(steps.join(", and ")),
      cost:
        lost.length > 0
          ? "The build step that lost them will do so again until it is fixed."
          : crdsFolderCost(trace),
      edit(editor) {
        for (const file of lost) editor.write(file, builtFrom?.files.get(file) ?? null);
        for (const file of misnamed) editor.move(file, properPath(file));
        if (ignored.length > 0) unignore(editor, ignored);
      },
    };
  },
};

function isInstallable(file: string): boolean {
  return /^(crds|templates)\//.test(file.slice(folderOf(file).length));
}

/** Under the chart's crds/, with an extension that Helm reads. */
function properPath(file: string): string {
  const folder = folderOf(file);
  const inChart = file.slice(folder.length);
  const name = inChart.startsWith("crds/")
    ? inChart.slice("crds/".length)
    : inChart.replace(/^.*\/_?|^_/, "");
  const [, readable] = /^(.*\.(?:ya?ml|json))(?:\.\w+)?$/i.exec(name) ?? [];
  return `${folder}crds/${readable ?? `${name.replace(/\.(txt|tpl|crd)$/, "")}.yaml`}`;
}

function unignore(editor: ChartEditor, files: string[]): void {
  const lines = editor.text(".helmignore").split(/(?<=\n)/);
  editor.write(".helmignore", lines.filter((line) => !files.some(parseHelmignore(line))).join(""));
}
