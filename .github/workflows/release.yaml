name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yaml

  full:
    uses: ./.github/workflows/nightly.yaml

  push:
    needs: [check, full]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
    - uses: actions/checkout@v5
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
        cache-dependency-path: "**/go.sum"
    - uses: docker/login-action@v3
      with:
        registry: ghcr.io
        username: ${{ github.actor }}
        password: ${{ secrets.GITHUB_TOKEN }}
    - run: make xpkg binaries VERSION="$GITHUB_REF_NAME"
    - run: hack/check-xpkg.sh
    - run: >-
        .bin/cli xpkg push
        --package-files dist/function-preserve-amd64.xpkg,dist/function-preserve-arm64.xpkg
        "ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME"
    - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/binaries/*
      env:
        GH_TOKEN: ${{ github.token }}
