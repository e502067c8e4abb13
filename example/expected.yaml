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
      db: metadata.annotations[crossplane.io/external-name]: held: live "db-7QZ3K2M4", rendered "orders-db". If allowed, the old resource is abandoned, or the provider refuses the change. Allow with db:external-name=orders-db
      credentials, db: kept 3 live values.
      Revert each held change, or add its entry to the annotation preserve.fn.crossplane.io/allow.
    reason: Held
    status: "False"
    type: ChangesAccepted
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: NoRiskSeen
    status: "True"
    type: ResourcesSafe
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: credentials, db'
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
stringData:
  password: TheLivePasswordOfOrders1
  url: postgres://app:TheLivePasswordOfOrders1@orders.example.org/app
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
    allocatedStorage: 50
    engine: postgres
    instanceClass: db.t4g.small
    passwordSecretRef:
      key: password
      name: orders-credentials
    region: us-east-1
    username: app
