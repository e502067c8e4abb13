#!/usr/bin/env bash
# Unpacks the packages outside the checkout, checks what they hold, and runs the
# command's tests against the binary for this machine.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fail() { echo "$1" >&2; exit 1; }

for arch in amd64 arm64; do
  root=$work/$arch
  mkdir "$root"
  tar -xf "dist/function-preserve-$arch.xpkg" -C "$root"
  for layer in "$root"/*.tar.gz; do tar -xzf "$layer" -C "$root"; done

  for setting in "\"architecture\":\"$arch\"" '"User":"65532:65532"' '"Entrypoint":["/function"]'; do
    grep -qF "$setting" "$root"/sha256:* || fail "$arch: the image's config lacks $setting"
  done
  for kind in Function CustomResourceDefinition; do
    grep -qx "kind: $kind" "$root/package.yaml" || fail "$arch: package.yaml has no $kind"
  done
  info=$(go version -m "$root/function")
  [[ $info == *GOARCH=$arch* && $info == *CGO_ENABLED=0* ]] || fail "$arch: the binary is not a static one for $arch"
  ! go tool nm "$root/function" >/dev/null 2>&1 || fail "$arch: the binary is not stripped"
done

FUNCTION_BINARY=$work/$(go env GOHOSTARCH)/function go test -count=1 -run 'TestServe|TestVersion' .
