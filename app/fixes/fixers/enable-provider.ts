import type { Fixer } from "../fixer.ts";
import { setFlags } from "../switches.ts";
import { set } from "../text/edit.ts";

const ONE_OWNER =
  "The chart then installs the CRDs itself, which clashes with any other release that owns them.";

export const enableProvider: Fixer = {
  id: "enable-provider",
  *propose({ enable = [] }) {
    if (enable.length === 0) return;
    yield {
      title: `Switch the CRDs on with ${setFlags(enable)}`,
      cost: `${ONE_OWNER} Every later upgrade needs the same value.`,
      set: enable,
    };
  },
};

export const enableByDefault: Fixer = {
  id: "enable-by-default",
  *propose({ enable = [] }) {
    if (enable.length === 0) return;
    const edits = enable.map((assignment) => {
      const [path = "", value] = assignment.split("=");
      return set(
        path.split(/(?<!\\)\./).map((key) => key.replaceAll("\\", "")),
        value !== "false",
      );
    });
    yield {
      title: `Make ${enable.join(" and ")} the default`,
      cost: `${ONE_OWNER} It changes what every user of the chart gets.`,
      edit: (editor) => editor.editFile("values.yaml", edits),
    };
  },
};

export const stopSkippingCrds: Fixer = {
  id: "stop-skipping",
  *propose(_, { deployment: { flags }, trace }) {
    if (flags.skipCrds) {
      const cost = `${trace.deployer.name} installs every CRD of the chart, which needs permission to create cluster-wide objects.`;
      yield { title: "Drop --skip-crds", cost, flags: { skipCrds: false }, lastResort: true };
    } else if (trace.deployer.runsCrdInstallHooks && (flags.noCrdHook || flags.noHooks)) {
      const title = `Drop ${flags.noHooks ? "--no-hooks" : "--no-crd-hook"}`;
      yield {
        title,
        cost: "The hook fails where the CRD exists already.",
        flags: { noCrdHook: false, noHooks: false },
      };
    }
  },
};
