import { crdsAmong } from "../../deployment/objects.ts";
import type { Trace } from "../../trace/trace.ts";
import { applyCrds, protectLeaving } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { folderOf, named } from "../subjects.ts";
import type { ChartEditor } from "../text/chart-editor.ts";
import { set } from "../text/edit.ts";
import { crdsFolderCost, frozen, hasCertificate, writeAsFiles } from "./move-to-crds.ts";

/** A release stores its manifest and the parent chart's files, crds/ included, but not a subchart's files. */
export const crdSubchart: Fixer = {
  id: "crd-subchart",
  *propose(_, { deployment, trace }) {
    const all = crdsAmong(trace.objects);
    const templated = all.filter((crd) => crd.delivery !== "crds" && !hasCertificate(crd));
    const inParent = all.filter(({ delivery, document }) => delivery === "crds" && !folderOf(document.file));
    if (templated.length + inParent.length === 0 || !trace.deployer.installsCrdsFolder) return;
    const name = `${trace.chart.name}-crds`;
    const folder = `charts/${name}/`;
    const unread = deployment.operation === "upgrade" || deployment.flags.skipCrds;
    yield {
      title: `Move ${named([...templated, ...inParent])} to the crds/ of a subchart, which the release does not store`,
      cost: [crdsFolderCost(trace), ...frozen(templated, trace)].join(" "),
      edit(editor) {
        writeAsFiles(editor, templated, trace, (file) => `${folderOf(file) || folder}crds/`);
        const files = new Set(inParent.map(({ document }) => document.file));
        for (const file of files) editor.move(file, folder + file);
        if (files.size > 0 || templated.some(({ document }) => !folderOf(document.file)))
          declare(editor, trace, name);
      },
      before: [...(unread ? applyCrds(templated, trace) : []), ...protectLeaving(templated, trace)],
    };
  },
};

export function crdChartYaml({ chart }: Trace, name: string): string {
  const { apiVersion, version } = chart;
  return `apiVersion: ${apiVersion || "v1"}\nname: ${JSON.stringify(name)}\nversion: ${JSON.stringify(version)}\n`;
}

function declare(editor: ChartEditor, trace: Trace, name: string): void {
  const { apiVersion, version, dependencies = [] } = trace.chart;
  editor.write(`charts/${name}/Chart.yaml`, crdChartYaml(trace, name));
  const listed =
    apiVersion === "v2" && !editor.source.files.has("requirements.yaml") ? "Chart.yaml" : "requirements.yaml";
  const entry = { name, version };
  editor.editFile(listed, [
    dependencies.length > 0
      ? set(["dependencies", dependencies.length], entry)
      : set(["dependencies"], [entry]),
  ]);
}
