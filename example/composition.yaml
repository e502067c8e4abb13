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
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          {{- $password := randAlphaNum 24 }}
          apiVersion: rds.aws.m.upbound.io/v1beta1
          kind: Instance
          metadata:
            annotations:
              {{ setResourceNameAnnotation "db" }}
              crossplane.io/external-name: {{ $xr.metadata.name }}-db
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              engine: postgres
              instanceClass: db.t4g.small
              allocatedStorage: {{ $xr.spec.storageGB }}
              username: app
              passwordSecretRef: {name: {{ $xr.metadata.name }}-credentials, key: password}
          ---
          apiVersion: v1
          kind: Secret
          metadata:
            name: {{ $xr.metadata.name }}-credentials
            annotations:
              {{ setResourceNameAnnotation "credentials" }}
          stringData:
            password: {{ $password }}
            url: postgres://app:{{ $password }}@{{ $xr.metadata.name }}.example.org/app
          {{- if $xr.spec.backups }}
          ---
          apiVersion: s3.aws.m.upbound.io/v1beta1
          kind: Bucket
          metadata:
            annotations:
              {{ setResourceNameAnnotation "backups" }}
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
          {{- end }}
  - step: preserve
    functionRef: {name: function-preserve}
