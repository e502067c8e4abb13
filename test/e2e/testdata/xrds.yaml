apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: databases.example.org
spec:
  group: example.org
  scope: Namespaced
  names: {kind: Database, plural: databases}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parameters: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              rendered: {type: string}
              id: {type: string}
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xlegacydatabases.example.org
spec:
  group: example.org
  names: {kind: XLegacyDatabase, plural: xlegacydatabases}
  claimNames: {kind: LegacyDatabase, plural: legacydatabases}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parameters: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              rendered: {type: string}
              id: {type: string}
