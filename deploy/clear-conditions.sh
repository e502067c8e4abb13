#!/usr/bin/env bash
# Removes the conditions of function-preserve from XRs or claims. Choose those that no longer have the step:
# any other gets its conditions again, but loses what Audit has listed in them.
# The arguments are those of kubectl get. Name the XRs before their claims, which copy them:
#
#   clear-conditions.sh databases.example.org --all-namespaces --selector tier=bronze
#
# It patches the current context's cluster, so choose that with KUBECONFIG, and not with a flag.
# The other conditions stay. If an object changes meanwhile, its patch fails, and you can run this again.
set -euo pipefail

# This prints a line for each object that has any, with a JSON patch. That removes from the end of a
# list, so that the positions before stay right.
# shellcheck disable=SC2016
template='
{{- define "object" }}
  {{- $patch := "" }}
  {{- with .status }}
    {{- range $i, $c := .conditions }}
      {{- if eq $c.type "ChangesAccepted" "ResourcesSafe" "GuardsTakenOver" }}
        {{- $patch = printf `,{"op":"remove","path":"/status/conditions/%d"}%s` $i $patch }}
      {{- end }}
    {{- end }}
    {{- range $i, $type := .claimConditionTypes }}
      {{- if eq $type "ChangesAccepted" "ResourcesSafe" }}
        {{- $patch = printf `,{"op":"remove","path":"/status/claimConditionTypes/%d"}%s` $i $patch }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- if $patch }}
    {{- $unchanged := printf `{"op":"replace","path":"/metadata/resourceVersion","value":%q}` .metadata.resourceVersion }}
    {{- printf "%s %s [%s%s] %s %s\n" .kind .apiVersion $unchanged $patch .metadata.name (or .metadata.namespace "") }}
  {{- end }}
{{- end }}
{{- range .items }}{{ template "object" . }}{{ else }}{{ template "object" . }}{{ end }}'

kubectl get "$@" --output go-template="$template" | {
  failed=0
  while read -r kind version patch name namespace; do
    kubectl patch "$kind.${version%/*}" "$name" --namespace="$namespace" --subresource=status --type=json --patch="$patch" || failed=1
  done
  exit "$failed"
}
