import { chartFromFiles } from "../../archive/source.ts";
import { textOf, KEEP } from "../commands/build.ts";
import type { Fixer } from "../fixer.ts";
import { safeName } from "../output/attachments.ts";
import { crdsOf, distinct, inPreviousRelease, named, withFileMates } from "../subjects.ts";
import { editYaml } from "../text/chart-editor.ts";
import { escapeBraces, yamlFile } from "../text/spell.ts";
import { removeObjects } from "../text/whole-objects.ts";
import { crdChartYaml } from "./crd-subchart.ts";
import { frozen, hasCertificate, hookRemoval } from "./move-to-crds.ts";

export const crdChart: Fixer = {
  id: "crd-chart",
  *propose(problem, { deployment, trace }) {
    const crds = withFileMates(crdsOf(problem, trace), trace).filter(({ delivery }) => delivery !== "crds");
    if (crds.length === 0 || crds.some(hasCertificate) || inPreviousRelease(crds, trace).length > 0) return;
    const name = `${trace.chart.name}-crds`;
    const templates = distinct(crds).map((crd) => {
      const kept = editYaml(editYaml(textOf(crd), hookRemoval(crd)), [KEEP]);
      return [`templates/${safeName(crd.ref.name)}.yaml`, escapeBraces(yamlFile([kept]))];
    });
    const chart = chartFromFiles(name, {
      "Chart.yaml": crdChartYaml(trace, name),
      ...Object.fromEntries(templates),
    });
    const release = `${deployment.release.slice(0, 48)}-crds`;
    yield {
      title: `Split ${named(crds)} into a chart of CRDs that is installed first`,
      cost: [
        `There are two releases to keep in step, and every user must install both. In return ${trace.deployer.name} upgrades the CRDs${trace.deployer.marksOwnership ? ", and the keep policy guards them" : ""}.`,
        ...frozen(
          crds.filter(({ delivery }) => delivery !== "crd-install"),
          trace,
        ),
      ].join(" "),
      edit: (editor) => removeObjects(editor, crds, trace.objects),
      before: [
        {
          run: "deploy",
          deployment: {
            ...deployment,
            source: chart,
            operation: "install",
            release,
            values: [],
            flags: { wait: !trace.deployer.onlyTemplates, createNamespace: deployment.flags.createNamespace },
          },
        },
      ],
    };
  },
};
