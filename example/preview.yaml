# A GitHub workflow that comments on a pull request with what it would do. It expects a Composition
# in composition.yaml, and plain manifests of XRs or claims in xrs/. With Kustomize or Helm, pipe their output to --xr -.
# Copy it to .github/workflows, and set the paths and the two variables that it names.
name: Preview

# Do not use pull_request_target: whoever writes the pull request can read what this job can.
on:
  pull_request:
    paths: [composition.yaml, xrs/**]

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
      with:
        fetch-depth: 2 # The merge commit, and the branch that it goes into.

    - name: Install function-preserve
      env:
        # The OWNER/NAME of a repository with a release of function-preserve, and its tag.
        REPOSITORY: ${{ vars.FUNCTION_PRESERVE_REPOSITORY }}
        TAG: ${{ vars.FUNCTION_PRESERVE_TAG }}
      run: |
        mkdir "$RUNNER_TEMP/bin" && cd "$RUNNER_TEMP/bin"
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
        failed=0
        plan() {
          function-preserve plan --cluster --output markdown --fail-on deletions "$@" >> "$RUNNER_TEMP/comment.md" || failed=$?
        }

        # A new Composition reaches all of its XRs as they are live, so merge an approval before it.
        composition=()
        if ! git diff --quiet HEAD^ -- composition.yaml; then
          composition=(--composition composition.yaml)
          plan "${composition[@]}"
        fi

        # Only the edited XRs are planned, so that another team's held change does not fail this job.
        if ! git diff --quiet --diff-filter=d HEAD^ -- xrs; then
          git diff -z --name-only --diff-filter=d HEAD^ -- xrs | xargs -0 cp --parents -t "$RUNNER_TEMP"
          plan --xr "$RUNNER_TEMP/xrs" "${composition[@]}"
        fi

        # A plan sees only the XRs that are in the files, and none that has left them.
        objects() {
          git ls-tree -r -z --name-only "$1" -- xrs | grep -zE '\.(ya?ml|json)$' | while read -r -d '' file; do
            git show "$1:$file" | yq -N 'select(.kind) | .kind + " " + (.metadata.namespace // "") + "/" + .metadata.name'
          done | sort -u
        }
        removed=$(comm -23 <(objects HEAD^) <(objects HEAD))
        if [ -n "$removed" ]; then
          printf '\n**Removed from Git. Deleting an XR deletes its resources.**\n~~~\n%s\n~~~\n' "$removed" >> "$RUNNER_TEMP/comment.md"
          failed=2
        fi
        exit "$failed"

    - name: Comment
      if: ${{ !cancelled() }}
      env:
        NUMBER: ${{ github.event.number }}
      run: |
        [ -s "$RUNNER_TEMP/comment.md" ] || echo "### function-preserve: The plan failed. See the job's log." > "$RUNNER_TEMP/comment.md"
        gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/comment.md"
