rule_files: [alerts.yaml]
tests:
- name: what stands fires
  interval: 1m
  input_series:
  - {series: 'function_preserve_findings_total{guard="region",outcome="held"}', values: 0+1x30}
  - {series: 'function_preserve_findings_total{guard="provider",outcome="risk"}', values: 0+1x30}
  - {series: function_preserve_failures_total, values: 0+1x30}
  alert_rule_test:
  - eval_time: 20m
    alertname: PreserveChangeWaiting
    exp_alerts:
    - exp_labels: {guard: region, outcome: held, severity: warning}
      exp_annotations: {summary: An XR has ChangesAccepted=False. Its message says how to allow the change.}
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
  - {series: 'function_preserve_findings_total{guard="deletion",outcome="held"}', values: 0 1+0x30}
  alert_rule_test:
  - {eval_time: 17m, alertname: PreserveChangeWaiting}
