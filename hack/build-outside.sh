#!/usr/bin/env bash
# Tests the Go examples in a module outside the checkout, as a user who copies them would, and
# builds the wrapped function there.
#
# Usage: hack/build-outside.sh OUTPUT
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
output=$1
module=$(go list -C "$checkout" -m)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$checkout"/example/{unittest,wrapped} .

go mod init example.org/mine
go mod edit -require "$module@v0.0.0" -replace "$module=$checkout"
go mod tidy
go test ./...
go build -o "$output" ./wrapped
