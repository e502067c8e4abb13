# The output of crossplane render for xr.yaml, without the preserve step.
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
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: credentials, db'
    reason: Creating
    status: "False"
    type: Ready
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
  password: tu4c9WhnYtPiqtqlL8qCDwHr
  url: postgres://app:tu4c9WhnYtPiqtqlL8qCDwHr@orders.example.org/app
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: db
    crossplane.io/external-name: orders-db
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
    region: <no value>
    username: app
