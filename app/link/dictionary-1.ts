/**
 * Deflate's preset dictionary for version-1 links: pieces that reports often have, the most frequent last.
 * FROZEN. One changed byte breaks every link ever sent; wording that has since changed only costs a few characters.
 */
export const DICTIONARY_1 = `Make the object an ordinary template, or change its delete policy.
Check the indentation and quoting of what the marked line produces.
Choose a Kubernetes version in the chart's range, or widen the range.
Correct the template, or put the whole document inside its condition.
that the cluster files show the webhook's Service and pods, if it has any
Create the CRDs with kubectl first, or add a crd-install hook for Helm 2.
Remove the listed fields, or move them to where this API version has them.
Helm deletes the hook's object by its policy, with all that depends on it.
Bring the webhook's server back, or delete the webhook if it is a leftover.
Within a group, each kind, plural and short name may belong to one CRD only.
This Helm only ever creates hooks, and no default policy deletes a CRD first.
Drop the guard, or give the CRDs the annotation helm.sh/resource-policy: keep.
Render the object once only, and delete or leave out one that is there already.
Leave out --atomic while the release adopts CRDs, or give them the keep policy.
Of the files in crds/, Helm installs only those that end in .yaml, .yml or .json.
Correct apiVersion and kind, or assume the kind if your cluster has it switched on.
Helm 3 leaves a CRD from crds/ alone when the cluster already has one of that name.
Helm maps the installed release's manifest too, so changing the chart is not enough.
Helm throws away any document whose helm.sh/hook names an event that it does not know.
Helm parses every template before it renders any, so one syntax error stops the release.
Add the cluster's objects of these kinds to the scenario to see whether any is affected.
Helm 3 only warns about an unknown field, and the CRD is stored without it. Helm 4 fails.
The webhook is in the cluster and fails closed, and nothing there answers for its Service.
Helm merges the values, and checks them against each values.schema.json, before it renders.
This Helm only ever creates hooks, and the hook's delete policy lacks before-hook-creation.
that no Job does anything; the chart has a pre-upgrade Job that may apply these CRDs itself
They use something that only a real API server can work out, so the verdict leaves them out.
A dry run installs nothing from crds/, and still checks the release's kinds against the cluster.
Move a CRD to crds/ or an ordinary template; give any other hook the before-hook-creation policy.
After a failure, --atomic deletes what the release gained, including the objects that it adopted.
The objects stay as they are, but a later change to one can be refused until it fits the new schema.
Mend what the message names. A library chart can only be a dependency, and no file may be over 5 MiB.
Helm sends every .yaml, .yml and .json file under crds/ to the cluster, and fails on one that it cannot.
Helm 3 creates each copy, and the second finds that the first exists. Helm 4 applies one over the other.
A file in templates/ whose name starts with an underscore only holds helpers; its output is thrown away.
Decide which release is to own it, and switch it off in the other. Whichever owns it deletes it on uninstall.
Helm 2 creates them before it validates the manifest, on install only. Helm 3 and 4 throw the documents away.
Helm reads only a gzipped tar that holds one chart folder. The rest of this report is about the chart inside.
Hooks of one event run one at a time, by weight and then by name, and each needs its kind when its turn comes.
No CRD defines this kind. The pod that supplies it has had time to start, but a tarball cannot tell what it did.
Helm maps all kinds of a file in crds/ before it sends the file, and waits for the CRDs only after the last one.
A dry run creates no CRD, so Helm 2 skips validation altogether, with a warning. With --no-crd-hook it validates.
The group is one of Kubernetes' own, and has no such kind in this version. It is misspelt, or behind a feature gate.
No object that is known here is harmed, but one that uses a removed field or version, or breaks a new rule, would be.
The server drops a field that the schema does not declare, so the setting has no effect. Helm 3 only warns; Helm 4 fails.
A build step that copies templates/ and values.yaml, but not crds/, gives a chart that lints and renders without its CRDs.
A cluster holds one CRD of a name. Of the copies in crds/, Helm 3 keeps the first and Helm 4 the last; a template is written over both.
This Helm creates each object of the manifest, and fails on one that is there: from before, from a hook, or from a second copy in the chart.
cloudnative-pg
sealed-secrets
no longer allows
must not be empty
field is immutable
conversion-webhook
missing-dependency
You may need to run
x-kubernetes-map-type
helm dependency build
numeric (int or float)
x-kubernetes-list-type
for specified array items
create: failed to create:
pre-upgrade hooks failed:
failed to create resource:
x-kubernetes-list-map-keys
missing from spec.versions;
for specified object fields
cleanly, and deletes no CRD
aws-load-balancer-controller
to fetch missing dependencies
unable to continue with update:
.yaml, but missing in charts/ directory:
must be spec.names.plural+\\".\\"+spec.group
is invalid: data: Too long: may not be more than
an error occurred while checking for chart dependencies.
until a storage migration ensures no data remains persisted in
unable to build kubernetes objects from current release manifest:
was previously a storage version, and must remain in spec.versions
, the one in
crd-subchart
if [ -n \\"$(
drop-duplicate
Go on rendering
switch-crds-off
migrate-storage
render-crd-files
Keep one copy of
capability-gated
enable-by-default
release-too-large
provider-disabled
use-served-version
-o name)\\" ]; then
templated-crds-dir
apply-rendered-crds
The commands create
switch-removed-kind-off
with what it renders to
Kubernetes no longer has
, which the cluster lacks.
Replace the template syntax in
\\" \\"\\" $live) .Release.Name }}
after the release, not before it
-o json | kubectl replace -f -; fi
, in an upgrade before the uninstall
, with the keep policy, for releases that own
It changes what every user of the chart gets.
{{- if eq (dig \\"metadata\\" \\"annotations\\" \\"
The rest of the release no longer waits for it.
The copy that stays serves every user of the kind.
, so whatever it enforced must come from elsewhere.
Whatever refers to the CRD by its old name must follow.
Move the stored objects to the new storage version first
The values and the release's name no longer change the CRDs.
to the crds/ of a subchart, which the release does not store
Objects that the schema leaves open keep unknown fields, unchecked.
Apply rendered copies of the CRDs with kubectl, and pass --skip-crds
for the length of the upgrade, so that Helm can read its last release
{{- $live := lookup \\"apiextensions.k8s.io/v1\\" \\"CustomResourceDefinition\\" \\"\\"
The chart then installs the CRDs itself, which clashes with any other release that owns them.
It edits the CRD twice. Afterwards Helm cannot roll back to a revision that names the old version.
{{- /* Only for releases that own this CRD. Once they all have the keep policy, this file can go. */}}
The fields are checked against that version's schema, but only its documentation can say that they mean the same.
The chart that loses its copy relies on the one that stays, also when it is installed alone or with other values.
Every object of the kind is rewritten, in all namespaces, and clients of the old version stop working. Back the objects up first.
The chart carries the old CRDs until every release has passed through this version. It relies on lookup, which helm template and Argo CD do not answer.
earlier-crds
does not find
stored-version
make them invalid
Switch it on with
The new schema of
when its hook runs
before the CRD that
created twice, from
The stored release's
, but not in charts/
status subresource of
Helm will not install
The release takes about
Move the file to crds/.
which .helmignore hides
The chart has the CRD in
silently left out, because
The chart refuses to render
is declared as a dependency
is a hook of the same release
; or install the CRD beforehand.
is a template of the same release
cannot yet see the chart's own CRD
Remove the pattern from .helmignore.
The API server refuses the change to
packed, and its Secret holds 1,024 KiB
a version that objects may still be stored in
. The objects appear only on the next upgrade.
Helm renders before it writes any template, so
has no successor: leave it out on this version.
Leave out --skip-crds, or create the CRDs first.
that releases are stored in Secrets, as by default
Helm installs crds/ first, without ownership marks.
template syntax, which Helm does not render in crds/
by the time of the check, because crds/ has a copy too
Keep the CRD in one place: switch off or remove the template.
from the earlier chart's crds/, which leaves no ownership marks
Helm sends the files in crds/ exactly as they are, so the braces
, but with these values Helm leaves it out, and the cluster has none.
Correct the field's name or indentation, or use a CRD that declares it.
A CRD's scope, group, kind and plural cannot change once it is established.
Move the resource to a served version, or install a CRD that serves this one.
With --skip-crds, Helm expects the cluster to have the CRDs of crds/ already.
, and install it before the resource, since as a template it would come too late
Move the CRD to crds/, or run the resource as a post-install and post-upgrade hook.
Do what the chart's message asks: set the value, or describe the cluster that it expects.
A kind is known to Helm only in the versions that its CRD serves at the time of the check.
Move the CRD to crds/, which is installed before rendering; or upgrade once more after this.
again until this operation is done, or rewrite the stored release with the mapkubeapis plugin.
Helm never fetches dependencies when it installs. Each must be in charts/, even a disabled one.
Helm installs CRDs only from a folder named exactly crds/, beside Chart.yaml, or from a template.
Write the values out in the file, or move it to templates/ if nothing in the release uses its kind.
Helm maps the installed release's manifest too, so it fails even though the chart may have moved on.
Helm leaves out whatever .helmignore matches, both when it installs a folder and when it packages one.
Helm checks every kind in the release before it runs any hook, so even a pre-install hook is too late.
Keep the old fields in the schema until the objects are migrated, or add a new version with a conversion.
Move large CRDs to a subchart's crds/ or a chart of their own, and add what Helm does not need to .helmignore.
Undo the change, or define a new kind and migrate the objects. Deleting and recreating the CRD deletes them all.
Server-side apply refuses a field that the schema does not declare, and so does Helm's own check on an old server.
The server keeps a list of every version that was ever the storage version, and refuses a CRD that lacks one of them.
The server prunes what the schema no longer declares whenever it reads an object, and the next write makes that final.
A hook's kind must exist when its turn comes. Pre-install and pre-upgrade hooks run before any ordinary template is written.
Keep the old version in the CRD, unserved if you like, until the objects are migrated and it is gone from status.storedVersions.
Helm checks every kind in the release before it writes any of it. A CRD in templates/, even a subchart's, is written after that check.
Helm stores all files of the parent chart and everything that it rendered, gzipped, in one Secret. A subchart's files, its crds/ included, are not stored.
\\" with kind
must be of type
cannot patch \\"
webhook-not-ready
missing-namespace
no longer required
failed calling webhook
opentelemetry-operator
failed to call webhook:
Internal error occurred:
unable to recognize \\"\\":
Apply failed with 1 conflict:
conflict occurred while applying
no endpoints available for service
to the chart
crd-too-late
template-crds
serve-version
add-namespace
keep-old-schema
pre-install-hook
crd-install-hook
restore-crd-files
Add the namespace
version-not-served
Create the namespace
for _ in {1..150}; do
create-resources-first
Until the first upgrade,
Helm 2 does not read crds/.
It is a step outside Helm, and
it, and upgrades do not patch it.
the CRD and every object of its kind
the webhook neither checks nor changes
in a post-install and post-upgrade hook
>/dev/null 2>&1 && break; sleep 2; done
{{ if $.Release.IsInstall }}Ignore{{ else }}
Each upgrade deletes it and creates it anew.
Let the webhook fail open on the first install
in a pre-install hook, before the webhook exists
with kubectl before the webhook exists, for Helm to adopt
to templates/ with the keep policy, so that Helm upgrades
Let Helm overwrite the contested fields, with --force-conflicts
Helm 4 would send them again, so the release uses client-side apply.
The missing types are inferred from the keywords beside them; check them.
what is written while its pod is down, this chart's own resources included.
set in those fields is lost, and the flag holds for every object of the chart.
It is a step outside Helm on each new cluster, and an uninstall leaves the namespace.
The chart carries them until every cluster has migrated its objects, which is still to be done.
The install then fails where the namespace exists already, and the name does not follow the values.
Each existing release must adopt the CRDs once, as these commands do. --skip-crds no longer skips them, only one release in a cluster can own them, and the chart cannot create resources of their kinds.
the cluster's CRD
into the namespace
whose pod is not up yet
, which the cluster lacks
with differing fields that
Correct the listed fields.
neither chart nor cluster has
supplies only once its pod runs
that the cluster has no namespace
a CRD from a crd-install hook, which
without this release's ownership marks
that no pod starts within the moments that Helm takes to write
An APIService serves its kinds only while the server behind it is up.
Helm creates no namespace but the release's own, and that only with --create-namespace.
Pass --force-conflicts if the chart's version is to win; otherwise keep the object out of the release.
Helm checks every kind before it writes anything or runs any hook, so a pre-install hook does not help.
Move the CRD to crds/, install it as a chart of its own first, or make the resource a post-install hook.
Install in two phases with a wait between them, or make the resource a post-install hook and pass --wait.
Move the CRDs to crds/, without the hook annotation. Keep the hook beside them if Helm 2 must still work.
Helm 4 writes by server-side apply, and the server does not let it change a field that another manager owns.
crd-install was Helm 2's way to create CRDs before validation. Later versions throw away any document with that hook.
Helm does not wait for pods between one write and the next. The webhook is in force at once, and fails closed until its server is ready.
Install in two phases: first the chart that supplies the API, then, once it is ready, the resources. Or make them post-install hooks and pass --wait.
reuse-values
\\" has been upgraded.
unable to continue with install:
post-install-hook
breaking-crd-change
into the release with kubectl
, and upgrade to it before the uninstall
into a chart of CRDs that is installed first
in the cluster with the keep policy, before the upgrade
It must be done in every cluster, and no later release updates the CRDs.
From then on an uninstall deletes the CRDs, and every object of their kinds.
It is a step outside Helm on each new cluster. Helm then adopts the CRDs, so without the keep policy an uninstall deletes them.
There are two releases to keep in step, and every user must install both. In return Helm upgrades the CRDs, and the keep policy guards them.
that nothing defines
: not in the cluster
The API server refuses
The chart's RBAC or webhooks name custom kinds of
that the cluster does not have these CRDs already
Annotate the live object with helm.sh/resource-policy=keep before the upgrade.
Adopt it with --take-ownership or by adding the marks, or keep it out of the release.
First upgrade to a chart whose templates have the annotation helm.sh/resource-policy: keep.
Decide which is right, the resource or the CRD, and correct the value or the template that gives it.
Install the CRD first, or switch these resources off. If the chart should bring it, check that its build keeps crds/.
The API server checks each custom resource against its CRD's schema and CEL rules. By then Helm has written the objects before it.
If the chart should bring these CRDs, compare it with its source. If they come from elsewhere, or are optional, there is nothing to do.
An upgrade deletes whatever has left the manifest. It reads helm.sh/resource-policy from the live object, so a policy in the new chart does not count.
An uninstall deletes the whole manifest. It reads helm.sh/resource-policy from the stored manifest, so an annotation added with kubectl does not count.
The install passes, but a controller that watches these kinds fails without their CRDs. This is what a chart looks like once a build step has lost its crds/.
\\" in namespace \\"
\\": must be set to \\"
validation error: missing key \\"
exists and cannot be imported into the current release: invalid ownership metadata;
skip-crds-ignored
apply-repaired-crd
CRDs and every object of their kinds
The chart then needs Kubernetes 1.16 or later.
, wait for the pods, then upgrade with everything
Let Helm adopt what exists, with --take-ownership
Helm writes the chart's version over what is there.
Apply repaired copies of the CRDs with kubectl, and pass --skip-crds
The cluster enforces the schema from now on. If a tool generates this file, mend its input too.
The flag needs Helm 3.17 or later, and takes every object of the chart that exists, whoever owns it.
A hook is not part of the release: an uninstall leaves it behind, and a rollback does not restore it.
The templates are rendered once, with this release's name and values, which then no longer change them.
It overwrites the cluster's copies for every release that uses them, and a rollback does not bring those back.
It takes two Helm commands and a wait on each new cluster. The plan takes it on trust that the pods start and do their job.
The chart no longer installs on a cluster that lacks the newer version. The plan does not check every field of a built-in kind, so read the diff.
they are templates
--skip-crds does not skip
Move these fields under spec.versions.
, which neither chart nor cluster supplies
that the cluster does not have this CRD already
Switch the CRDs off with a value of the chart; if it has none, add one.
Helm takes over an object only if it bears the release's label and annotations.
In v1 the schema, subresources and printer columns belong to each entry of spec.versions, and every version needs a schema.
The flag only passes over crds/. A CRD in templates/ is an ordinary part of the release, which Helm writes, owns and deletes.
prometheus-operator
unable to build kubernetes object for
The chart stays broken, and you keep the copies up to date.
Helm no longer installs or upgrades these CRDs, so something else must.
failed to install CRD
before anything changes
crds-dropped
add-crd-switch
crd-not-upgraded
ownership-conflict
, and switch it off
behind a new value,
more files, which are in the patch
; there, first run: kubectl annotate crd
Releases that exist already need the annotation on the live CRDs too.
Where the chart as it was is installed already, an upgrade to this one deletes
new or changed in crds/
of the modelled versions.
The upgrade does not apply
which Kubernetes removed in
first, or switch these resources off.
Helm can only send kinds that the server offers, and
Deleting a CRD deletes every object of its kind, in every namespace.
Helm checks every kind against the cluster before it writes the release, and the chart has no CRD for
Helm installs crds/ on the first install only. An upgrade never looks at the folder, so the new version runs against the old definitions.
cert-manager
in the cluster first
field not declared in schema
failed to create typed patch object
keep-by-value
the keep policy with
to valid apiextensions.k8s.io/v1
A template fails
Give the value that the template expects, or correct the template at the marked line.
Helm renders every template before it sends any, so one that fails stops the release.
move-to-crds
It is a step outside Helm, to be repeated whenever the CRDs change.
render-error
that the cluster does not have
Every later upgrade needs the same value.
admission-webhook
Helm never upgrades or deletes what is in crds/, so later changes must be applied with kubectl.
with kubectl before the
server-side apply failed for
# Stowage writes
the installed release
Give the CRDs the annotation helm.sh/resource-policy: keep.
A CRD in templates/ is part of the release. Deleting it deletes every object of its kind, in every namespace.
The CRDs and their objects outlive the release, until someone deletes them by hand.
, and every object of
A later uninstall would delete
the keep policy in the chart
keep-in-chart
a cluster with only
every object of
","apiVersion":"policy/v1","kind":"PodDisruptionBudget","name":"
","apiVersion":"networking.k8s.io/v1","kind":"NetworkPolicy","name":"
","apiVersion":"v1","kind":"ServiceAccount","name":"
","apiVersion":"v1","kind":"Secret","name":"
","apiVersion":"v1","kind":"ConfigMap","name":"
","apiVersion":"rbac.authorization.k8s.io/v1","kind":"ClusterRoleBinding","name":"
","apiVersion":"apps/v1","kind":"DaemonSet","name":"
","apiVersion":"apps/v1","kind":"StatefulSet","name":"
","apiVersion":"batch/v1","kind":"Job","name":"
","apiVersion":"monitoring.coreos.com/v1","kind":"ServiceMonitor","name":"
","apiVersion":"admissionregistration.k8s.io/v1","kind":"MutatingWebhookConfiguration","name":"
","apiVersion":"apiregistration.k8s.io/v1","kind":"APIService","name":"
","apiVersion":"apps/v1","kind":"Deployment","name":"
{{- include \\".fullname\\" . }}\\n  namespace: {{ .Release.Namespace }}\\n{{- toYaml . | nindent 4 }}\\n{{- with .Values.\\n{{- if .Values.crds.enabled }}\\n{{- end }}\\n
-apiVersion: apiextensions.k8s.io/v1\\n-kind: CustomResourceDefinition\\n-metadata:\\n-  annotations:\\n-    controller-gen.kubebuilder.io/version: v0.\\n-  labels:\\n-    app.kubernetes.io/name: {{ .Chart.Name }}\\n-    app.kubernetes.io/instance: {{ .Release.Name }}\\n-  name: widgets.example.com\\n-spec:\\n-  group: example.com\\n-  scope: Namespaced\\n-  names:\\n-    kind: Widget\\n-    listKind: WidgetList\\n-    plural: widgets\\n-    singular: widget\\n-  versions:\\n-    - name: v1\\n-      served: true\\n-      storage: true\\n-      subresources:\\n-        status: {}\\n-      schema:\\n-        openAPIV3Schema:\\n-          type: object\\n-          properties:\\n-            spec:\\n-              type: object\\n-              x-kubernetes-preserve-unknown-fields: true\\n-              properties:\\n-                  type: integer\\n-                  type: string\\n-
 apiVersion: apiextensions.k8s.io/v1\\n kind: CustomResourceDefinition\\n metadata:\\n   annotations:\\n     controller-gen.kubebuilder.io/version: v0.\\n   labels:\\n     app.kubernetes.io/name: {{ .Chart.Name }}\\n     app.kubernetes.io/instance: {{ .Release.Name }}\\n   name: widgets.example.com\\n spec:\\n   group: example.com\\n   scope: Namespaced\\n   names:\\n     kind: Widget\\n     listKind: WidgetList\\n     plural: widgets\\n     singular: widget
+apiVersion: apiextensions.k8s.io/v1\\n+kind: CustomResourceDefinition
["apiVersion: apiextensions.k8s.io/v1","kind: CustomResourceDefinition","metadata:","  annotations:","    controller-gen.kubebuilder.io/version: v0.","  labels:","    app.kubernetes.io/name: {{ .Chart.Name }}","    app.kubernetes.io/instance: {{ .Release.Name }}","  name: widgets.example.com","spec:","  group: example.com"]
diff --git a/templates/crd.yaml b/crds/crd.yaml\\nrename from templates/crds.yaml\\nrename to crds/\\ndeleted file mode 100644\\nnew file mode 100644\\n--- a/templates/\\n+++ /dev/null\\n+++ b/charts/\\n@@ -1,5 +1,7 @@\\n+  annotations:\\n+    helm.sh/resource-policy: keep\\n+    helm.sh/hook: post-install,post-upgrade\\n
"kubectl apply --server-side --force-conflicts --field-manager=helm -f manifests/crds.yaml","kubectl wait --for=condition=Established --timeout=60s -f manifests/crds.yaml","sleep 2","kubectl label --overwrite crd/ app.kubernetes.io/managed-by=Helm","kubectl annotate --overwrite crd/ meta.helm.sh/release-name=release-name meta.helm.sh/release-namespace=default","helm upgrade --install 
"comparison":{"crds":[{"name":"","change":"changed","applied":false,"versions":{"added":[],"removed":[]},"fields":[{"version":"v1","path":"spec.","change":"added","detail":""}],"moreFields":0}],"objects":{"added":[],"changed":[],"deleted":[]},"findings":{"added":[],"gone":[]}},
"exploration":{"tried":[{"set":[".enabled=true"],"testedAt":{"file":"templates/","line":1},"verdict":"installs","findingIds":[]}],"untried":[],"budget":
"values":{"current":"","previous":""},"chartFiles":{"form":"archive","files":[{"name":"Chart.yaml","text":"apiVersion: v2\\nname: \\nversion: "},{"name":"values.yaml","text":"
"previousChart":{"operation":"upgrade","operation":"uninstall","flags":{"skipCrds":true},"verdict":"upgrades","verdict":"needs","verdict":"loses-data","when":["assumes":"prerequisite":{"apis":["project":"details":["doubt":"clusterOwner":"
"condition":".enabled","tags":[],"enabledBy":{"path":".enabled","on":false,"holds":"boolean","testedAt":{"file":"Chart.yaml","line":
"role":"webhook","delivery":"hook","effect":"unchanged","effect":"delete","status":"refused","hook":{"events":["pre-install","pre-upgrade"],"weight":0}},
"ledger":[{"name":"widgets.example.com","group":"example.com","kind":"Widget","scope":"Namespaced","versions":[{"name":"v1alpha1","served":true,"storage":true}],"suppliers":[{"chart":"","delivery":"crds","source":{"file":"crds/","line":1},"object":"CustomResourceDefinition/"}],"usedBy":[],"life":{"install":"created","upgrade":"left","skipCrds":"skipped","uninstall":"left"}},"life":{"install":"created","upgrade":"updated","skipCrds":"created","uninstall":"deleted"}}],
"hidden":0,"review":{"":{"decision":"accept","note":""}},"view":"order","selection":{"kind":"finding","id":""},"omitted":[]}
"charts":[{"id":"","parent":"","name":"","version":"0.1.0","library":false,"folder":"","enabled":true,"tags":[]}],"objects":[{"id":"CustomResourceDefinition/","apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","name":"","chart":"","role":"crd","delivery":"template","step":1,"wave":0,"effect":"create","status":"unreached","source":{"file":"templates/crd.yaml","line":1}},{"id":"Service/release-name-","apiVersion":"v1","kind":"Service","name":"release-name-","namespace":"default","chart":"","role":"custom","role":"other","delivery":"template","step":2,"wave":1,"effect":"create","status":"done","source":{"file":"templates/service.yaml","line":1}}],"needs":[{"from":"","to":"CustomResourceDefinition/","api":"example.com/v1/Widget","state":"late"}],
"findings":[{"id":"crd-deleted:later-uninstall","rule":"crd-deleted","severity":"note","severity":"warning","severity":"error","message":"","why":"","advice":"","helmSays":"Error: UPGRADE FAILED: ","objects":["CustomResourceDefinition/"],"objectIds":["CustomResourceDefinition/"],"source":{"file":"templates/","line":1},"excerpt":{"firstLine":1,"lines":["apiVersion: "]},"fixes":[{"id":"","title":"","changes":"commands","changes":"chart","cost":"","tried":true,"diff":"","commands":["helm install release-name ./-0.1.0.tgz --namespace default --create-namespace"]}]}],
"steps":[{"phase":"crds","action":"apply","objects":["CustomResourceDefinition/"],"status":"done"},{"phase":"check","action":"check","objects":[],"status":"failed"},{"phase":"pre-hooks","action":"apply","objects":[],"status":"done"},{"phase":"release","action":"apply","objects":[],"status":"unreached"},{"phase":"post-hooks","action":"delete","objects":[],"status":"done"}],"lost":[],
{"formatVersion":1,"chart":{"name":"","version":"1.0.0","appVersion":"","sha256":""},"scenario":{"helm":4,"kubeVersion":"1.34","operation":"install","release":"release-name","namespace":"default","flags":{},"apiVersions":[],"valueSources":0,"clusterFiles":0},"outcome":{"succeeds":false,"message":"Error: INSTALLATION FAILED: unable to build kubernetes objects from release manifest: resource mapping not found for name: \\"\\" namespace: \\"\\" from \\"\\": no matches for kind \\"\\" in version \\"\\"\\nensure CRDs are installed first","verdict":"fails","headline":"Fails before anything is installed: "},"helms":[{"helm":3,"succeeds":true,"message":"","verdict":"installs","headline":"Installs "}],"assumptions":["an empty cluster"],`;
