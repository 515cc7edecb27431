/** A project whose CRDs other charts rely on. */
interface KnownProject {
  name: string;
  /** Part of the name of its controller's image. */
  image: string;
  /** Its API groups; each also stands for the groups under it. */
  groups: string[];
}

const project = (name: string, image: string, ...groups: string[]): KnownProject => ({ name, image, groups });

const KNOWN_PROJECTS = [
  project("Prometheus Operator", "prometheus-operator", "monitoring.coreos.com"),
  project("trust-manager", "trust-manager", "trust.cert-manager.io"),
  project("cert-manager", "cert-manager", "cert-manager.io", "certmanager.k8s.io"),
  project("Gateway API", "gateway-api", "gateway.networking.k8s.io", "gateway.networking.x-k8s.io"),
  project("Istio", "istio", "istio.io"),
  project("Linkerd", "linkerd", "linkerd.io"),
  project("Envoy Gateway", "envoyproxy/gateway", "gateway.envoyproxy.io"),
  project("Traefik", "traefik", "traefik.io", "traefik.containo.us"),
  project("Contour", "contour", "projectcontour.io"),
  project("Kong Ingress Controller", "kubernetes-ingress-controller", "configuration.konghq.com"),
  project("Emissary-ingress", "datawire", "getambassador.io"),
  project("Consul", "consul", "consul.hashicorp.com"),
  project("Cilium", "cilium", "cilium.io"),
  project("Calico", "calico", "projectcalico.org"),
  project("the Tigera operator", "tigera", "operator.tigera.io"),
  project("Multus", "multus", "k8s.cni.cncf.io"),
  project("MetalLB", "metallb", "metallb.io"),
  project("ExternalDNS", "external-dns", "externaldns.k8s.io"),
  project("External Secrets Operator", "external-secrets", "external-secrets.io"),
  project("Sealed Secrets", "sealed-secrets", "bitnami.com"),
  project("Secrets Store CSI Driver", "secrets-store", "secrets-store.csi.x-k8s.io"),
  project("Vault Secrets Operator", "vault-secrets-operator", "secrets.hashicorp.com"),
  project("the CSI snapshot controller", "snapshot-controller", "snapshot.storage.k8s.io"),
  project("Vertical Pod Autoscaler", "vpa-", "autoscaling.k8s.io"),
  project("KEDA", "keda", "keda.sh"),
  project("Karpenter", "karpenter", "karpenter.sh", "karpenter.k8s.aws"),
  project("Knative", "knative", "knative.dev"),
  project("Argo", "argoproj", "argoproj.io"),
  project("Flux", "fluxcd", "toolkit.fluxcd.io"),
  project("Flagger", "flagger", "flagger.app"),
  project("Tekton", "tekton", "tekton.dev"),
  project("Crossplane", "crossplane", "crossplane.io", "upbound.io"),
  project("Cluster API", "cluster-api", "cluster.x-k8s.io"),
  project("Kyverno", "kyverno", "kyverno.io"),
  project("Gatekeeper", "gatekeeper", "gatekeeper.sh"),
  project("Velero", "velero", "velero.io"),
  project("Rook", "rook", "ceph.rook.io"),
  project("Longhorn", "longhorn", "longhorn.io"),
  project("CloudNativePG", "cloudnative-pg", "cnpg.io"),
  project("Zalando's Postgres Operator", "postgres-operator", "acid.zalan.do"),
  project("Strimzi", "strimzi", "strimzi.io"),
  project("RabbitMQ Cluster Operator", "rabbitmq", "rabbitmq.com"),
  project("Elastic Cloud on Kubernetes", "eck-operator", "k8s.elastic.co"),
  project("OpenTelemetry Operator", "opentelemetry-operator", "opentelemetry.io"),
  project("Jaeger Operator", "jaeger-operator", "jaegertracing.io"),
  project("Grafana Operator", "grafana-operator", "grafana.integreatly.org"),
  project("VictoriaMetrics Operator", "victoriametrics/operator", "operator.victoriametrics.com"),
  project("KubeVirt", "kubevirt", "kubevirt.io"),
  project("AWS Load Balancer Controller", "aws-load-balancer-controller", "elbv2.k8s.aws"),
  project(
    "Google Kubernetes Engine",
    "gke-release",
    "cloud.google.com",
    "gke.io",
    "monitoring.googleapis.com",
  ),
  project("Azure Monitor for AKS", "azuremonitor", "azmonitoring.coreos.com"),
  project("Operator Lifecycle Manager", "operator-framework", "operators.coreos.com"),
  project("OpenShift", "openshift-release", "openshift.io"),
];

export function knownProject(group: string): KnownProject | undefined {
  return KNOWN_PROJECTS.find(({ groups }) =>
    groups.some((known) => group === known || group.endsWith(`.${known}`)),
  );
}
