#!/usr/bin/env bash
# Installs conda-forge packages into a directory.
#
# Usage: hack/conda-install.sh DIRECTORY PACKAGE...
set -euo pipefail

directory=$PWD/$1
shift
for installer in micromamba mamba conda; do
  if command -v "$installer" >/dev/null; then
    rm -rf "$directory"
    "$installer" create --quiet --yes --prefix "$directory" --override-channels --channel conda-forge "$@" && exit
    rm -rf "$directory"
    exit 1
  fi
done
echo "Installing $* needs micromamba, mamba or conda." >&2
echo "For make e2e, you can instead set KUBEBUILDER_ASSETS to a directory with etcd, kube-apiserver, kube-controller-manager and kubectl." >&2
exit 1
