# What the API server of snapshot_test.go has. The entries that it must give are in snapshot.jsonl.
- {apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, metadata: {name: a}, spec: {group: example.org, names: {kind: Database}}}
- {apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, metadata: {name: b}, spec: {group: example.org, names: {kind: XStore}, claimNames: {kind: Store}}}
- {apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition, metadata: {name: c}, spec: {group: example.org, names: {kind: NotEstablished}}}

- apiVersion: example.org/v1
  kind: Database
  metadata: {name: orders, namespace: shop, uid: orders, annotations: {preserve.fn.crossplane.io/start-afresh: "2"}}
  spec:
    password: pw-spec
    crossplane:
      resourceRefs:
      - {apiVersion: rds.aws.upbound.io/v1alpha1, kind: Instance, name: db} # That version is no longer served.
      - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: failing}
      - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: given}
      - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: damaged}
      - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: nameless}
      - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: not-made-yet}
      - {apiVersion: v1, kind: Secret, name: credentials}
      - {apiVersion: grafana.example.org/v1, kind: Dashboard, name: not-made-yet}
      - {apiVersion: example.org/v1, kind: Database, name: inner}
- apiVersion: example.org/v1
  kind: Database
  metadata: {name: inner, namespace: shop, uid: inner, ownerReferences: &orders [{uid: orders, controller: true}], annotations: {crossplane.io/composition-resource-name: nested, preserve.fn.crossplane.io/released: "1:"}} # Damaged, but its resources have their own.
  spec: {crossplane: {compositionRef: {name: inner}}}
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata: {name: db, namespace: shop, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: db, crossplane.io/external-name: db-7QZ3}}
  spec: {forProvider: {region: eu-west-1, password: pw-inline}}
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata: {name: failing, namespace: shop, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: failing, crossplane.io/external-name: failing}}
  spec: {forProvider: {region: nowhere}, managementPolicies: [Observe]}
  status: {conditions: [{type: Synced, status: "False", reason: ReconcileError}]}
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata:
    name: given
    namespace: shop
    ownerReferences: *orders
    annotations:
      crossplane.io/composition-resource-name: given
      preserve.fn.crossplane.io/released: '1:fa737779:{"to":{"apiVersion":"example.org/v1","kind":"Database","namespace":"new","name":"orders"},"successor":{"apiVersion":"example.org/v1","kind":"Database","namespace":"new","name":"orders"},"successorUID":"u"}'
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata: {name: damaged, namespace: shop, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: damaged, crossplane.io/external-name: db-4KX9, preserve.fn.crossplane.io/released: "1:"}}
  spec: {forProvider: {engine: postgres}}
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata: {name: nameless, namespace: shop, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: nameless}}
  spec: {forProvider: {engine: postgres}}
  status: {atProvider: {id: only-here}}
- apiVersion: v1
  kind: Secret
  metadata:
    name: credentials
    namespace: shop
    ownerReferences: *orders
    annotations: {crossplane.io/composition-resource-name: credentials, preserve.fn.crossplane.io/rotated: "7", kubectl.kubernetes.io/last-applied-configuration: pw-applied}
- {apiVersion: grafana.example.org/v1, kind: Dashboard, metadata: {name: unrelated, namespace: shop}, spec: {json: large}}

- {apiVersion: example.org/v1, kind: Store, metadata: {name: files, namespace: shop}, spec: {resourceRef: {apiVersion: example.org/v1, kind: XStore, name: files-x7}}}
- apiVersion: example.org/v1
  kind: XStore
  metadata: {name: files-x7, uid: files}
  spec:
    claimRef: &claim {apiVersion: example.org/v1, kind: Store, namespace: shop, name: files}
    resourceRefs: [{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, name: files, namespace: rendered-in-vain}]
- apiVersion: s3.aws.upbound.io/v1
  kind: Bucket
  metadata: {name: files, ownerReferences: [{uid: files, controller: true}], annotations: {crossplane.io/composition-resource-name: bucket, crossplane.io/external-name: files-1}}

# Of three paused successors, one is confirmed, one has no predecessor left and one has lost.
- apiVersion: example.org/v1
  kind: Database
  metadata: {name: orders, namespace: new, uid: heir}
  spec:
    resourceRefs:
    - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: confirmed}
    - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: alone}
    - {apiVersion: rds.aws.upbound.io/v1, kind: Instance, name: lost}
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata:
    name: confirmed
    namespace: new
    uid: u
    ownerReferences: [{uid: heir, controller: true}]
    annotations:
      crossplane.io/composition-resource-name: confirmed
      preserve.fn.crossplane.io/adopted: '1:e702b885:{"from":{"apiVersion":"rds.aws.upbound.io/v1","kind":"Instance","namespace":"shop","name":"given"},"pending":true}'
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata:
    name: alone
    namespace: new
    uid: v
    ownerReferences: [{uid: heir, controller: true}]
    annotations:
      crossplane.io/composition-resource-name: alone
      preserve.fn.crossplane.io/adopted: '1:998e18ef:{"from":{"apiVersion":"rds.aws.upbound.io/v1","kind":"Instance","namespace":"shop","name":"gone"},"pending":true}'
- apiVersion: rds.aws.upbound.io/v1
  kind: Instance
  metadata:
    name: lost
    namespace: new
    uid: w
    ownerReferences: [{uid: heir, controller: true}]
    annotations:
      crossplane.io/composition-resource-name: lost
      preserve.fn.crossplane.io/adopted: '1:a8485a1a:{"from":{"apiVersion":"rds.aws.upbound.io/v1","kind":"Instance","namespace":"shop","name":"db"},"pending":true}'

# A tenant has forged a claim reference, labels and references.
- apiVersion: example.org/v1
  kind: XStore
  metadata: {name: forger, uid: forger, labels: {crossplane.io/composite: files-x7, crossplane.io/claim-name: files, crossplane.io/claim-namespace: shop}}
  spec:
    claimRef: *claim
    resourceRefs:
    - {apiVersion: s3.aws.upbound.io/v1, kind: Bucket, name: files}
    - {apiVersion: s3.aws.upbound.io/v1, kind: Bucket, name: own}
    - {apiVersion: no.such.group/v1, kind: Thing, name: a}
- apiVersion: s3.aws.upbound.io/v1
  kind: Bucket
  metadata: {name: own, ownerReferences: [{uid: forger, controller: true}], annotations: {crossplane.io/composition-resource-name: bucket, crossplane.io/external-name: own-1}}
- apiVersion: v1
  kind: Secret
  metadata: {name: planted, namespace: elsewhere, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: planted}}
- apiVersion: v1
  kind: Secret
  metadata: {name: credentials, namespace: elsewhere, ownerReferences: *orders, annotations: {crossplane.io/composition-resource-name: credentials, preserve.fn.crossplane.io/rotated: planted}}
