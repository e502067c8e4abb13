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
      name: orders-4ad4487681a2
    - apiVersion: v1
      kind: Secret
      name: orders
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'credentials: data.password: generated; to change it, annotate the XR
      with preserve.fn.crossplane.io/rotate: credentials=NEW-TOKEN.'
    reason: Accepted
    status: "True"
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
apiVersion: v1
kind: Secret
metadata:
  annotations:
    crossplane.io/composition-resource-name: credentials
  labels:
    crossplane.io/composite: orders
  name: orders
  namespace: shop
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: Database
    name: orders
    uid: 6b9b88b8-d522-5849-8555-a4b38c2466fb
stringData:
  password: '#zOB2C%vO#cwGGssMNv=nQe0'
  url: postgres://app:%23zOB2C%25vO%23cwGGssMNv%3DnQe0@db.example.org/app
---
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  annotations:
    crossplane.io/composition-resource-name: db
  generateName: orders-
  labels:
    crossplane.io/composite: orders
  name: orders-4ad4487681a2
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
    allocatedStorage: 20
    engine: postgres
    instanceClass: db.t4g.small
    passwordSecretRef:
      key: password
      name: orders
    region: us-east-1
    username: app
