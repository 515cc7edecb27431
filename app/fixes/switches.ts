import { readYaml } from "../goyaml/read.ts";
import type { Switch, ValueSource } from "../helm/types.ts";
import { field } from "../input/json.ts";
import { toText } from "../input/text.ts";
import type { Scenario } from "../plan/scenario.ts";
import type { ChartObject, Trace } from "../plan/trace.ts";
import { folderOf } from "./subjects.ts";
import type { ChartEditor } from "./text/chart-editor.ts";
import { set } from "./text/edit.ts";
import { guardObjects } from "./text/whole-objects.ts";

/** The on-or-off values that let an object through, innermost first. */
export function switchesOf({ document }: ChartObject, trace: Trace): Switch[] {
  const enabledBy = trace.charts.find(({ id }) => id === document.chart)?.enabledBy;
  const subchart = enabledBy ? [{ ...enabledBy, on: true }] : [];
  return [...document.switches.toReversed(), ...subchart].filter(({ holds }) => holds !== "other");
}

/** Ways to switch all of some objects off, each as its assignments. */
export function flips(objects: ChartObject[], trace: Trace): string[][] {
  const all = objects.map((subject) => switchesOf(subject, trace).map(({ path, on }) => `${path}=${!on}`));
  const [first = []] = all;
  const shared = first.filter((flip) => all.every((own) => own.includes(flip))).map((flip) => [flip]);
  const innermost = [...new Set(all.flatMap((own) => own.slice(0, 1)))];
  return innermost.length > 1 && all.every((own) => own.length > 0) ? [innermost, ...shared] : shared;
}

export function setFlags(assignments: string[]): string {
  return assignments.map((assignment) => `--set ${assignment}`).join(" ");
}

/** The path of a value of the object's own chart, as `--set` takes it. */
export function valuePath({ document }: ChartObject, key: string): string {
  return [
    ...document.chart
      .split("/")
      .slice(1)
      .map((name) => name.replaceAll(".", "\\.")),
    key,
  ].join(".");
}

/** The first name that none of the objects' charts has among its values. */
export function unusedName(objects: ChartObject[], trace: Trace, wanted: string): string {
  const folders = new Set(objects.map(({ document }) => folderOf(document.file)));
  const defaults = [...folders].map((folder) =>
    readYaml(toText(trace.source.files.get(`${folder}values.yaml`) ?? new Uint8Array())),
  );
  let name = wanted;
  for (let count = 2; defaults.some((values) => field(values, name) !== undefined); count++)
    name = `${wanted}${count}`;
  return name;
}

/** Puts objects behind a new value of their own chart, which is on by default. */
export function addSwitch(editor: ChartEditor, objects: ChartObject[], trace: Trace, name: string): void {
  guardObjects(editor, objects, trace.objects, `$.Values.${name}`);
  for (const folder of new Set(objects.map(({ document }) => folderOf(document.file)))) {
    editor.editFile(`${folder}values.yaml`, [set([name], true)]);
  }
}

/** The scenario with more `--set` flags. An upgrade that had none keeps the release's values, so those are carried. */
export function withAssignments(scenario: Scenario, trace: Trace, assignments: string[]): Scenario {
  if (assignments.length === 0) return scenario;
  const { values, flags } = scenario;
  const inherits = values.length === 0 && !flags.reuseValues && !flags.resetValues;
  const given = inherits ? (trace.previous?.scenario.values ?? []) : values;
  const paths = assignments.map((assignment) => assignment.slice(0, assignment.indexOf("=") + 1));
  const overridden = ({ kind, text }: ValueSource): boolean =>
    kind.startsWith("set") && !text.includes(",") && paths.some((path) => text.startsWith(path));
  const added = assignments.map((text): ValueSource => ({ kind: "set", text }));
  return { ...scenario, values: [...given.filter((source) => !overridden(source)), ...added] };
}
