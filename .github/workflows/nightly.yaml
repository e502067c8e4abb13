name: Full suite

on:
  schedule:
  - cron: "17 2 * * *"
  workflow_dispatch: {}
  workflow_call: {}

permissions:
  contents: read

jobs:
  full:
    runs-on: ubuntu-24.04
    timeout-minutes: 240
    steps:
    - uses: actions/checkout@v5
    - uses: actions/setup-go@v6
      with:
        go-version-file: go.mod
        cache-dependency-path: "**/go.sum"
    - uses: mamba-org/setup-micromamba@v2
    - name: Let the end-to-end suites make their own network namespace
      run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
    - run: bash .ci/full
