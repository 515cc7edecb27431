import type { ChartObject } from "../../deployment/objects.ts";
import { isMap, type GoMap } from "../../gotemplate/value.ts";
import { annotation } from "../../kube/objects.ts";
import { RELEASE_NAME, releaseKey } from "../../release/ownership.ts";
import { isPending, lastSuccessful, type Release, revisionsOf } from "../../release/release.ts";
import { counted } from "../../report/counted.ts";
import { subjectOf, type Failure, type ReleaseObstacle, type Trace } from "../../trace/trace.ts";
import { byCause, ofKind, subjectsOf } from "../evidence/failures.ts";
import { listed, someOf } from "../evidence/phrases.ts";
import type { NewProblem, Rule } from "../rule.ts";

type Words = Pick<NewProblem, "message" | "why" | "advice" | "details" | "assumes">;

function absent({ deployment: { release, namespace, operation }, before }: Trace): Words {
  const others = [...before.releases.keys()].map((key) => key.split("/"));
  const elsewhere = others.find(([, name]) => name === release)?.[0];
  const install = operation === "upgrade" ? " For a first install, add --install." : "";
  return {
    message: `The cluster has no release ${release} in the namespace ${namespace}`,
    why: "Helm knows a release by its Secrets, which it looks for in that one namespace.",
    advice: elsewhere
      ? `There is one of that name in another namespace: pass -n ${elsewhere}.`
      : `Name the release with --release and -n.${install}`,
    details: someOf(others.map(([where, name]) => `It has the release ${name} in ${where}`)),
    assumes: "that the cluster files hold the namespace's release Secrets, as those of `stowage snapshot` do",
  };
}

/** With a forgotten -n, the release's own objects look like another's. */
function ownedByNamesake({ deployment }: Trace, failures: Failure[]): Failure[] {
  const own = ofKind(failures, "not-owned").filter(
    ({ cause }) => annotation(cause.live, RELEASE_NAME) === deployment.release,
  );
  const subjects = new Set<ChartObject | undefined>(subjectsOf(own));
  return failures.filter((failure) => subjects.has(subjectOf(failure)));
}

function wayOut({ deployment: { release, namespace } }: Trace, last: Release): string {
  const { revision } = lastSuccessful(last) ?? last;
  return `Make sure that no Helm is still at work. Then run \`helm rollback ${release} ${revision} --namespace ${namespace}\`, and upgrade.`;
}

function inUse(trace: Trace, last: Release): Words {
  const isOver = last.status === "uninstalled";
  const upgrade =
    "Upgrade it instead, or choose another name. `helm upgrade --install` does whichever is needed.";
  return {
    message: `The name ${trace.deployment.release} is in use: revision ${last.revision} of that release is ${last.status}`,
    why: isOver
      ? "An uninstall with --keep-history leaves the release's Secrets, and they hold the name."
      : "Helm installs only under a name that has no history in the namespace.",
    advice: isOver
      ? "Add --replace, or use `helm upgrade --install`."
      : isPending(last)
        ? wayOut(trace, last)
        : upgrade,
  };
}

function explain(obstacle: ReleaseObstacle, trace: Trace): Words {
  const { release, revision } = trace.deployment;
  const last = trace.before.releases.get(releaseKey(trace.deployment));
  if (!last || obstacle === "absent") return absent(trace);
  const details = someOf(
    revisionsOf(last)
      .toReversed()
      .map(({ revision, status }) => `Revision ${revision} is ${status}`),
  );
  switch (obstacle) {
    case "in-use":
      return inUse(trace, last);
    case "pending":
      return {
        message: `The release ${release} is locked: revision ${last.revision} is ${last.status}`,
        why: "Helm marks a revision as pending while it works. If it is killed, the mark stays, and every later upgrade is refused.",
        advice: wayOut(trace, last),
        details,
      };
    case "not-deployed":
      return {
        message: `The release ${release} has no deployed revision: revision ${last.revision} is ${last.status}`,
        why: "An upgrade needs a deployed or failed revision to start from.",
        advice: last.status === "uninstalled" ? "Add --install." : wayOut(trace, last),
        details,
      };
    case "no-revision":
      return {
        message: revision
          ? `The release ${release} has no revision ${revision} to roll back to`
          : `The release ${release} has no earlier revision to roll back to`,
        why: "Helm can go back only to a revision whose Secret is still there. It keeps ten, unless --history-max says otherwise.",
        advice: "Name a revision that it has, or upgrade to the older chart.",
        details,
      };
    case "uninstalled":
      return {
        message: `The release ${release} is uninstalled already`,
        why: "Only its history is left, and --keep-history asks Helm to keep that.",
        advice: "Leave out --keep-history to delete the history.",
      };
  }
}

/** The paths of the values in `old` that `now` does not set. */
function dropped(old: GoMap, now: GoMap | undefined): string[] {
  return [...old].flatMap(([key, value]) => {
    const kept = now?.get(key);
    if (kept !== undefined && !isMap(kept)) return [];
    if (isMap(value)) return dropped(value, kept).map((path) => `${key}.${path}`);
    return kept ? [] : key;
  });
}

function forgottenValues({ deployment, previous, resolved }: Trace): NewProblem[] {
  if (deployment.operation !== "upgrade" || deployment.flags.resetValues || !previous?.record || !resolved)
    return [];
  const paths = dropped(previous.config, resolved.givenValues);
  if (paths.length === 0) return [];
  return [
    {
      severity: "note",
      fixable: true,
      key: "forgotten-values",
      message: `The upgrade forgets ${counted(paths.length, "value")} of the running release: ${listed(paths, 3)}`,
      why: "An upgrade keeps the release's values only if it is given none at all. With any -f or --set, the others go back to the chart's defaults.",
      advice: "If that is not meant, give them again, or add --reset-then-reuse-values.",
      details: paths.length > 3 ? someOf(paths) : undefined,
      subjects: [],
    },
  ];
}

export const releaseState: Rule = {
  name: "release-state",
  manual: {
    summary: "The release's name is in use, the release is absent, or an operation on it is pending.",
    explanation:
      "Helm reads the release's history from its Secrets before anything else, so this needs them among the cluster files. The way out of a pending release is a rollback. A note names the values of the running release that an upgrade forgets.",
    example: {
      "templates/settings.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: { name: shop }\n",
      "cluster.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: { name: shop }\n",
    },
    flags: "--upgrade --cluster cluster.yaml",
  },
  find: ({ trace, failures }) => [
    ...byCause(ofKind(failures, "release-state"), ({ cause }) => cause.obstacle).map(
      ({ key, all }): NewProblem => ({
        severity: "error",
        key,
        ...explain(key, trace),
        subjects: [],
        failures: key === "absent" ? [...all, ...ownedByNamesake(trace, failures)] : all,
      }),
    ),
    ...forgottenValues(trace),
  ],
};
