import { fileText } from "../../archive/source.ts";
import { ByIdentity } from "../../collections/by-identity.ts";
import { compareStrings } from "../../gotemplate/bytes.ts";
import { withModules } from "../../gotemplate/functions.ts";
import type { Output } from "../../gotemplate/trace.ts";
import { satisfies } from "../../sprig/semver-constraint.ts";
import type { ResolvedChart } from "../chart/types.ts";
import type {
  ClusterQuestion,
  RenderContext,
  RenderedTemplate,
  RenderError,
  Rendering,
  Switch,
} from "../types.ts";
import { checkSchemas } from "../values/schema.ts";
import { HELM_TRAITS } from "../versions.ts";
import { kubeVersionOf } from "./capabilities.ts";
import { documentsOf } from "./documents.ts";
import { questionsAskedIn } from "./helm-run.ts";
import { locate } from "./locations.ts";
import { type RanTemplate, runTemplates } from "./run-templates.ts";
import { sortDocuments } from "./sort.ts";
import { SwitchFinder } from "./switches.ts";

/** What Helm renders from a chart. Its errors are part of the result; only a `LimitError` is thrown. */
export async function renderChart(resolved: ResolvedChart, context: RenderContext): Promise<Rendering> {
  const traits = HELM_TRAITS[resolved.helm];
  const breach = context.skipSchemaValidation ? undefined : await checkSchemas(resolved);
  const { ran, errors } = await withModules(() => runTemplates(resolved, context));
  const files = ran
    .sort((a, b) => compareStrings(a.template.name, b.template.name))
    .map(({ template, run, output }) => ({
      template,
      run,
      output,
      finder: new SwitchFinder(template.file.file),
    }));
  const read = files.flatMap((file) =>
    file.output && !file.template.name.endsWith("NOTES.txt")
      ? documentsOf(file.template, file.output, file.finder, traits.templates)
      : [],
  );
  const beforeTemplates = [resolved.error, checkKubeVersion(resolved, context), breach].filter(
    (error) => error !== undefined,
  );
  return {
    ...sortDocuments(
      read.flatMap((file) => file.documents),
      traits,
    ),
    errors: [...beforeTemplates, ...errors, ...read.flatMap((file) => file.errors)],
    questions: files.flatMap(questionsOf),
    usesChance: files.some(({ run }) => run.chance.taken > 0),
    templates: files.map(renderedTemplate),
  };
}

/** A sweep asks after each flip, when most outputs are reused. */
const testedByOutput = new ByIdentity<Output, Switch[]>();

function renderedTemplate({
  template,
  run,
  output,
  finder,
}: RanTemplate & { finder: SwitchFinder }): RenderedTemplate {
  const { file } = template.file;
  const find = (): Switch[] => finder.testedBy(run.trace.tests);
  return {
    file,
    chart: template.chart.id,
    switches: () => (output ? testedByOutput.get(output, find, file) : find()),
  };
}

/** Helm minds only the root chart's. */
function checkKubeVersion(
  { root, source, helm }: ResolvedChart,
  context: RenderContext,
): RenderError | undefined {
  const wanted = root.metadata.kubeVersion;
  const { version, plain } = kubeVersionOf(context, helm);
  if (!wanted || satisfies(wanted, HELM_TRAITS[helm].templates.keepsVendorSuffix ? plain : version))
    return undefined;
  const lines = fileText(source, "Chart.yaml").split("\n");
  return {
    message: `chart requires kubeVersion: ${wanted} which is incompatible with Kubernetes ${version}`,
    cause: `the chart requires Kubernetes ${wanted}`,
    stage: "kube-version",
    chart: root.id,
    chain: [{ file: "Chart.yaml", line: lines.findIndex((line) => line.startsWith("kubeVersion")) + 1 || 1 }],
  };
}

/** One that a helper asks again and again counts once for each template. */
function questionsOf({ template, run }: RanTemplate): ClusterQuestion[] {
  const { file } = template.file;
  const questions = questionsAskedIn(run).map(({ question, place }) => {
    const askedAt = (place && locate(place)) ?? { file, line: 1 };
    return { ...question, askedAt, template: file };
  });
  return [...new Map(questions.map((question) => [JSON.stringify(question), question])).values()];
}
