rule_files: [alerts.yaml]
tests:
- name: what stands fires
  interval: 1m
  input_series:
  # Such a series starts with the first change that waits.
  - {series: 'function_preserve_waiting_total{xr_kind="Database.example.org",xr_namespace="shop",guard="region",outcome="held"}', values: 1+1x30}
  - {series: 'function_preserve_waiting_total{xr_kind="Network.example.org",guard="deletion",outcome="held"}', values: 1+1x30}
  - {series: 'function_preserve_findings_total{guard="provider",outcome="risk"}', values: 0+1x30}
  - {series: function_preserve_failures_total, values: 0+1x30}
  alert_rule_test:
  - eval_time: 20m
    alertname: PreserveChangeWaiting
    exp_alerts:
    - exp_labels: {xr_kind: Database.example.org, xr_namespace: shop, guard: region, outcome: held, severity: warning}
      exp_annotations:
        summary: A change of a Database.example.org in shop waits.
        description: function-preserve status --namespace shop lists it, with the entry that allows it.
    - exp_labels: {xr_kind: Network.example.org, guard: deletion, outcome: held, severity: warning}
      exp_annotations:
        summary: A change of a Network.example.org waits.
        description: function-preserve status lists it, with the entry that allows it.
  - eval_time: 20m
    alertname: PreserveResourceAtRisk
    exp_alerts:
    - exp_labels: {guard: provider, severity: warning}
      exp_annotations: {summary: An XR has ResourcesSafe=False. Its message gives the remedy.}
  - eval_time: 20m
    alertname: PreserveFailing
    exp_alerts:
    - exp_labels: {severity: critical}
      exp_annotations: {summary: "function-preserve stops a pipeline because of bad input, a limit or an internal error."}
- name: routine work and a brief hold do not
  interval: 1m
  input_series:
  - {series: 'function_preserve_findings_total{guard="passwords",outcome="kept"}', values: 0+1x30}
  - {series: 'function_preserve_waiting_total{xr_kind="Database.example.org",xr_namespace="shop",guard="deletion",outcome="held"}', values: 1 2+0x30}
  alert_rule_test:
  - {eval_time: 17m, alertname: PreserveChangeWaiting}
