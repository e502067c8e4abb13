#!/usr/bin/env bash
# Prints docs/kinds.md from the list that the function embeds.
set -euo pipefail

cat <<'HEAD'
<!-- Generated from internal/guard/kinds.yaml by make generate. Do not edit. -->
# Data-bearing kinds

The deletion of these kinds is held by default, also inside a provider-kubernetes
Object. Each group stands for its namespaced twin too, such as
`rds.aws.m.upbound.io`. For any other kind or provider, write a rule with
`deletion: Hold`.

| API group | Kinds |
| --- | --- |
HEAD
sed -n 's/^""/core/; s/^\([a-z0-9.]*\): \[\(.*\)\]$/| \1 | \2 |/p' "$(dirname "$0")/../internal/guard/kinds.yaml"
