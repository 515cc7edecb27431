import { ByIdentity } from "../../collections/by-identity.ts";
import { getOrInsert } from "../../collections/get-or-insert.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { objectAt } from "../edit.ts";
import { isCrd } from "../objects.ts";
import type { KubeObject, ServedKind } from "../types.ts";
import { builtInHandler } from "./built-in-handler.ts";
import { crdHandler } from "./crd-handler.ts";
import type { Handler } from "./handler.ts";
import { remembering } from "./remembering.ts";
import { resourceHandler } from "./resource-handler.ts";

const withoutCrd = new Map<string, Handler>();
/** By the CRD's spec, which keeps its identity from plan to plan. */
const byCrd = new ByIdentity<KubeObject, Map<string, Handler>>();

function shared(handlers: Map<string, Handler>, key: string, make: () => Handler): Handler {
  return getOrInsert(handlers, key, () => remembering(make()));
}

export function handlerFor(cluster: Cluster, object: KubeObject, served: ServedKind | undefined): Handler {
  const { minor, isNewer } = cluster;
  if (isCrd(object)) return shared(withoutCrd, `CRD ${minor}`, () => crdHandler(minor));
  const crd = served?.by === "crd" && cluster.crds.get(served.group, served.kind);
  if (crd) {
    const handlers = byCrd.get(objectAt(crd, "spec"), () => new Map(), crd.apiVersion);
    return shared(handlers, `${served.version} ${minor}`, () => resourceHandler(crd, served.version, minor));
  }
  const builtIn = served?.by === "built-in" ? served : undefined;
  const key = `${builtIn?.group}/${builtIn?.version}/${builtIn?.kind} ${minor} ${isNewer}`;
  return shared(withoutCrd, key, () => builtInHandler(builtIn, minor, isNewer));
}
