apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: databases
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Database
  mode: Pipeline
  pipeline:
  - step: render
    functionRef: {name: function-wrapped}
  # The function needs no such step. This shows that a platform team can still add one.
  - step: preserve
    functionRef: {name: function-preserve}
