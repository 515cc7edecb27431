// What lies in crds/ and is not a CRD.
import { groupBy } from "../../collections/group-by.ts";
import { groupOf } from "../../kube/objects.ts";
import { crdTextsIn } from "../../rules/evidence/crd-texts.ts";
import { textOf } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { folderOf, inTemplates, named, resourcesOf } from "../subjects.ts";
import { escapeBraces, yamlFile } from "../text/spell.ts";
import { removeObjects } from "../text/whole-objects.ts";

export const moveStrayResources: Fixer = {
  id: "resources-to-templates",
  *propose(problem, { trace }) {
    const strays = resourcesOf(problem).filter(({ delivery }) => delivery === "crds");
    if (strays.length === 0) return;
    yield {
      title: `Move ${named(strays)} from crds/ to templates/`,
      cost: "What moves becomes part of the release, so an uninstall deletes it.",
      edit(editor) {
        for (const [file, own] of groupBy(strays, ({ document }) => document.file)) {
          editor.create(inTemplates(file), escapeBraces(yamlFile(own.map(textOf))));
        }
        removeObjects(editor, strays, trace.objects);
      },
    };
  },
};

/** Files that were never meant for the cluster, such as a kustomization.yaml or one of comments. */
export const moveStrayFiles: Fixer = {
  id: "move-stray-files",
  *propose({ files = [], subjects }, { trace }) {
    const kustomizations = subjects.filter(
      ({ ref, delivery }) => delivery === "crds" && groupOf(ref.apiVersion) === "kustomize.config.k8s.io",
    );
    const strays = [...new Set([...files, ...kustomizations.map(({ document }) => document.file)])];
    if (strays.length === 0 || crdTextsIn(trace.source, strays).length > 0) return;
    yield {
      title: `Move ${strays.length > 1 ? `${strays.length} files` : strays.join()} out of crds/`,
      cost: "A tool that reads it there, such as Kustomize, needs its new path.",
      edit: (editor) =>
        strays.forEach((file) =>
          editor.move(file, `${folderOf(file)}files/${file.slice(folderOf(file).length)}`),
        ),
      omits: trace.objects.filter(({ document }) => strays.includes(document.file)),
    };
  },
};
