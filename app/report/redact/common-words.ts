/**
 * What any report may say, whatever the user gave: plain English, and the terms of Helm and Kubernetes. Hiding one
 * of these would garble the report, and give the word away by the gap.
 */
export const COMMON_WORDS = `
about above accept accepted accepts active add added adding adds admission adopt adopted adopts affected after
afterwards again against all allow allowed alone along already also altogether always and anew annotate
annotation annotations another answer answers any anything api apiresource apis apiservice apiversion app
appear applied applies apply applying archive are array arrives asks assume assumed assumes atomic away b64dec
b64enc back base64 bears because become becomes been before beforehand behind being belong below beside
between boolean both braces break breaks bring broken build built but calls came can cannot carries cause
change changed changes changing chart charts check checked checking checks choose clashes cleanly client
clients closed cluster columns come comes commands comment common compare compares completed condition config
configmap conflict conflicts contested context continue controller conversion copies copy correct could count
crd crds create created creates current custom customresourcedefinition customresourcedefinitions data date
decide declare declared declares default define defined defines definition definitions delete deleted deletes
deleting dependencies dependency depends deployed deployment describe description did diff differing differs
digest directory disabled document documentation documents does done down drop dropped drops dry due each
earlier edits effect either else elsewhere embedded empty enabled end endpoints enforced enforces enough
ensure entry enum equal error established evaluated even event ever every everything exactly example exist
existing exists expects fail failed fails failure false feature fetch fetches field fields file files final
find finds first fits flag folder follow for force format found from full gain gained generates get gets git
give gives gone group groups guards gzipped had hand harmed has have helm helmignore help helpers here hold
holds hook hooks how http https ignore ignored imported included including indentation inferred information
input inside install installable installation installed installs int64 integer interface into invalid items
its itself job joins json keep keeps kept key keys keywords kind kinds know known kubectl kubernetes kustomize
label labels lacks large last late later leave leaves left leftover length less let library like line lint
lints list listed lists live load long longer looks lookup loosen loses lost lower made make makes managed
manager manifest map mapkubeapis mapping maps marked marks matches maximum may mean meets mend mended merges
message metadata migrate migrated minimum missing misspelt mode modelled moments more most move moved moves
much must name named names namespace namespaced namespaces need needed needs neither never new newer newest
newline next nil none nor not note nothing now null nullable number object objects occurred off offers old
older once one only open openapiv3schema operation operator optional order ordinary other otherwise out
outlive output outside over overwrite overwrites own owned owner ownership owns pack package packages packed
parent parse parses part pass passed passes patch path paths pattern phases place plan planned plugin plural
pod pods policy port previous printer problem produces proof properties prunes put quoting range read reads
ready real reason recognize recorded recreating refers refuse refused refuses registered registers release
releases relies remove removed rename render rendered rendering renders repaired repeated replace replaced
report reports repository requested required resource resources rest restore return review revision rewrite
rewritten right roll rollback rule rules run running runs same say scenario schema scope second secret secrets
see send sends sent serve served server serves service set sets setting sha256 sha256sum shell short should
show signature silently since singular skip skipped skips some someone something sort source spec start starts
status stay stays step steps still stop stops storage store stored storedversions stores stowage string
subchart submitted subresource subresources succeeded successor such suggests supplies sure switch switched
syntax tag tags take taken takes tar tarball tell template templates than that the their them then there these
they this those though three through throw thrown throws time timeout title too tool true turn twice two type
types unable unapproved unchecked under understand undo undoes uninstall uninstallation uninstalled uninstalls
unknown unserved unstructured until update updates upgrade upgraded upgrades use used user uses v1alpha1
v1alpha2 v1beta1 v1beta2 valid validate validates validating validation validations value values verdict
version versions wait waits want warning warns was watches way webhook webhooks weight well were what whatever
when whenever where whether which whichever while who whoever whole whose why wide widen will with within
without work working would write writes written wrong yes yet you your

Chart.yaml values.yaml apiextensions.k8s.io/v1 apiextensions.k8s.io/v1beta1 apiregistration.k8s.io/v1
admissionregistration.k8s.io/v1 app.kubernetes.io/managed-by meta.helm.sh/release-name
meta.helm.sh/release-namespace helm.sh/resource-policy helm.sh/hook-weight helm.sh/hook-delete-policy
before-hook-creation pre-install,pre-upgrade post-install,post-upgrade crd-install kubectl-client-side-apply
server-side
`;
