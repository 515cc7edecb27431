/**
 * What any report may say, whatever the user gave: plain English, and the terms of Helm and Kubernetes. Hiding one
 * of these would garble the report, and give the word away by the gap.
 */
export const COMMON_WORDS = `
about above add added adds after again against all allowed already also always and another any are arrives
assumed assumes back because been before behind below both but can cannot change changed changes could create
created creates default defined defines delete deleted deletes did differs disabled does done down drop dropped
each earlier either else empty enabled end ensure even every exist existing exists fail failed fails false first
for found from full gone has have here holds how ignore ignored install installation installed installs into
invalid its keep kept known last late later left less like loses lost made make may missing more most move much
must need needs never new next nil none not nothing now null off old once one only order other out over own owned
owner part pass read ready refused refuses remove removed required rest run running runs same second see sent
serve served serves set should skip skipped some still stop stops stored such take than that the their them then
there these they this those three time too true two under uninstall uninstalls unknown until upgrade upgrades use
used uses valid wait want was were what when where which while who whole why will with without would yes yet you
your

active admission annotation annotations api apis apiservice apiversion app apply array boolean chart charts check
client cluster condition config configmap context controller conversion crd crds custom customresourcedefinition
customresourcedefinitions data definition dependency deployed deployment description endpoints error established
field fields file files folder group helm hook hooks http https int64 integer interface items job json key kind
kinds kubectl kubernetes label labels line list managed manager manifest map mapping message metadata name names
namespace namespaced namespaces note number object objects operation operator patch path plural pod pods policy
port properties reason release resource resources rule rules schema scope secret server service shell singular
source spec status step storage storedversions string subchart tag tags template templates timeout type update
v1alpha1 v1alpha2 v1beta1 v1beta2 validate validation value values version versions warning webhook webhooks
weight b64enc b64dec sha256 sha256sum base64 openapiv3schema

Chart.yaml values.yaml apiextensions.k8s.io/v1 apiextensions.k8s.io/v1beta1 apiregistration.k8s.io/v1
admissionregistration.k8s.io/v1 app.kubernetes.io/managed-by meta.helm.sh/release-name
meta.helm.sh/release-namespace helm.sh/resource-policy helm.sh/hook-weight helm.sh/hook-delete-policy
before-hook-creation pre-install,pre-upgrade post-install,post-upgrade crd-install kubectl-client-side-apply
server-side
`;
