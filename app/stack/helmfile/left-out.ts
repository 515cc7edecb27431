// What a state file or release does that Stowage does not do.
import { baseName } from "../../repository/repository.ts";
import { type Entry, entryAt, fieldsOf, itemsAt, textOf } from "./entries.ts";
import type { Reading } from "./reading.ts";

const BEFORE_OR_AFTER_SYNC = new Set(["prepare", "preapply", "presync", "postsync"]);
const CREATES_NOTHING = /^(echo|printf|sleep|true|date|cat|kubectl( .*)? (wait|get|rollout))( |$)/;

const RELEASE_FIELDS = new Set(
  `adopt apiVersions atomic cascade chart chartPath cleanupOnFail condition conditionTemplate
  createNamespace deleteTimeout deleteWait dependencies description devel directory
  disableAutoDetectedKubeVersionForDiff disableOpenAPIValidation disableValidation
  disableValidationOnInstall enableDNS env force forceConflicts forceGoGetter forceNamespace
  helmStuckGrace historyMax hooks inherit insecureSkipTLSVerify installed installedTemplate jsonPatches
  keyring kubeContext kubeVersion kubedogBurst kubedogQPS labels missingFileHandler
  missingFileHandlerConfig name namespace needs plainHttp postRenderer postRendererArgs recreatePods
  reuseValues rollbackOnFailure secrets serverSide set setString setTemplate skipDeps skipKinds
  skipRefresh skipSchemaValidation strategicMergePatches suppressDiff suppressOutputLineRegex
  syncReleaseLabels takeOwnership timeout trackFailOnError trackFailedLogs trackKinds trackLogs trackMode
  trackResources trackTimeout transformers unitTests updateStrategy values valuesPathPrefix
  valuesTemplate verify verifyTemplate version wait waitForJobs waitRetries waitTemplate`.split(/\s+/),
);

export function noteHooks(reading: Reading, owner: Entry): void {
  for (const hook of itemsAt(owner, "hooks")) {
    const command = baseName(textOf(hook, "command")) || "kubectl apply";
    const line = [command, ...itemsAt(hook, "args").map(({ text }) => text)].join(" ");
    const events = itemsAt(hook, "events").map(({ text }) => text);
    const what = `the ${events.join(", ")} hook that runs ${command}`;
    if (events.some((event) => BEFORE_OR_AFTER_SYNC.has(event)) && !CREATES_NOTHING.test(line))
      reading.leaveOut(
        what,
        "Stowage never runs hooks, and this one may create objects.",
        hook.at,
        "objects",
      );
    else reading.standIn(what, "Stowage never runs hooks, and takes it to succeed.", hook.at);
  }
}

export function noteLeftOut(reading: Reading, release: Entry, defaults: Entry | undefined): void {
  noteHooks(reading, release);
  const program = entryAt(release, "postRenderer") ?? entryAt(defaults, "postRenderer");
  if (program?.text)
    reading.leaveOut(
      `the post-renderer ${program.text}`,
      "Stowage never runs commands.",
      program.at,
      "values",
    );
  for (const { at } of itemsAt(release, "transformers"))
    reading.leaveOut("a transformer", "Stowage does not apply a release's transformers.", at, "values");
  for (const dependency of itemsAt(release, "dependencies")) {
    const why = "Stowage does not add a release's own dependencies to its chart.";
    reading.leaveOut(`the dependency ${textOf(dependency, "chart")}`, why, dependency.at, "objects");
  }
  for (const [name, { at }] of fieldsOf(release)) {
    const why =
      "Stowage does not know it. Check its spelling: helmfile refuses a field that it does not know.";
    if (!RELEASE_FIELDS.has(name)) reading.leaveOut(`the field ${name}`, why, at, "values");
  }
}
