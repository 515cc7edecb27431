// Which live objects are an Application's.
import { type ChartObject, objectsOf, without } from "../../deployment/objects.ts";
import { annotation, groupOf } from "../../kube/objects.ts";
import type { StoredObject } from "../../kube/types.ts";
import type { Release } from "../../release/release.ts";
import { Run } from "../run.ts";
import { isHook } from "./annotations.ts";

const TRACKING_ID = "argocd.argoproj.io/tracking-id";

/** The Application that a live object names. A copy that a controller made of the annotation names another object, and does not count. */
export function applicationOf({ ref, object }: StoredObject): string | undefined {
  const [, application, kind, name] =
    /^([^:]+):([^:]+):[^/]*\/(.+)$/.exec(annotation(object, TRACKING_ID) ?? "") ?? [];
  // Outside Argo CD's own namespace, an Application's name has its namespace in front.
  return kind === `${groupOf(ref.apiVersion)}/${ref.kind}` && name === ref.name
    ? application?.replace(/^.*_/, "")
    : undefined;
}

/** What the last sync applied, and whatever else the cluster files show as the Application's. */
export function trackedBy({ server, deployment }: Run, previous: Release | undefined): ChartObject[] {
  const synced = previous?.manifest ?? [];
  const shown = server
    .all()
    .filter((stored) => applicationOf(stored) === deployment.release && !isHook(stored.object))
    .flatMap(({ ref, object }) => {
      const file = "Chart.yaml";
      const document = {
        chart: "",
        template: file,
        file,
        text: "",
        content: object,
        switches: [],
        sourceOf: () => ({ file, line: 1 }),
      };
      return objectsOf(document, "template", ref.namespace);
    });
  return [...synced, ...without(server, shown, synced)];
}
