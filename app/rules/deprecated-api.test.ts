import { expect, test } from "vitest";
import { reportOn } from "../analysis/testing/check.ts";
import { lamp, lampCrd } from "./manual-examples.ts";

const object = (apiVersion, kind) => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { name: shop }\n`;

async function notesOn(files, version = "1.34") {
  const { findings } = await reportOn(files, { flags: `--kube-version ${version}` });
  return findings.filter(({ rule }) => rule === "deprecated-api");
}

test.each([
  ["policy/v1beta1", "PodDisruptionBudget", 21, "1.21 and removes in 1.25", "Move to policy/v1."],
  [
    "autoscaling/v2beta2",
    "HorizontalPodAutoscaler",
    23,
    "1.23 and removes in 1.26",
    "Move to autoscaling/v2.",
  ],
  ["v1", "Endpoints", 33, "1.33", "Move to discovery.k8s.io/v1 EndpointSlice."],
])("%s %s gets a note from 1.%i on", async (apiVersion, kind, minor, fate, advice) => {
  const files = { "templates/a.yaml": object(apiVersion, kind) };
  expect(await notesOn(files, `1.${minor - 1}`)).toEqual([]);
  const message = `${kind}/shop uses ${apiVersion}, which Kubernetes deprecated in ${fate}`;
  expect(await notesOn(files, `1.${minor}`)).toMatchObject([{ severity: "note", message, advice }]);
});

test("an API that is removed is an error, and no note besides", async () => {
  expect(await notesOn({ "templates/a.yaml": object("policy/v1beta1", "PodDisruptionBudget") })).toEqual([]);
});

test("a version that its CRD deprecates gets the CRD's own warning", async () => {
  const files = { "templates/lamp.yaml": lamp() };
  const marked = lampCrd().replace(
    /( *)served: true/,
    "$&\n$1deprecated: true\n$1deprecationWarning: Use Bulb.",
  );
  expect(await notesOn({ ...files, "crds/lamp.yaml": lampCrd() })).toEqual([]);
  expect(await notesOn({ ...files, "crds/lamp.yaml": marked })).toMatchObject([{ advice: "Use Bulb." }]);
});
