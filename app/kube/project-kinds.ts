// The kinds in the API groups of well-known projects, past ones included. A group to which others add kinds, such as
// Gatekeeper's constraints or Crossplane's providers, is left out.
const KINDS: Record<string, string> = {
  "acid.zalan.do": "OperatorConfiguration PostgresTeam postgresql",
  "acme.cert-manager.io": "Challenge Order",
  "agent.k8s.elastic.co": "Agent",
  "apiextensions.crossplane.io": `CompositeResourceDefinition Composition CompositionRevision
    EnvironmentConfig ManagedResourceActivationPolicy ManagedResourceDefinition Usage`,
  "apm.k8s.elastic.co": "ApmServer",
  "argoproj.io": `AnalysisRun AnalysisTemplate AppProject Application ApplicationSet ArgoCD ArgoCDExport
    ClusterAnalysisTemplate ClusterWorkflowTemplate CronWorkflow EventBus EventSource Experiment
    NamespaceManagement NotificationsConfiguration Rollout RolloutManager Sensor Workflow WorkflowArtifactGCTask
    WorkflowEventBinding WorkflowTaskResult WorkflowTaskSet WorkflowTemplate`,
  "autoscaling.k8s.elastic.co": "ElasticsearchAutoscaler",
  "autoscaling.k8s.io": "MultidimPodAutoscaler VerticalPodAutoscaler VerticalPodAutoscalerCheckpoint",
  "azmonitoring.coreos.com": "PodMonitor ServiceMonitor",
  "barmancloud.cnpg.io": "ObjectStore",
  "beat.k8s.elastic.co": "Beat",
  "bitnami.com": "SealedSecret",
  "ceph.rook.io": `CephBlockPool CephBlockPoolRadosNamespace CephBucketNotification CephBucketTopic
    CephCOSIDriver CephClient CephCluster CephFilesystem CephFilesystemMirror CephFilesystemSubVolumeGroup
    CephNFS CephNVMeOFGateway CephObjectRealm CephObjectStore CephObjectStoreAccount CephObjectStoreUser
    CephObjectZone CephObjectZoneGroup CephRBDMirror`,
  "cert-manager.io": "Certificate CertificateRequest ClusterIssuer Issuer",
  "cilium.io": `CiliumBGPAdvertisement CiliumBGPClusterConfig CiliumBGPNodeConfig
    CiliumBGPNodeConfigOverride CiliumBGPPeerConfig CiliumBGPPeeringPolicy CiliumCIDRGroup
    CiliumClusterwideEnvoyConfig CiliumClusterwideNetworkPolicy CiliumEgressGatewayPolicy CiliumEndpoint
    CiliumEndpointSlice CiliumEnvoyConfig CiliumExternalWorkload CiliumGatewayClassConfig CiliumIdentity
    CiliumL2AnnouncementPolicy CiliumLoadBalancerIPPool CiliumLocalRedirectPolicy CiliumNetworkPolicy
    CiliumNode CiliumNodeConfig CiliumPodIPPool PodInfo TracingPolicy TracingPolicyNamespaced`,
  "cluster.x-k8s.io": `Cluster ClusterClass Machine MachineClass MachineDeployment MachineDrainRule
    MachineHealthCheck MachinePool MachineSet`,
  "config.gatekeeper.sh": "Config",
  "configuration.konghq.com": `IngressClassParameters KongClusterPlugin KongConsumer KongConsumerGroup
    KongCustomEntity KongIngress KongLicense KongPlugin KongUpstreamPolicy KongVault TCPIngress UDPIngress`,
  "connection.gatekeeper.sh": "Connection",
  "consul.hashicorp.com": `ControlPlaneRequestLimit CustomGatewayClass CustomGatewayPolicy ExportedServices
    GRPCRoute Gateway GatewayClassConfig GatewayPolicy HTTPRoute IngressGateway JWTProvider Mesh MeshService
    PeeringAcceptor PeeringDialer ProxyDefaults RateLimit ReferenceGrant Registration RouteAuthFilter
    RouteExtProc RouteRetryFilter RouteTLSSDSFilter RouteTimeoutFilter SamenessGroup ServiceDefaults
    ServiceIntentions ServiceResolver ServiceRouter ServiceSplitter TCPRoute TLSRoute TerminatingGateway
    UDPRoute`,
  "core.strimzi.io": "StrimziPodSet",
  "elasticsearch.k8s.elastic.co": "Elasticsearch",
  "elbv2.k8s.aws": "ALBTargetControlConfig IngressClassParams TargetGroupBinding",
  "enterprisesearch.k8s.elastic.co": "EnterpriseSearch",
  "eventing.keda.sh": "CloudEventSource ClusterCloudEventSource",
  "eventing.knative.dev": "Broker EventPolicy EventTransform EventType RequestReply Trigger",
  "expansion.gatekeeper.sh": "ExpansionTemplate",
  "extensions.istio.io": "TrafficExtension WasmPlugin",
  "external-secrets.io": `ClusterExternalSecret ClusterPushSecret ClusterSecretStore ExternalSecret
    PushSecret SecretStore`,
  "externaldata.gatekeeper.sh": "Provider",
  "externaldns.k8s.io": "DNSEndpoint",
  "flagger.app": "AlertProvider Canary MetricTemplate",
  "gateway.envoyproxy.io": `Backend BackendTrafficPolicy ClientTrafficPolicy EnvoyExtensionPolicy
    EnvoyPatchPolicy EnvoyProxy HTTPRouteFilter SecurityPolicy`,
  "gateway.networking.k8s.io": `BackendLBPolicy BackendTLSPolicy GRPCRoute Gateway GatewayClass HTTPRoute
    ListenerSet ReferenceGrant ReferencePolicy TCPRoute TLSRoute UDPRoute`,
  "gateway.networking.x-k8s.io": "XBackend XBackendTrafficPolicy XListenerSet XMesh",
  "generators.external-secrets.io": `ACRAccessToken BeyondtrustWorkloadCredentialsDynamicSecret
    CloudsmithAccessToken ClusterGenerator ECRAuthorizationToken Fake GCRAccessToken GeneratorState
    GithubAccessToken GitlabDeployToken Grafana MFA Password QuayAccessToken SSHKey STSSessionToken UUID
    VaultDynamicSecret Webhook`,
  "getambassador.io": `AuthService ConsulResolver DevPortal Filter FilterPolicy Host
    KubernetesEndpointResolver KubernetesServiceResolver Listener LogService Mapping Module RateLimit
    RateLimitService TCPMapping TLSContext TracingService`,
  "grafana.integreatly.org": `Grafana GrafanaAlertRuleGroup GrafanaContactPoint GrafanaDashboard
    GrafanaDatasource GrafanaFolder GrafanaLibraryPanel GrafanaManifest GrafanaMuteTiming
    GrafanaNotificationPolicy GrafanaNotificationPolicyRoute GrafanaNotificationTemplate
    GrafanaServiceAccount`,
  "helm.toolkit.fluxcd.io": "HelmRelease",
  "image.toolkit.fluxcd.io": "ImagePolicy ImageRepository ImageUpdateAutomation",
  "jaegertracing.io": "Jaeger",
  "k8s.cni.cncf.io": "IPAMClaim MultiNetworkPolicy NetworkAttachmentDefinition",
  "kafka.strimzi.io": `Kafka KafkaBridge KafkaConnect KafkaConnector KafkaMirrorMaker KafkaMirrorMaker2
    KafkaNodePool KafkaRebalance KafkaTopic KafkaUser StrimziPodSet`,
  "karpenter.k8s.aws": "AWSNodeTemplate EC2NodeClass",
  "karpenter.sh": "Machine NodeClaim NodeOverlay NodePool Provisioner",
  "keda.sh": "CloudEventSource ClusterTriggerAuthentication ScaledJob ScaledObject TriggerAuthentication",
  "kibana.k8s.elastic.co": "Kibana",
  "kubevirt.io": `KubeVirt VirtualMachine VirtualMachineInstance VirtualMachineInstanceMigration
    VirtualMachineInstancePreset VirtualMachineInstanceReplicaSet`,
  "kustomize.toolkit.fluxcd.io": "Kustomization",
  "kyverno.io": `AdmissionReport BackgroundScanReport CleanupPolicy ClusterAdmissionReport
    ClusterBackgroundScanReport ClusterCleanupPolicy ClusterEphemeralReport ClusterPolicy
    ClusterPolicyReport ClusterReportChangeRequest EphemeralReport GenerateRequest GlobalContextEntry Policy
    PolicyException PolicyReport ReportChangeRequest UpdateRequest`,
  "linkerd.io": "ServiceProfile",
  "logstash.k8s.elastic.co": "Logstash",
  "longhorn.io": `BackingImage BackingImageDataSource BackingImageManager Backup BackupBackingImage
    BackupTarget BackupVolume Engine EngineImage InstanceManager Node Orphan RecurringJob Replica Setting
    ShareManager Snapshot SupportBundle SystemBackup SystemRestore Volume VolumeAttachment`,
  "maps.k8s.elastic.co": "ElasticMapsServer",
  "metallb.io": `AddressPool BFDProfile BGPAdvertisement BGPPeer Community ConfigurationState IPAddressPool
    L2Advertisement ServiceBGPStatus ServiceL2Status`,
  "monitoring.coreos.com": `Alertmanager AlertmanagerConfig PodMonitor Probe Prometheus PrometheusAgent
    PrometheusRule ScrapeConfig ServiceMonitor ThanosRuler`,
  "monitoring.googleapis.com": `ClusterNodeMonitoring ClusterPodMonitoring ClusterRules GlobalRules
    OperatorConfig PodMonitoring Rules`,
  "multicluster.linkerd.io": "Link",
  "mutations.gatekeeper.sh": "Assign AssignImage AssignMetadata ModifySet",
  "networking.istio.io": `DestinationRule EnvoyFilter Gateway ProxyConfig ServiceEntry Sidecar
    VirtualService WorkloadEntry WorkloadGroup`,
  "notification.toolkit.fluxcd.io": "Alert Provider Receiver",
  "opentelemetry.io": `ClusterObservability Instrumentation OpAMPBridge OpenTelemetryCollector
    TargetAllocator`,
  "operator.victoriametrics.com": `VLAgent VLCluster VLDistributed VLSingle VLogs VMAgent VMAlert
    VMAlertmanager VMAlertmanagerConfig VMAnomaly VMAnomalyConfig VMAuth VMCluster VMDistributed
    VMNodeScrape VMPodScrape VMProbe VMRule VMScrapeConfig VMServiceScrape VMSingle VMStaticScrape VMUser
    VTCluster VTSingle`,
  "operators.coreos.com": `CatalogSource ClusterServiceVersion InstallPlan OLMConfig Operator
    OperatorCondition OperatorGroup Subscription`,
  "pkg.crossplane.io": `Configuration ConfigurationRevision ControllerConfig DeploymentRuntimeConfig
    Function FunctionRevision ImageConfig Lock Provider ProviderRevision`,
  "policy.linkerd.io": `AuthorizationPolicy EgressNetwork HTTPLocalRateLimitPolicy HTTPRoute
    MeshTLSAuthentication NetworkAuthentication Server ServerAuthorization`,
  "postgresql.cnpg.io": `Backup Cluster ClusterImageCatalog Database DatabaseRole FailoverQuorum
    ImageCatalog Pooler Publication ScheduledBackup Subscription`,
  "projectcontour.io": `ContourConfiguration ContourDeployment ExtensionService HTTPProxy
    TLSCertificateDelegation`,
  "rabbitmq.com": `Binding Exchange Federation OperatorPolicy Permission Policy Queue RabbitmqCluster
    SchemaReplication Shovel SuperStream TopicPermission User Vhost`,
  "route.openshift.io": "Route",
  "secrets-store.csi.x-k8s.io": "SecretProviderClass SecretProviderClassPodStatus",
  "secrets.hashicorp.com": `CSISecrets HCPAuth HCPVaultSecretsApp SecretTransformation VaultAuth
    VaultAuthGlobal VaultConnection VaultDynamicSecret VaultPKISecret VaultStaticSecret`,
  "security.istio.io": "AuthorizationPolicy PeerAuthentication RequestAuthentication",
  "serving.knative.dev": "Configuration DomainMapping Revision Route Service",
  "snapshot.storage.k8s.io": "VolumeSnapshot VolumeSnapshotClass VolumeSnapshotContent",
  "source.toolkit.fluxcd.io": `Bucket ExternalArtifact GitRepository HelmChart HelmRepository OCIRepository`,
  "stackconfigpolicy.k8s.elastic.co": "StackConfigPolicy",
  "syncset.gatekeeper.sh": "SyncSet",
  "tekton.dev": `ClusterTask Condition CustomRun Pipeline PipelineResource PipelineRun Run StepAction Task
    TaskRun VerificationPolicy`,
  "telemetry.istio.io": "Telemetry",
  "templates.gatekeeper.sh": "ConstraintTemplate",
  "traefik.containo.us": `IngressRoute IngressRouteTCP IngressRouteUDP Middleware MiddlewareTCP
    ServersTransport TLSOption TLSStore TraefikService`,
  "traefik.io": `IngressRoute IngressRouteTCP IngressRouteUDP Middleware MiddlewareTCP ServersTransport
    ServersTransportTCP TLSOption TLSStore TraefikService`,
  "trust.cert-manager.io": "Bundle",
  "velero.io": `Backup BackupRepository BackupStorageLocation DataDownload DataUpload DeleteBackupRequest
    DownloadRequest PodVolumeBackup PodVolumeRestore Restore Schedule ServerStatusRequest
    VolumeSnapshotLocation`,
  "workload.linkerd.io": "ExternalWorkload",
};

/** Undefined for a group whose kinds are not known. */
export function projectKinds(group: string): string[] | undefined {
  return Object.hasOwn(KINDS, group) ? KINDS[group]?.split(/\s+/) : undefined;
}
