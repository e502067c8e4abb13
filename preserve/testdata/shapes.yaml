xr:
  rendered:
    apiVersion: example.org/v1
    kind: Database
    metadata: {name: orders, namespace: shop}
    spec: {size: small}

rds:
  rendered:
    apiVersion: rds.aws.m.upbound.io/v1beta1
    kind: Instance
    metadata:
      name: orders-db
      annotations: {crossplane.io/external-name: db-7QZ3}
    spec:
      providerConfigRef: {kind: ClusterProviderConfig, name: production}
      forProvider:
        region: us-east-1
        engine: postgres
        allocatedStorage: 20
        autoGeneratePassword: false
        passwordSecretRef: {name: orders, key: password}
  live: &settled
    "@pin": "42"
    metadata.uid: 0b9d
    metadata.finalizers: [finalizer.managedresource.crossplane.io]
    "@create-succeeded": "2026-01-01T10:00:01Z"
    status:
      atProvider: {id: db-7QZ3}
      conditions:
      - {type: Synced, status: "True", reason: ReconcileSuccess}
      - {type: Ready, status: "True", reason: Available}

# The same, when its first create has failed.
failing:
  rendered: &vpc
    apiVersion: ec2.aws.upbound.io/v1beta1
    kind: VPC
    metadata:
      name: orders-vpc
      annotations: {crossplane.io/external-name: vpc-0a1b}
    spec:
      forProvider: {region: us-east-1, cidrBlock: 10.0.0.0/16}
  live:
    "@pin": "42"
    "@create-pending": "2026-01-01T10:00:00Z"
    "@create-failed": "2026-01-01T10:00:01Z"
    status.conditions:
    - {type: Synced, status: "False", reason: ReconcileError, message: "create failed: no such host"}

# The same with upjet, which marks a create as succeeded when it starts.
upjet:
  rendered: *vpc
  live:
    "@pin": "42"
    "@create-pending": "2026-01-01T10:00:00Z"
    "@create-succeeded": "2026-01-01T10:00:00Z"
    status:
      atProvider: {}
      conditions:
      - {type: Synced, status: "False", reason: ReconcileError, message: "create failed: async create failed: no capacity", lastTransitionTime: "2026-01-01T10:00:05Z"}
      - {type: LastAsyncOperation, status: "False", reason: AsyncCreateFailure, message: "async create failed: no capacity", lastTransitionTime: "2026-01-01T10:00:05Z"}
      - {type: Ready, status: "False", reason: Creating, lastTransitionTime: "2026-01-01T10:00:00Z"}

vpc:
  rendered: *vpc
  live: *settled

# Somebody else's bucket.
import:
  rendered:
    apiVersion: s3.aws.m.upbound.io/v1beta1
    kind: Bucket
    metadata:
      name: orders-bucket
      annotations: {crossplane.io/external-name: shared}
    spec:
      managementPolicies: [Observe]
      forProvider: {region: us-east-1}
  live:
    "@pin": "42"
    status:
      atProvider: {id: shared}
      conditions: [{type: Ready, status: "True", reason: Available}]

azure:
  rendered:
    apiVersion: dbforpostgresql.azure.upbound.io/v1beta2
    kind: FlexibleServer
    metadata: {name: orders-server}
    spec:
      forProvider: {location: westeurope, zone: "1", resourceGroupName: shop}
  live: &ready
    "@pin": "42"
    status.conditions: [{type: Ready, status: "True", reason: Available}]

roleAssignment:
  rendered:
    apiVersion: authorization.azure.upbound.io/v1beta1
    kind: RoleAssignment
    metadata: {name: orders-reader}
    spec:
      managementPolicies: [Observe, Create, Update, Delete]
      forProvider: {roleDefinitionName: Reader}
  live:
    "@pin": "42"
    status.atProvider.id: /subscriptions/1/providers/Microsoft.Authorization/roleAssignments/7

vaultKey:
  rendered:
    apiVersion: keyvault.azure.m.upbound.io/v1beta1
    kind: Key
    metadata: {name: orders-key}
    spec:
      managementPolicies: [Observe, Create, Update, Delete]
      forProvider: {keyType: RSA}
  live:
    "@pin": "42"
    status.atProvider.id: https://v.vault.azure.net/keys/orders/0a1b

gcp:
  rendered:
    apiVersion: compute.gcp.upbound.io/v1beta2
    kind: Subnetwork
    metadata: {name: orders-subnet}
    spec:
      forProvider: {region: us-central1, ipCidrRange: 10.2.0.0/16}
  live: *ready

grafana:
  rendered:
    apiVersion: cloud.grafana.crossplane.io/v1alpha1
    kind: Stack
    metadata:
      name: orders-stack
      annotations: {crossplane.io/external-name: "us:6f1c"}
    spec:
      forProvider: {regionSlug: us, slug: orders}
  live: *settled

accessPoint:
  rendered:
    apiVersion: s3control.aws.upbound.io/v1beta2
    kind: MultiRegionAccessPoint
    metadata: {name: orders-mrap}
    spec:
      forProvider:
        details:
          name: orders
          region:
          - bucketRef: {name: east}
          - bucketRef: {name: west}
  live:
    <<: *ready
    spec.forProvider.details.region:
    - {bucket: east-123, bucketRef: {name: east}}
    - {bucket: west-456, bucketRef: {name: west}}

helm:
  rendered:
    apiVersion: helm.m.crossplane.io/v1beta1
    kind: Release
    metadata: {name: orders-release}
    spec:
      forProvider:
        chart: {name: postgresql, version: 16.0.0}
        values: {replicas: 1}
  live: *ready

workspace:
  rendered:
    apiVersion: opentofu.m.upbound.io/v1beta1
    kind: Workspace
    metadata:
      name: orders-workspace
      annotations: {crossplane.io/external-name: network}
    spec:
      forProvider: {source: Remote, module: "git::https://example.org/network"}
  live: *ready

object:
  rendered:
    apiVersion: kubernetes.crossplane.io/v1alpha2
    kind: Object
    metadata: {name: orders-object}
    spec:
      forProvider:
        manifest:
          apiVersion: v1
          kind: Secret
          metadata: {name: orders, namespace: apps}
  live: *ready

deployment:
  rendered:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: orders}
    spec:
      replicas: 2
      template:
        spec:
          containers:
          - {name: app, image: "orders:1"}
  live:
    "@pin": "42"
    status.conditions: [{type: Available, status: "True"}]

secret:
  rendered:
    apiVersion: v1
    kind: Secret
    metadata: {name: orders}
  live:
    "@pin": "42"

configMap:
  rendered:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: orders}
  live:
    "@pin": "42"

pvc:
  rendered:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: orders, namespace: shop}
    spec: {accessModes: [ReadWriteOnce]}
  live:
    "@pin": "42"
    spec.volumeName: pv-1
    status.phase: Bound

# A nested XR with a database in it.
nested:
  rendered:
    apiVersion: example.org/v1
    kind: Store
    metadata: {name: orders-store}
    spec: {size: small}
  live:
    "@pin": "42"
    metadata.generation: 3
    spec.crossplane:
      compositionRef: {name: store}
      resourceRefs: [{apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, name: orders-db}]
    status.conditions: [{type: Ready, status: "True"}]

bucket:
  rendered:
    apiVersion: s3.aws.m.upbound.io/v1beta1
    kind: Bucket
    metadata: {name: orders-bucket}
    spec:
      forProvider: {region: us-east-1}
  live: *ready

# What protect composes for xr.
usage:
  rendered:
    apiVersion: protection.crossplane.io/v1beta1
    kind: Usage
    metadata: {namespace: shop}
    spec:
      of: {apiVersion: example.org/v1, kind: Database, resourceRef: {name: orders}}
      reason: function-preserve protects its data. To delete it, first add composite:delete to the annotation preserve.fn.crossplane.io/allow

# A hand-over: the XR old/orders gives its resources to shop/orders.
oldXR:
  rendered:
    apiVersion: example.org/v1
    kind: Database
    metadata: {name: orders, namespace: old, uid: old-xr}
  live:
    "@to": Database.example.org/shop/orders
    spec.crossplane.resourceRefs: &listed
    - {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, name: orders-db}

newXR:
  rendered:
    apiVersion: example.org/v1
    kind: Database
    metadata: {name: orders, namespace: shop, uid: new-xr}
  live:
    "@from": Database.example.org/old/orders
    spec.crossplane.resourceRefs: *listed

# A database as a careless template renders it, and as the old XR has it.
oldDB:
  rendered: &careless
    apiVersion: rds.aws.m.upbound.io/v1beta1
    kind: Instance
    spec:
      forProvider: {region: us-east-1, engine: postgres}
  live: &oldDB
    <<: *settled
    "@name": db-7QZ3
    "@key": db
    "@controller": old-xr
    metadata.name: orders-db
    metadata.namespace: old

releasedDB:
  rendered: *careless
  live:
    <<: *oldDB
    "@released": &toShop {to: {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}}
    spec.managementPolicies: [Observe]

releasedSecret:
  rendered: {apiVersion: v1, kind: Secret, metadata: {name: orders}}
  live:
    "@pin": "42"
    "@key": s
    "@controller": old-xr
    "@released": *toShop
    metadata.namespace: old
    data.password: b64(pw-old-Lq8vN2xT)

# Its successor, once it has control.
newDB:
  rendered: *careless
  live:
    "@pin": "42"
    metadata.uid: 0b9d
    status: {atProvider: {id: db-7QZ3}, conditions: [{type: Ready, status: "True"}]}
    "@name": db-7QZ3
    "@key": db
    "@controller": new-xr
    "@adopted": {externalName: db-7QZ3, from: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, namespace: old, name: orders-db}, fromUID: 0b9d}
    metadata.name: orders-db
    metadata.namespace: shop
