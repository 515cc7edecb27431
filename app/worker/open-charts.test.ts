import { expect, test } from "vitest";
import { toBytes } from "../text/encoding.ts";
import { open } from "./open-charts.ts";

function openShop(helmignore) {
  const texts = {
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "charts/old.tgz": "cut short",
    ".helmignore": helmignore,
  };
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, toBytes(text)]));
  return open({ id: "shop", upload: { kind: "folder", name: "shop", files } });
}

test("a damaged subchart stops a folder from opening, unless .helmignore hides it", async () => {
  await expect(openShop("notes.txt\n")).rejects.toThrow("charts/old.tgz");
  expect(await openShop("old.tgz\n")).toEqual({ name: "shop", version: "1.0.0" });
});
