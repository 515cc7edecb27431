import { TIME } from "./scalars.ts";
import { STRING, INT64, ANY, listOf, mapOf, struct, OWNER_REFERENCE } from "./shape.ts";

export const OBJECT_META = struct("v1.ObjectMeta", {
  name: STRING,
  generateName: STRING,
  namespace: STRING,
  selfLink: STRING,
  uid: STRING,
  resourceVersion: STRING,
  generation: INT64,
  creationTimestamp: TIME,
  deletionTimestamp: TIME,
  deletionGracePeriodSeconds: INT64,
  labels: mapOf(STRING),
  annotations: mapOf(STRING),
  ownerReferences: listOf(OWNER_REFERENCE, ["uid"]),
  finalizers: listOf(STRING, []),
  managedFields: listOf(ANY),
});
