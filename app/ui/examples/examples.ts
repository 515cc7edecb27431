import type { DeployerName } from "../../deployment/deployment.ts";
import type { Verdict } from "../../report/types.ts";

export interface Example {
  title: string;
  story: string;
  verdict: Verdict;
  /** These name folders and files in `files/`. */
  chart: string;
  previous?: string;
  cluster?: string;
  flags?: string;
  deployer?: DeployerName;
  /** `chart` is then a repository, and this its helmfile. */
  helmfile?: string;
}

export const EXAMPLES: Example[] = [
  {
    title: "A platform in the wrong order",
    story: "Seven releases in a helmfile, and one need that nobody wrote down.",
    verdict: "fails",
    chart: "platform",
    helmfile: "helmfile.yaml",
  },
  {
    title: "The CRD comes too late",
    story: "A resource and its CRD are templates of the same release.",
    verdict: "fails",
    chart: "shop",
  },
  {
    title: "An API that only exists at run time",
    story: "The subchart's operator registers its CRDs once its pod runs.",
    verdict: "fails",
    chart: "edge",
  },
  {
    title: "Helm 2's crd-install hook",
    story: "It worked for years. Helm 3 and 4 never run it.",
    verdict: "fails",
    chart: "backups",
  },
  {
    title: "crds/ lost in packaging",
    story: "The files are in the repository, but not in what Helm sees.",
    verdict: "fails",
    chart: "gateway",
  },
  {
    title: "An invalid CRD behind a switch",
    story: "A v1 CRD with v1beta1's fields, hidden while the defaults hold.",
    verdict: "fails",
    chart: "functions",
    flags: "--set autoscaler.enabled=true",
  },
  {
    title: "--skip-crds skips nothing",
    story: "The CRDs are templates, and the cluster already has them.",
    verdict: "fails",
    chart: "mesh",
    cluster: "mesh-cluster.yaml",
    flags: "--skip-crds",
  },
  {
    title: "An upgrade that deletes data",
    story: "A CRD moves to crds/, and every object of its kind goes with it.",
    verdict: "loses-data",
    chart: "billing-2.0.0",
    previous: "billing-1.0.0",
    cluster: "billing-cluster.yaml",
  },
  {
    title: "Helm installs it, Argo CD cannot",
    story: "A CRD is too large for the annotation of a client-side apply.",
    verdict: "fails",
    chart: "pipelines",
    deployer: "argocd",
  },
  {
    title: "A healthy chart",
    story: "A subchart has its CRD in crds/, so the kind is there when Helm checks.",
    verdict: "installs",
    chart: "wiki",
  },
];
