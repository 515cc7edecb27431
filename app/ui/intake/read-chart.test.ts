import { expect, test } from "vitest";
import { readChart } from "./read-chart.ts";

function inShop(path, content = "", size = content.length) {
  const file = Object.assign(new File([content], path), { webkitRelativePath: `shop/${path}` });
  return Object.defineProperty(file, "size", { value: size });
}

const pathsOf = async (files) => [...(await readChart(files)).upload.files.keys()];

test("what .helmignore hides is read, unless the folder is then past a limit", async () => {
  const chart = [inShop("Chart.yaml"), inShop(".helmignore", "tools/\n")];
  const large = inShop("tools/large", "", 101 * 2 ** 20);
  expect(await pathsOf([...chart, inShop("tools/small")])).toContain("tools/small");
  expect(await pathsOf([...chart, large])).toEqual(["Chart.yaml", ".helmignore"]);
  await expect(pathsOf([inShop("Chart.yaml"), large])).rejects.toThrow("limit of 100 MiB");
});
