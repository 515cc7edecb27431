import { groupBy } from "../../collections/group-by.ts";
import { definedKind, kindKey } from "../../deployment/objects.ts";
import { markAsOwned, textOf, KEEP } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { crdsOf, inTemplates, named, withFileMates } from "../subjects.ts";
import { editYaml } from "../text/chart-editor.ts";
import { escapeBraces, yamlFile } from "../text/spell.ts";
import { removeObjects } from "../text/whole-objects.ts";

/** The other way from `moveToCrds`, for a chart whose CRDs change and that has no resources of their kinds. */
export const templateCrds: Fixer = {
  id: "template-crds",
  *propose(problem, { trace }) {
    const crds = withFileMates(crdsOf(problem, trace), trace).filter(({ delivery }) => delivery === "crds");
    const kinds = new Set(crds.map(({ object }) => definedKind(object)));
    if (crds.length === 0 || trace.objects.some(({ ref }) => kinds.has(kindKey(ref)))) return;
    yield {
      title: `Move ${named(crds)} to templates/ with the keep policy, so that ${trace.deployer.name} upgrades ${kinds.size > 1 ? "them" : "it"}`,
      cost: "Where a cluster has the CRDs already, the release must adopt them once. --skip-crds no longer skips them, only one release in a cluster can own them, and the chart cannot create resources of their kinds.",
      edit(editor) {
        for (const [file, own] of groupBy(crds, ({ document }) => document.file)) {
          editor.create(
            inTemplates(file),
            escapeBraces(yamlFile(own.map((crd) => editYaml(textOf(crd), [KEEP])))),
          );
        }
        removeObjects(editor, crds, trace.objects);
      },
      before: markAsOwned(
        crds.filter(({ ref }) => trace.before.server.get(ref)),
        trace,
      ),
    };
  },
};
