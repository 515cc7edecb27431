import { describe, expect, test } from "vitest";
import recorded from "./fixtures/recorded.json";
import { CASES } from "./testing/cases.ts";
import { alarms, reportOn } from "./testing/check.ts";

describe.each([3, 4])("as recorded from Helm %i", (helm) => {
  test.each(CASES.map((given) => [given.name, given]))("%s", async (name, given) => {
    const { chart, args = [], previous, previousArgs = [], cluster, uninstall, rules } = given;
    const report = await reportOn(chart, {
      flags: `--helm ${helm} ${args.join(" ")}`,
      previous,
      // The recorder installs with these values alone.
      previousFlags: previousArgs.join(" ") || "--set ''",
      cluster: cluster.map(({ text }) => text),
      uninstall,
    });
    const real = recorded[name][helm];
    const written = report.steps.filter(({ action }) => action === "apply").flatMap(({ objects }) => objects);
    expect({
      succeeded: report.outcome.succeeds,
      error: report.outcome.succeeds ? "" : report.outcome.message,
      lost: report.lost,
      written: report.outcome.succeeds ? [...new Set(written)].sort() : real.written,
      rules: alarms(report),
    }).toEqual({ ...real, rules: (rules[helm] ?? rules).toSorted() });
  });
});
