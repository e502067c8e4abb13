#!/usr/bin/env bash
# Writes generated/ and cmd/provider/schema.json, which are not committed.
#
# Usage: generate.sh BIN, where BIN has aws/, and angryjet and goimports in provider-moto/.
set -euo pipefail

bin=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tofu() { TF_CLI_CONFIG_FILE=/dev/null CHECKPOINT_DISABLE=1 "$bin/aws/bin/tofu" -chdir="$work" "$@"; }
source=$(cd "$bin/aws/plugins" && echo */hashicorp/aws)
echo '{"terraform": {"required_providers": {"aws": {"source": "'"$source"'"}}}}' >"$work/main.tf.json"
tofu init -plugin-dir="$bin/aws/plugins" >/dev/null

rm -rf generated
mkdir generated
header=$PWD/generated/boilerplate.go.txt
touch "$header"
tofu providers schema -json | PATH=$bin/provider-moto:$PATH go run ./cmd/generate
"$(go tool -C ../controller-gen -n controller-gen)" object crd:allowDangerousTypes=true paths=./generated/apis/... output:crd:dir=generated/crds
"$bin/provider-moto/angryjet" generate-methodsets --header-file="$header" ./generated/apis/...
