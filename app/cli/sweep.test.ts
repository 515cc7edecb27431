import { afterEach, expect, it, vi } from "vitest";
import { folderWith, stowage } from "./testing/run.ts";

const chart = () =>
  folderWith({
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "values.yaml": "a: false\nb: false\nc: false\n",
    "templates/all.yaml": "{{ if .Values.a }}{{ end }}{{ if .Values.b }}{{ end }}{{ if .Values.c }}{{ end }}",
  });

/** Each look at the clock finds it an hour on. */
function slowMachine() {
  let now = 0;
  vi.spyOn(performance, "now").mockImplementation(() => (now += 3_600_000));
}

afterEach(() => vi.restoreAllMocks());

it.each([
  [["--explore"], "60 seconds"],
  [["--explore-seconds", "5"], "5 seconds"],
  [["--explore-all", "--explore-seconds", "1"], "1 second"],
])("a sweep with %j that runs out of time is no plain pass", async (flags, time) => {
  slowMachine();
  const { status, stdout } = await stowage("check", chart(), ...flags, "--fail-on", "warning");
  expect(stdout.replace(/\s+/g, " ")).toContain(`Not checked: 2 switches. The sweep ended after ${time}.`);
  expect(status).toBe(1);
});

it("--explore-all takes as long as it needs", async () => {
  slowMachine();
  const { stdout } = await stowage("check", chart(), "--explore-all", "--format", "json");
  expect(JSON.parse(stdout).exploration.untried).toEqual([]);
});

it("refuses a time that is no number of seconds", async () => {
  const { status, stderr } = await stowage("check", chart(), "--explore-seconds", "5m");
  expect(stderr).toContain("--explore-seconds is a whole number");
  expect(status).toBe(2);
});
