const NOT_YET = Infinity;

/** Fields that a server publishes before it keeps them, by struct, with the first minor whose gate is on by default. */
const ON_SINCE: Record<string, Record<string, number>> = {
  Container: { startupProbe: 18, restartPolicy: 29, resizePolicy: 33, restartPolicyRules: 35 },
  CronJobSpec: { timeZone: 25 },
  CSIDriverSpec: { fsGroupPolicy: 20, storageCapacity: 21, tokenRequests: 21, requiresRepublish: 21 },
  EnvVarSource: { fileKeyRef: 35 },
  HPAScalingRules: { tolerance: 35 },
  IngressClassParametersReference: { scope: 22, namespace: 22 },
  JobSpec: {
    ttlSecondsAfterFinished: 21,
    completionMode: 22,
    suspend: 22,
    podFailurePolicy: 26,
    backoffLimitPerIndex: 29,
    maxFailedIndexes: 29,
    podReplacementPolicy: 29,
    successPolicy: 31,
    managedBy: 32,
  },
  Lifecycle: { stopSignal: NOT_YET },
  LifecycleHandler: { sleep: 30 },
  MutatingWebhook: { matchConditions: 28 },
  NetworkPolicyPort: { endPort: 22 },
  PersistentVolumeClaimSpec: { dataSourceRef: 24, volumeAttributesClassName: 34 },
  PodAffinityTerm: { namespaceSelector: 22, matchLabelKeys: 31, mismatchLabelKeys: 31 },
  PodDisruptionBudgetSpec: { unhealthyPodEvictionPolicy: 27 },
  PodSecurityContext: { fsGroupChangePolicy: 20, supplementalGroupsPolicy: 33, seLinuxChangePolicy: 33 },
  PodSpec: {
    overhead: 18,
    topologySpreadConstraints: 18,
    preemptionPolicy: 19,
    ephemeralContainers: 23,
    os: 24,
    schedulingGates: 27,
    hostUsers: 33,
    resourceClaims: 34,
    resources: 34,
    hostnameOverride: 35,
  },
  PriorityClass: { preemptionPolicy: 19 },
  Probe: { grpc: 24, terminationGracePeriodSeconds: 25 },
  ResourceRequirements: { claims: 34 },
  RollingUpdateDaemonSet: { maxSurge: 22 },
  RollingUpdateStatefulSetStrategy: { maxUnavailable: NOT_YET },
  SecurityContext: { procMount: 33 },
  ServiceSpec: {
    ipFamilies: 21,
    ipFamilyPolicy: 21,
    allocateLoadBalancerNodePorts: 22,
    internalTrafficPolicy: 22,
    loadBalancerClass: 22,
    trafficDistribution: 31,
  },
  StatefulSetSpec: { minReadySeconds: 23, ordinals: 27, persistentVolumeClaimRetentionPolicy: 27 },
  TopologySpreadConstraint: {
    nodeAffinityPolicy: 26,
    nodeTaintsPolicy: 26,
    matchLabelKeys: 27,
    minDomains: 27,
  },
  ValidatingWebhook: { matchConditions: 28 },
  Volume: { ephemeral: 21, image: 35 },
  VolumeMount: { recursiveReadOnly: 31 },
};

/** Whether the server drops the field without a word. */
export function isGatedOff(struct: string, key: string, minor: number): boolean {
  return minor < (ON_SINCE[struct]?.[key] ?? 0);
}
