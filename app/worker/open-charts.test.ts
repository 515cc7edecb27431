import { expect, test } from "vitest";
import { toBytes } from "../text/encoding.ts";
import { open, sourceOf } from "./open-charts.ts";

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

test("a dropped folder supplies the file:// dependencies that it holds", async () => {
  const texts = {
    "shop/Chart.yaml": `name: shop
version: 1.0.0
dependencies:
  - {name: far, version: 1.x, repository: file://../../far}
  - {name: db, version: 1.x, repository: file://../db}`,
    "db/Chart.yaml": "name: db\nversion: 1.0.0\n",
  };
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, toBytes(text)]));
  await open({ id: "all", upload: { kind: "folder", name: "all", files }, pick: "shop" });
  expect([...sourceOf("all").files.keys()]).toEqual(["Chart.yaml", "charts/db/Chart.yaml"]);
});
