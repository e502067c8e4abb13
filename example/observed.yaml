# What is live. These have no managedFields, as after a restore, so the function
# writes the live external name. Where managedFields show that the provider owns
# the name, it leaves the annotation out instead.
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: orders-7c1f09a2b3de
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: db
    crossplane.io/external-name: db-7QZ3K2M4
spec:
  forProvider:
    region: us-east-1
    engine: postgres
    instanceClass: db.t4g.small
    allocatedStorage: 20
    username: app
    passwordSecretRef: {name: orders-credentials, key: password}
status:
  atProvider:
    id: db-7QZ3K2M4
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
---
apiVersion: v1
kind: Secret
metadata:
  name: orders-credentials
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: credentials
data:
  # TheLivePasswordOfOrders1
  password: VGhlTGl2ZVBhc3N3b3JkT2ZPcmRlcnMx
  url: cG9zdGdyZXM6Ly9hcHA6VGhlTGl2ZVBhc3N3b3JkT2ZPcmRlcnMxQG9yZGVycy5leGFtcGxlLm9yZy9hcHA=
---
apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  name: orders-5e8d41c07a96
  namespace: shop
  annotations:
    crossplane.io/composition-resource-name: backups
spec:
  forProvider:
    region: us-east-1
status:
  conditions:
  - {type: Ready, status: "True", reason: Available, lastTransitionTime: "2026-01-01T00:00:00Z"}
