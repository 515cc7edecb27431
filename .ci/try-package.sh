#!/usr/bin/env bash
# Installs the last commit as users do, outside the checkout, and tries `check` and `serve`.
# Usage: .ci/try-package.sh [HELM...]   Each Helm that is named also installs, runs and uninstalls it as a plugin.
set -euo pipefail

checkout=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT
helms=()
for helm in "$@"; do helms+=("$(realpath "$(command -v "$helm")")"); done
cd "$scratch"

mkdir -p shop/templates
printf 'apiVersion: v2\nname: shop\nversion: 1.0.0\n' >shop/Chart.yaml
printf 'apiVersion: example.org/v1\nkind: Widget\nmetadata:\n  name: main\n' >shop/templates/widget.yaml

fail() {
  echo "try-package: $*" >&2
  exit 1
}

try_check() {
  local status=0
  "$@" check shop --namespace tried --format json >report.json 2>errors.txt || status=$?
  [ "$status" = 1 ] || fail "$* check exits with $status: $(cat errors.txt)"
  grep -q '"rule": "missing-api"' report.json || fail "$* check misses the finding"
  grep -q '"namespace": "tried"' report.json || fail "$* check loses --namespace"
}

# Enough charts for a second thread, which only the built command has. STOWAGE_DEBUG tells if that fails.
try_many() {
  local names
  names=$(seq -f 'shop-%02g' 40)
  for name in $names; do
    mkdir -p "many/$name"
    sed "s/shop/$name/" shop/Chart.yaml >"many/$name/Chart.yaml"
  done
  STOWAGE_DEBUG=1 "$1" check --all many --format json >report.json 2>errors.txt || fail "$1 check --all: $(cat errors.txt)"
  [ ! -s errors.txt ] || fail "$1 check --all: $(cat errors.txt)"
  [ "$(node -p 'require("./report.json").reports.map(({ chart }) => chart.name).join("\n")')" = "$names" ] ||
    fail "$1 check --all does not give each report in order"
}

try_serve() {
  "$1" serve --port 0 >serve.txt &
  server=$!
  local address=
  for _ in $(seq 100); do
    address=$(grep -o 'http://[^ ]*' serve.txt) && break
    sleep 0.1
  done
  node --input-type=module -e '
    const page = await (await fetch(process.argv[1])).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], process.argv[1]));
    process.exit(script.ok && script.headers.get("content-type").includes("javascript") ? 0 : 1);
  ' "$address" || fail "$1 serve does not serve the page"
  kill "$server"
  server=
}

try_installed() {
  try_check "$1"
  try_many "$1"
  try_serve "$1"
  echo "ok: $2"
}

git clone --quiet "$checkout" clone
(cd clone && npm pack --silent --pack-destination "$scratch" >/dev/null)
npm install --silent --global --prefix "$scratch/packed" ./helm-stowage-*.tgz
try_installed packed/bin/stowage "installed from npm pack"

npm install --silent --global --prefix "$scratch/from-git" "git+file://$checkout"
try_installed from-git/bin/stowage "installed from a git URL"

unset HELM_PLUGINS
export HELM_DATA_HOME="$scratch/helm data"
for helm in ${helms[@]+"${helms[@]}"}; do
  rm -rf clone/dist
  "$helm" plugin install "$scratch/clone" >install.txt 2>&1 || fail "$helm plugin install: $(cat install.txt)"
  try_check "$helm" stowage
  major=$("$helm" version --short | cut -c2)
  grep -A1 '"scenario"' report.json | grep -q "\"helm\": $major" || fail "$helm stowage predicts for another Helm"
  "$helm" plugin uninstall stowage >install.txt 2>&1 || fail "$helm plugin uninstall: $(cat install.txt)"
  [ ! -e "$HELM_DATA_HOME/plugins/clone" ] || fail "$helm plugin uninstall leaves the plugin"
  echo "ok: plugin of Helm $("$helm" version --short)"
  rm -rf "$HELM_DATA_HOME"
done
