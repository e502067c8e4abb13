apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: databases.example.org
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Database
  mode: Pipeline
  pipeline:
  - step: render
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: credentials
        base:
          apiVersion: v1
          kind: Secret
          stringData:
            url: postgres://app:$(preserve.app|url)@db.example.org/app
        patches:
        - {type: FromCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: metadata.name}
        readinessChecks:
        - type: None
      - name: db
        base:
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
          spec:
            forProvider:
              engine: postgres
              instanceClass: db.t4g.small
              allocatedStorage: 20
              username: app
              passwordSecretRef: {key: password}
        patches:
        - {type: FromCompositeFieldPath, fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}
        - {type: FromCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: spec.forProvider.passwordSecretRef.name}
  - step: preserve
    functionRef: {name: function-preserve}
    # Optional. With a seed, a rebuilt cluster gets the same password.
    credentials:
    - name: seed
      source: Secret
      secretRef: {namespace: crossplane-system, name: preserve-seed}
    input:
      apiVersion: preserve.fn.crossplane.io/v1beta1
      kind: Input
      generate:
      - {name: app, resource: credentials, key: password, length: 24, minSpecial: 2, overrideSpecial: "#%+="}
