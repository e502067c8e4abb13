#!/usr/bin/env bash
# Unpacks Debian or Ubuntu packages into a directory. Installing them could start a server.
#
# Usage: hack/deb-unpack.sh DIRECTORY PACKAGE...
set -euo pipefail

directory=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
download() { (cd "$work" && apt-get download -qq "$@"); }

if ! download "$@" 2>/dev/null; then
  $([ "$(id -u)" = 0 ] || echo sudo) apt-get update -qq
  download "$@"
fi
mkdir -p "$directory"
for package in "$work"/*.deb; do dpkg -x "$package" "$directory"; done
