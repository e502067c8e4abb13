---
apiVersion: example.org/v1
kind: Database
metadata:
  name: orders
  namespace: shop
spec:
  crossplane:
    resourceRefs:
    - apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      name: orders-7c1f09a2b3de
    - apiVersion: s3.aws.m.upbound.io/v1beta1
      kind: Bucket
      name: orders-5e8d41c07a96
    - apiVersion: v1
      kind: Secret
      name: orders-credentials
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: |-
      backups: held: the render drops this Bucket.s3.aws.m.upbound.io. If allowed, the resource is deleted. Allow with backups:delete
      credentials: held: the render drops this Secret. If allowed, the resource is deleted, and with it the last copy of a credential. Allow with credentials:delete
      db: kept 2 live values.
      Revert each held change, or add its entry to the annotation preserve.fn.crossplane.io/allow.
    reason: Held
    status: "False"
    type: ChangesAccepted
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: NoRiskSeen
    status: "True"
    type: ResourcesSafe
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: In generation 0, the preserve step decides for a wrapped function.
    reason: StepFollows
    status: "True"
    type: GuardsTakenOver
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: db'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations:
    crossplane.io/composition-resource-name: backups
  labels:
    crossplane.io/composite: orders
  name: orders-5e8d41c07a96
  namespace: shop
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Database
    name: orders
    uid: 6b9b88b8-d522-5849-8555-a4b38c2466fb
spec:
  forProvider:
    region: us-east-1
---
apiVersion: v1
data:
  password: VGhlTGl2ZVBhc3N3b3JkT2ZPcmRlcnMx
  url: cG9zdGdyZXM6Ly9hcHA6VGhlTGl2ZVBhc3N3b3JkT2ZPcmRlcnMxQG9yZGVycy5leGFtcGxlLm9yZy9hcHA=
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: credentials
  labels:
    crossplane.io/composite: orders
  name: orders-credentials
  namespace: shop
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Database
    name: orders
    uid: 6b9b88b8-d522-5849-8555-a4b38c2466fb
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: db
    crossplane.io/external-name: db-7QZ3K2M4
  labels:
    crossplane.io/composite: orders
  name: orders-7c1f09a2b3de
  namespace: shop
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Database
    name: orders
    uid: 6b9b88b8-d522-5849-8555-a4b38c2466fb
spec:
  forProvider:
    region: us-east-1
