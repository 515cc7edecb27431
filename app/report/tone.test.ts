import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";
import { configMap, crd, resource } from "../deployment/testing/manifests.ts";
import { toneOf } from "./tone.ts";

const random = { ...configMap(), data: { key: "{{ randAlpha 9 }}" } };

test.each([
  ["ok", [configMap()], ""],
  ["warning", [random], "--deployer argocd"],
  ["warning", [configMap()], "--post-renderer patch"],
  ["warning", [resource("Lamp")], ""],
  ["error", [crd("Lamp"), resource("Lamp")], ""],
])("only a checked pass with no warning is green: %s %#", async (tone, objects, flags) => {
  expect(toneOf((await reportOn({ "templates/all.yaml": objects }, { flags })).outcome)).toBe(tone);
});
