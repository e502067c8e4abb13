# Prometheus rules. For the Prometheus Operator, put this under a PrometheusRule's spec.
groups:
- name: function-preserve
  rules:
  - alert: PreserveChangeWaiting
    expr: sum by (guard, outcome) (rate(function_preserve_findings_total{outcome=~"held|rejected|would_hold"}[10m])) > 0
    for: 15m
    labels:
      severity: warning
    annotations:
      summary: An XR has ChangesAccepted=False. Its message says how to allow the change.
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
