import { type JsonObject, textAt } from "../../../json/value.ts";
import { withField } from "../../edit.ts";
import type { Group } from "../group.ts";

const FILE_MODE = { defaultMode: 0o644 };

function pullPolicyFor(image: string): string {
  const [reference, tag, digest] =
    /^(?:[\w.:-]+\/)?[a-z\d_./-]+(?::(\w[\w.-]{0,127}))?(@.+)?$/.exec(image) ?? [];
  return reference && (tag === "latest" || (!tag && !digest)) ? "Always" : "IfNotPresent";
}

function podSpec(spec: JsonObject): JsonObject {
  // The old name of the field stands in for the new, and is kept equal to it.
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  return {
    dnsPolicy: "ClusterFirst",
    restartPolicy: "Always",
    schedulerName: "default-scheduler",
    securityContext: {},
    terminationGracePeriodSeconds: 30,
    ...spec,
    ...(account !== undefined && { serviceAccount: account, serviceAccountName: account }),
  };
}

export const podDefaults: Group = {
  defaults: {
    PodSpec: podSpec,
    Container: (container) => ({
      imagePullPolicy: pullPolicyFor(textAt(container, "image")),
      terminationMessagePath: "/dev/termination-log",
      terminationMessagePolicy: "File",
      ...container,
    }),
    ContainerPort: { protocol: "TCP" },
    Probe: { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
    HTTPGetAction: { path: "/", scheme: "HTTP" },
    GRPCAction: { service: "" },
    ObjectFieldSelector: { apiVersion: "v1" },
    FileKeySelector: { optional: false },
    Volume: (volume) =>
      Object.keys(volume).some((key) => key !== "name") ? volume : withField(volume, "emptyDir", {}),
    ConfigMapVolumeSource: FILE_MODE,
    SecretVolumeSource: FILE_MODE,
    DownwardAPIVolumeSource: FILE_MODE,
    ProjectedVolumeSource: FILE_MODE,
    ServiceAccountTokenProjection: { expirationSeconds: 3600 },
    HostPathVolumeSource: { type: "" },
    ImageVolumeSource: (image) => ({ pullPolicy: pullPolicyFor(textAt(image, "reference")), ...image }),
    AzureDiskVolumeSource: { cachingMode: "ReadWrite", fsType: "ext4", kind: "Shared", readOnly: false },
    ISCSIVolumeSource: { iscsiInterface: "default" },
    ISCSIPersistentVolumeSource: { iscsiInterface: "default" },
    RBDVolumeSource: { pool: "rbd", user: "admin", keyring: "/etc/ceph/keyring" },
    RBDPersistentVolumeSource: { pool: "rbd", user: "admin", keyring: "/etc/ceph/keyring" },
  },
};
