#!/usr/bin/env bash
# Runs the real `crossplane render` with no Docker, against functions that it
# starts on loopback and stops again.
#
# Usage: hack/render.sh FUNCTION XR COMPOSITION [RENDER FLAGS]
# FUNCTION is the first step's: go-templating, patch-and-transform or wrapped.
set -euo pipefail

bin=$(cd "$(dirname "$0")/../.bin" && pwd)
first=$1 xr=$2 composition=$3
shift 3

work=$(mktemp -d)
pids=()
stop() {
  kill "${pids[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap stop EXIT

listening() { (exec 3<>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

port=${RENDER_PORT:-19443}
start() {
  local name=$1 program=$2
  shift 2
  while listening "$port"; do port=$((port + 1)); done
  "$program" --insecure --address="127.0.0.1:$port" "$@" >&2 &
  pids+=($!)
  for _ in $(seq 300); do
    if listening "$port" || ! kill -0 $! 2>/dev/null; then break; fi
    sleep 0.1
  done
  listening "$port" || { echo "$name did not start" >&2; exit 1; }
  cat >>"$work/functions.yaml" <<YAML
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: $name
  annotations:
    render.crossplane.io/runtime: Development
    render.crossplane.io/runtime-development-target: 127.0.0.1:$port
spec:
  package: registry.example.org/$name:local
YAML
}

# The other function has no flag for its metrics, and serves them on port 8080 of
# every interface unless the port is taken. So take it first.
start function-preserve "$bin/function-preserve" --metrics-address=127.0.0.1:8080
start "function-$first" "$bin/$first"

"$bin/cli" render "$xr" "$composition" "$work/functions.yaml" --crossplane-binary "$bin/core" "$@"
