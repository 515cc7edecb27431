import { chartFromFiles, withEdits } from "../../archive/source.ts";
import { toText } from "../../text/encoding.ts";
import { runHelm } from "../../plan/operation.ts";
import { DEFAULT_SCENARIO } from "../../plan/scenario.ts";
import { chartFiles } from "../../plan/testing/manifests.ts";
import { prepareWorld } from "../../plan/world.ts";
import { ChartEditor } from "../text/chart-editor.ts";

export function textsOf(chart) {
  return Object.fromEntries([...chart.files].map(([path, bytes]) => [path, toText(bytes)]));
}

async function install(chart) {
  return runHelm(await prepareWorld({ chart }, DEFAULT_SCENARIO), chart, DEFAULT_SCENARIO);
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
