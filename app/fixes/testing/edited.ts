import { examine } from "../../analysis/diagnose.ts";
import { chartFromFiles, withEdits } from "../../archive/source.ts";
import { chartFiles } from "../../deployment/testing/manifests.ts";
import { toScenario } from "../../flags/settings.ts";
import { toText } from "../../text/encoding.ts";
import { ChartEditor } from "../text/chart-editor.ts";

export function textsOf(chart) {
  return Object.fromEntries([...chart.files].map(([path, bytes]) => [path, toText(bytes)]));
}

async function install(chart) {
  return (await examine(toScenario({ chart }))).trace;
}

/** Renders a chart, lets `edit` change it, and gives its files and what they render to then. */
export async function edited(files, edit) {
  const chart = chartFromFiles("shop", chartFiles(files));
  const editor = new ChartEditor(chart);
  edit(editor, (await install(chart)).objects);
  const fixed = withEdits(chart, editor.finish());
  const { objects, rendering } = await install(fixed);
  if (rendering.errors.length > 0) throw new Error(rendering.errors[0].message);
  return { files: textsOf(fixed), objects: objects.map(({ object }) => object) };
}

/** A template literal, less the indentation of its first line. */
export function text(strings) {
  const body = strings.raw.join("").replace(/^\n/, "").replace(/ *$/, "");
  return body.replace(new RegExp(`^${/^ */.exec(body)[0]}`, "gm"), "");
}
