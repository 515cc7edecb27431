import { symlinkSync, truncateSync } from "node:fs";
import { expect, it } from "vitest";
import { walk } from "../repository/repository.ts";
import { toText } from "../text/encoding.ts";
import { openCheckout } from "./checkout.ts";
import { folderWith } from "./testing/run.ts";

it("takes the Git checkout around a path for the root, unless one is given", () => {
  const root = folderWith({ "repo/.git/HEAD": "", "repo/a/b/helmfile.yaml": "", "bare/helmfile.yaml": "" });
  expect(openCheckout(`${root}/repo/a/b/helmfile.yaml`).path).toBe("a/b/helmfile.yaml");
  expect(openCheckout(`${root}/repo/a/b`, `${root}/repo/a`).path).toBe("b");
  expect(openCheckout(`${root}/bare/helmfile.yaml`).path).toBe("helmfile.yaml");
  expect(() => openCheckout(`${root}/bare`, `${root}/repo`)).toThrow("is outside --root");
  expect(() => openCheckout(`${root}/none`)).toThrow("no such file");
});

it("follows a link within the root, and refuses one that leaves it or leads into .git", () => {
  const root = folderWith({ "repo/.git/config": "", "repo/a.yaml": "a", "other/b.yaml": "b" });
  symlinkSync("a.yaml", `${root}/repo/in.yaml`);
  symlinkSync("../other", `${root}/repo/out`);
  symlinkSync(".git/config", `${root}/repo/config`);
  const { repository } = openCheckout(`${root}/repo`);
  expect(toText(repository.read("in.yaml"))).toBe("a");
  expect(repository.read("a.yaml/none")).toBeUndefined();
  for (const name of ["out/b.yaml", "config"]) expect(() => repository.read(name)).toThrow("leads outside");
  expect(() => repository.list("out")).toThrow("leads outside");
});

it("walks links that lead in circles only once", () => {
  const root = folderWith({ "a/file": "", "b/file": "" });
  symlinkSync("../b", `${root}/a/next`);
  symlinkSync("../a", `${root}/b/next`);
  const paths = [...walk(openCheckout(root).repository, "a")].map(({ path }) => path);
  expect(paths).toEqual(["a/file", "a/next", "a/next/file", "a/next/next"]);
});

it("minds a huge file only when it is asked for", () => {
  const root = folderWith({ huge: "", small: "" });
  truncateSync(`${root}/huge`, 101 * 2 ** 20);
  const { repository } = openCheckout(root);
  expect(repository.list("")).toHaveLength(2);
  expect(() => repository.read("huge")).toThrow("100 MiB");
});
