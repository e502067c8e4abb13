# What the API server of fleet_test.go has. Each live password starts with pw-.
- {apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, metadata: {name: a}, spec: {group: example.org, scope: Namespaced, names: {kind: Database}}}
- {apiVersion: apiextensions.crossplane.io/v1, kind: CompositionRevision, metadata: {name: unrelated}}
- {apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: unrelated}}
- {apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: templater}, spec: {package: "example.org/templater:v1"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, labels: {use: settings}}, data: {region: eu-west-1}}
- {apiVersion: v1, kind: Secret, metadata: {name: seed, namespace: system}, stringData: {seed: pw-seed-seed-seed-seed-seed-seed-seed}}

- apiVersion: example.org/v1
  kind: Database
  metadata: {name: orders, namespace: shop, uid: orders, generation: 3, labels: {tier: gold}}
  spec:
    crossplane:
      compositionRef: {name: databases}
      resourceRefs:
      - {apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, name: orders}
      - {apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, name: not-made-yet}
      - {apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, name: stranger}
      - {apiVersion: v1, kind: Secret, name: orders}
      - {apiVersion: v1, kind: ConfigMap, name: orders}
  status: {conditions: [{type: Ready, status: "True"}]}
- apiVersion: rds.aws.m.upbound.io/v1
  kind: Instance
  metadata: {name: orders, namespace: shop, ownerReferences: &orders [{uid: orders, controller: true}], annotations: {crossplane.io/composition-resource-name: db, crossplane.io/external-name: db-1}}
  spec: {forProvider: {region: us-east-1}, writeConnectionSecretToRef: {name: endpoint}}
  status: {atProvider: {id: orders}}
- {apiVersion: v1, kind: Secret, metadata: {name: endpoint, namespace: shop}, stringData: {password: pw-FromTheCl0ud}}
- apiVersion: v1
  kind: Secret
  metadata: {name: orders, namespace: shop, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: keys}}
  data: {password: cHctTHE4dk4yeFR6NVJr, TOKEN: cHctaTBWcEVCT1dmYlpB} # pw-Lq8vN2xTz5Rk, pw-i0VpEBOWfbZA
- {apiVersion: v1, kind: ConfigMap, metadata: {name: orders, namespace: shop, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: app}}, data: {a: "next line\x85delete\x7f \U0001F600"}}
- apiVersion: rds.aws.m.upbound.io/v1
  kind: Instance
  metadata: {name: stranger, namespace: shop, ownerReferences: [{uid: other, controller: true}], annotations: {crossplane.io/composition-resource-name: stranger}}
  spec: {forProvider: {}}

- apiVersion: example.org/v1
  kind: Database
  metadata: {name: users, namespace: people, uid: users, annotations: {crossplane.io/paused: "true"}}
  spec:
    crossplane:
      compositionRef: {name: databases}
      compositionUpdatePolicy: Automatic
      resourceRefs: [{apiVersion: rds.aws.m.upbound.io/v1, kind: Instance, name: users}]
- apiVersion: rds.aws.m.upbound.io/v1
  kind: Instance
  metadata: {name: users, namespace: people, annotations: {crossplane.io/composition-resource-name: db, crossplane.io/external-name: db-1}}
  spec: {forProvider: {region: us-east-1}}
  status: {atProvider: {id: users}}

- {apiVersion: example.org/v1, kind: Database, metadata: {name: elsewhere, namespace: shop}, spec: {crossplane: {compositionRef: {name: other}}}}
