name: CI

on:
  push:
    branches: [main]
  pull_request: {}
  workflow_call: {}

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
    - uses: actions/checkout@v5
      with:
        fetch-depth: 0 # make upgrade builds the last release.
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
        cache-dependency-path: "**/go.sum"
    - uses: mamba-org/setup-micromamba@v2
    - name: Let the end-to-end suites make their own network namespace
      run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
    - run: bash .ci/run
