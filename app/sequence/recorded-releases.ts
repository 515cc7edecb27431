// The objects of the releases that a cluster's files record. A dump seldom holds them, so their manifests stand in.
import type { Cluster } from "../cluster/cluster.ts";
import { type ChartObject, apiOf, identityOn, isCustom, kindKey } from "../deployment/objects.ts";
import { isCrd, annotation, label, readClusterFiles, refOf } from "../kube/objects.ts";
import type { WriteRequest } from "../kube/types.ts";
import { RESOURCE_POLICY, withOwnership } from "../release/ownership.ts";
import { type Release, revisionsOf } from "../release/release.ts";
import { sinceDeployed } from "../release/secrets.ts";

/** Flux puts it on every object before the release is stored. */
const FLUX_LABEL = "helm.toolkit.fluxcd.io/name";

interface Written {
  subject: ChartObject;
  request: WriteRequest;
  /** Of a revision that did not end well, so the server may have refused it. */
  attempted: boolean;
}

function writtenBy(key: string, last: Release): Written[] {
  const [namespace = "", release = ""] = key.split("/");
  const written = (revision: Release, subject: ChartObject): Written => ({
    subject,
    request: {
      object:
        subject.delivery === "template"
          ? withOwnership(subject.object, { release, namespace })
          : subject.object,
      namespace,
      manager: label(subject.object, FLUX_LABEL) ? "helm-controller" : "helm",
      method: revision.serverSide ? "apply" : "patch",
    },
    attempted: subject.delivery === "template" && /^(?:failed|pending)/.test(revision.status),
  });
  const manifestOf = ({ status, manifest, record }: Release): ChartObject[] => {
    if (status === "uninstalled") return manifest.filter(({ object }) => annotation(object, RESOURCE_POLICY));
    return /^(?:failed|pending)/.test(status) && !record?.reachedManifest ? [] : manifest;
  };
  const runs = revisionsOf(last).flatMap(({ record }) => record?.ranHooks ?? []);
  const lastRuns = new Map(runs.map((run) => [`${run.subject.ref.namespace}/${run.subject.label}`, run]));
  return [
    ...(last.record?.crds ?? []).map((subject) => written(last, subject)),
    ...[...lastRuns.values()].flatMap(({ subject, isLeft }) => (isLeft ? written(last, subject) : [])),
    ...sinceDeployed(revisionsOf(last)).flatMap((each) =>
      manifestOf(each).map((subject) => written(each, subject)),
    ),
  ];
}

/**
 * Stores the releases' objects, and the files' over them. Where the files list CRDs, or the resources of a CRD, one that is
 * not among them is gone. Of built-in kinds they may hold any selection, such as the Secrets that are Helm's.
 */
export async function seedWithReleases(
  { server, spec }: Cluster,
  releases: ReadonlyMap<string, Release>,
  namespace: string,
): Promise<void> {
  const written = [...releases].flatMap(([key, release]) => writtenBy(key, release));
  const given = readClusterFiles(spec.files);
  const crds = given.filter(isCrd);
  // Asked for CRDs where there are none, kubectl prints a list that does not say what it is of.
  const listsCrds =
    crds.length > 0 || spec.files.some(({ text }) => /^ {0,4}"?items"?: \[\]|^serverVersion:/m.test(text));
  const others = given.filter((object) => !isCrd(object));

  const crdNames = new Set(crds.map((crd) => refOf(crd, "").name));
  for (const { subject, request } of written) {
    const { object, ref, delivery } = subject;
    // Anyone may have replaced what came from crds/, so it only stands in for a list that is missing.
    if (isCrd(object) && (!listsCrds || (delivery !== "crds" && crdNames.has(ref.name))))
      server.store(request);
  }
  server.seed(crds, namespace);

  const refs = others.map((object) => refOf(object, namespace));
  const listedKinds = new Set(refs.map(kindKey));
  const listed = new Set(refs.map((ref) => identityOn(server, ref)));
  for (const { subject, request, attempted } of written) {
    const { ref, object } = subject;
    if (isCrd(object) || !ref.name) continue;
    if (isCustom(subject)) {
      if (listedKinds.has(kindKey(ref)) && !listed.has(identityOn(server, ref))) continue;
      if (!listsCrds && !server.resolve(ref.apiVersion, ref.kind)) server.assume(apiOf(ref));
    }
    if (!server.resolve(ref.apiVersion, ref.kind) && isCustom(subject)) continue;
    if (!attempted) server.store(request);
    else
      await server.write(
        server.get(ref) || request.method === "apply" ? request : { ...request, method: "create" },
      );
  }
  server.seed(others, namespace);
}
