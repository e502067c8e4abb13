#!/usr/bin/env bash
# Unpacks a Debian or Ubuntu package into a directory. Installing it could start a server.
#
# Usage: hack/deb-unpack.sh DIRECTORY PACKAGE
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
download() { (cd "$work" && apt-get download -qq "$1"); }

if ! download "$2" 2>/dev/null; then
  $([ "$(id -u)" = 0 ] || echo sudo) apt-get update -qq
  download "$2"
fi
mkdir -p "$1"
dpkg -x "$work"/*.deb "$1"
