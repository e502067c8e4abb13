# Prometheus rules. For the Prometheus Operator, put this under a PrometheusRule's spec.
groups:
- name: function-preserve
  rules:
  - alert: PreserveChangeWaiting
    expr: sum by (xr_kind, xr_namespace, guard, outcome) (rate(function_preserve_waiting_total[10m])) > 0
    for: 15m
    labels:
      severity: warning
    annotations:
      summary: A change of a {{ $labels.xr_kind }}{{ with $labels.xr_namespace }} in {{ . }}{{ end }} waits.
      description: function-preserve status{{ with $labels.xr_namespace }} --namespace {{ . }}{{ end }} lists it, with the entry that allows it.
  - alert: PreserveResourceAtRisk
    expr: sum by (guard) (rate(function_preserve_findings_total{outcome="risk"}[10m])) > 0
    for: 15m
    labels:
      severity: warning
    annotations:
      summary: An XR has ResourcesSafe=False. Its message gives the remedy.
  - alert: PreserveFailing
    expr: sum(rate(function_preserve_failures_total[10m])) > 0
    for: 15m
    labels:
      severity: critical
    annotations:
      summary: function-preserve stops a pipeline because of bad input, a limit or an internal error.
