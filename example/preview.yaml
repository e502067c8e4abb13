# A GitHub workflow that comments on a pull request with what its Composition would do.
# Copy it to .github/workflows, and set the paths and the two variables that it names.
name: Preview

# Do not use pull_request_target: whoever writes the Composition can read what this job can.
on:
  pull_request:
    paths: [composition.yaml, functions.yaml]

permissions:
  contents: read
  pull-requests: write

jobs:
  plan:
    runs-on: ubuntu-24.04
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
    - uses: actions/checkout@v5

    - name: Install the Crossplane CLI and function-preserve
      env:
        # The OWNER/NAME of a repository with a release of function-preserve, and its tag.
        REPOSITORY: ${{ vars.FUNCTION_PRESERVE_REPOSITORY }}
        TAG: ${{ vars.FUNCTION_PRESERVE_TAG }}
      run: |
        mkdir "$RUNNER_TEMP/bin" && cd "$RUNNER_TEMP/bin"
        curl -sfL https://cli.crossplane.io/install.sh | XP_VERSION=v2.5.0 sh
        gh release download "$TAG" --repo "$REPOSITORY" --pattern function-preserve-linux-amd64 --output function-preserve
        chmod +x function-preserve
        pwd >> "$GITHUB_PATH"

    - name: Plan
      env:
        # A kubeconfig that may only get and list.
        READER: ${{ secrets.READ_ONLY_KUBECONFIG }}
      run: |
        export KUBECONFIG="$RUNNER_TEMP/kubeconfig"
        (umask 077 && echo "$READER" > "$KUBECONFIG")
        function-preserve plan --cluster --composition composition.yaml --functions functions.yaml \
          --output markdown --fail-on deletions > "$RUNNER_TEMP/comment.md"

    - name: Comment
      if: ${{ !cancelled() }}
      env:
        NUMBER: ${{ github.event.number }}
      run: |
        [ -s "$RUNNER_TEMP/comment.md" ] || echo "### function-preserve: The plan failed. See the job's log." > "$RUNNER_TEMP/comment.md"
        gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/comment.md"
