import { fileText } from "../archive/source.ts";
import type { Deployment } from "../deployment/deployment.ts";
import type { ChartObject } from "../deployment/objects.ts";
import { flip, withSets } from "../deployment/switches.ts";
import { readYaml } from "../goyaml/read.ts";
import type { ValueSource } from "../helm/types.ts";
import { field } from "../json/value.ts";
import type { Trace } from "../trace/trace.ts";
import { folderOf } from "./subjects.ts";
import type { ChartEditor } from "./text/chart-editor.ts";
import { set } from "./text/edit.ts";
import { guardObjects } from "./text/whole-objects.ts";
import { quote } from "shlex";

/** The assignments that would each switch an object off, innermost first. */
export function flipsOf({ document }: ChartObject, trace: Trace): string[] {
  const enabledBy = trace.charts.find(({ id }) => id === document.chart)?.enabledBy;
  const own = document.switches.toReversed().flatMap((each) => flip(each) ?? []);
  return enabledBy ? [...own, `${enabledBy.path}=false`] : own;
}

/** Ways to switch all of some objects off, each as its assignments. */
export function flips(objects: ChartObject[], trace: Trace): string[][] {
  const all = objects.map((subject) => flipsOf(subject, trace));
  const [first = []] = all;
  const shared = first.filter((each) => all.every((own) => own.includes(each))).map((each) => [each]);
  const innermost = [...new Set(all.flatMap((own) => own.slice(0, 1)))];
  return innermost.length > 1 && all.every((own) => own.length > 0) ? [innermost, ...shared] : shared;
}

export function setFlags(assignments: string[]): string {
  return assignments.map((assignment) => `--set ${quote(assignment)}`).join(" ");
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
  const defaults = [...folders].map((folder) => readYaml(fileText(trace.source, `${folder}values.yaml`)));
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

/** The scenario with more `--set` flags, less those of the user's that they only override. */
export function withAssignments(deployment: Deployment, assignments: string[]): Deployment {
  if (assignments.length === 0) return deployment;
  const paths = assignments.map((assignment) => assignment.slice(0, assignment.indexOf("=") + 1));
  const overridden = ({ kind, text }: ValueSource): boolean =>
    kind.startsWith("set") && !text.includes(",") && paths.some((path) => text.startsWith(path));
  const { values, flags } = withSets(deployment, assignments);
  const given = values.length - assignments.length;
  return {
    ...deployment,
    flags,
    values: values.filter((source, index) => index >= given || !overridden(source)),
  };
}
