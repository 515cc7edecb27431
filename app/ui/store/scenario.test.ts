import { expect, test } from "vitest";
import { settingsOf, withFlagsLine } from "./scenario.ts";
import { NO_WORK, withSets } from "./work.ts";

const base = { name: "base.yaml", text: "a: 1" };
const prod = { name: "prod.yaml", text: "a: 2" };

test("values go from dropped files to the flags line, the editor and clicks", () => {
  const { values } = settingsOf({
    ...NO_WORK,
    valuesFiles: [prod, base],
    flagsLine: "-f envs/prod.yaml",
    editedValues: "a: 3",
    sets: ["a=4"],
  });
  expect(values.map(({ text }) => text)).toEqual(["a: 1", "a: 2", "a: 3", "a=4"]);
});

test("a file that the flags give to the previous chart is not applied to the new one", () => {
  const settings = settingsOf({
    ...NO_WORK,
    valuesFiles: [prod],
    flagsLine: "--upgrade-from-values prod.yaml",
  });
  expect(settings.values).toEqual([]);
  expect(settings.previousValues).toHaveLength(1);
});

test("a picker has the last word over the flags line", () => {
  const work = {
    ...NO_WORK,
    flagsLine: "--kube-version 1.20",
    picks: { ...NO_WORK.picks, kubeVersion: "1.30" },
  };
  expect(settingsOf(work).kubeVersion).toBe("1.30");
});

test("a click replaces an earlier one on the same path only", () => {
  expect(withSets(["a=true", "a.b=true"], ["a=false"])).toEqual(["a.b=true", "a=false"]);
});

test("a file with the text of one that the flags name is still applied", () => {
  const twin = { ...prod, name: "twin.yaml" };
  expect(
    settingsOf({ ...NO_WORK, valuesFiles: [prod, twin], flagsLine: "-f prod.yaml" }).values,
  ).toHaveLength(2);
});

test("the user's order lasts until the flags name the files in a new one", () => {
  const work = {
    ...NO_WORK,
    valuesFiles: [base, prod],
    flagsLine: "-f prod.yaml",
    valuesOrder: ["file prod.yaml", "file base.yaml"],
  };
  const namesAfter = (line) =>
    settingsOf({ ...work, ...withFlagsLine(work, line) }).values.map(({ name }) => name);
  expect(namesAfter("-f prod.yaml --skip-crds")).toEqual(["prod.yaml", "base.yaml"]);
  expect(namesAfter("-f base.yaml -f prod.yaml")).toEqual(["base.yaml", "prod.yaml"]);
});

test("a stored line that cannot be read can be replaced", () => {
  expect(withFlagsLine({ ...NO_WORK, flagsLine: "--set a=$(" }, "--helm 3").picks.helm).toBe(3);
});

test("a file that was taken for the cluster's is used as the flags say, and once", () => {
  const given = (flagsLine) => settingsOf({ ...NO_WORK, cluster: [prod], flagsLine });
  expect(given("-f prod.yaml")).toMatchObject({ values: [prod], cluster: [] });
  expect(given("--cluster prod.yaml")).toMatchObject({ values: [], cluster: [prod] });
});
