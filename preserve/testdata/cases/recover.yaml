LendsNameAndRegion:
  reason: A nested XR gets its old name, and nothing else does.
  input: &in {adopt: {snapshots: state}}
  snapshot: &snapshot
  - xr: Database.example.org/shop/orders
    resources: &resources
    - {key: db, apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, name: orders-x1, externalName: db-7QZ3, regions: {region: eu-west-1}}
    - {key: store, apiVersion: example.org/v1, kind: Store, name: orders-x2, xr: true}
  desired:
    db: {like: oldDB, spec.forProvider.region: <absent>}
    store: {like: nested}
    new: {like: oldDB}
  want:
    db: &lent {"@name": db-7QZ3, "@adopted": {externalName: db-7QZ3}, spec.forProvider.region: eu-west-1}
    store: {metadata.name: orders-x2}
  findings: [applied db, applied store, warned store, filled db @name, filled db spec.forProvider.region]
  asks: 2
LeftoverEntriesUndoNoRecovery:
  reason: An entry that is there when a resource is created is spent for it. These were in Git when the cluster was lost.
  input: {adopt: {snapshots: state}, allow: ["*:region="]}
  xr: {"@allow": "db:external-name="}
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: db, apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, name: orders-x1, externalName: db-7QZ3, regions: {region: eu-west-1}}]}]
  desired: {db: {like: oldDB, spec.forProvider.region: <absent>}}
  want: {db: *lent}
  spent: [older db db:external-name, older db *:region]
  findings: [applied db, filled db @name, filled db spec.forProvider.region]
LeftoverEntriesUndoNoRecoveryUnderAudit:
  reason: Adoption works in both modes, so it records them in both.
  input: {mode: Audit, adopt: {snapshots: state}}
  xr: {"@allow": "db:external-name="}
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: db, apiVersion: rds.aws.upbound.io/v1beta1, kind: Instance, name: orders-x1, externalName: db-7QZ3, regions: {region: eu-west-1}}]}]
  desired: {db: {like: oldDB, spec.forProvider.region: <absent>}}
  want: {db: *lent}
  spent: [older db db:external-name]
  findings: [applied db, filled db @name, filled db spec.forProvider.region]
SeedGivesThePasswordOfTheLastRotation:
  reason: The token is no longer on the XR. This is the second vector of docs/contributing/stored-formats.md.
  input: {adopt: {snapshots: state}, generate: [{name: app, resource: s, key: password}]}
  request: {credentials: {seed: {credentialData: {data: {seed: b64(0123456789abcdef0123456789abcdef)}}}}}
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: s, apiVersion: v1, kind: Secret, name: s, secret: true, rotated: "2"}]}]
  want: {s: {apiVersion: v1, kind: Secret, metadata.namespace: shop, ready: READY_TRUE, "@rotated": "2", data.password: b64(jb5Pmf0vw9XspzowRblEvlpN4Q9xB219)}}
  findings: [applied s, applied s data.password]
NewXRIsCreated:
  reason: Labels do not make it another XR, nor does a claim reference on an XR that has no claims.
  input: *in
  xr:
    metadata.name: other
    metadata.labels: {crossplane.io/composite: orders, crossplane.io/claim-name: orders, crossplane.io/claim-namespace: shop}
    spec.claimRef: {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}
  snapshot: *snapshot
  desired: &db {db: {like: oldDB, spec.forProvider.region: <absent>}}
StartsAfresh:
  input: *in
  xr: {"@afresh": "2"}
  snapshot: *snapshot
  desired: *db
FreshXRIsRecoveredToo:
  input: *in
  xr: {"@afresh": "2"}
  snapshot: [{xr: Database.example.org/shop/orders, afresh: "2", resources: *resources}]
  desired: *db
  want: {db: *lent}
  findings: &adopted [applied db, filled db @name, filled db spec.forProvider.region]
RenamedResourceLendsNothing:
  reason: The XR has that database under a newer key.
  input: *in
  snapshot: *snapshot
  observed: {primary: {like: rds}}
  desired: {db: {like: oldDB}, primary: {like: rds}}
RenamedNestedXRLendsNothing:
  input: *in
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: store, apiVersion: example.org/v1, kind: Store, name: orders-store, xr: true}]}]
  observed: {primary: {like: nested}}
  desired: {primary: {like: nested}, store: {like: nested, metadata.name: fresh}}
ObserverIsNoRename:
  input: *in
  snapshot: *snapshot
  observed: {twin: &twin {like: rds, spec.managementPolicies: [Observe]}}
  desired: {twin: *twin, db: {like: oldDB, spec.forProvider.region: <absent>}}
  want: {db: *lent}
  findings: *adopted
ObservedKeyNeedsNoSnapshot:
  reason: The Secret only goes into an Object.
  input: *in
  xr: {"@allow": "s:delete"}
  observed: {s: {like: secret}}
  desired: {s: {like: object}}
  spent: [inUse s s:delete]
  findings: [allowed s]
AnotherGroupUnderTheSameKeyWaits:
  input: *in
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: v, apiVersion: ec2.aws.upbound.io/v1beta1, kind: VPC, name: orders-vpc, externalName: vpc-0a1b}]}]
  observed: {v: {like: vpc}}
  desired: {v: {like: vpc, apiVersion: ec2.aws.m.upbound.io/v1beta1, "@name": <absent>}}
  want: {v: {like: vpc, ready: READY_TRUE}, composite: {ready: READY_FALSE}}
  findings: [held v]
ImportStaysAnImport:
  reason: The XR is made again, now with full control.
  input: *in
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: db, apiVersion: a/v1, kind: Instance, name: a, externalName: db-7QZ3, imported: true}]}]
  desired: *db
  want: {db: {"@name": db-7QZ3, "@adopted": {externalName: db-7QZ3, imported: true}, spec.managementPolicies: [Observe]}}
  findings: [applied db, held db @name, kept db spec.managementPolicies]
UnsureNameWaits:
  input: *in
  snapshot: &unsure [{xr: Database.example.org/shop/orders, resources: [{key: db, apiVersion: a/v1, kind: Instance, name: a, externalName: a, unsure: true}]}]
  desired: *db
  want: {db: null, composite: {ready: READY_FALSE}}
  findings: [held db]
UnsureNameGivesWayToTheRenderedOne:
  input: *in
  snapshot: *unsure
  desired: {db: {like: rds}}
  findings: [applied db, warned db]
HandedOverWaits:
  input: *in
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: db, apiVersion: a/v1, kind: Instance, name: a, externalName: db-7QZ3, handedOverTo: Database.example.org/new/orders}]}]
  desired: *db
  want: &waits {db: null, composite: {ready: READY_FALSE}}
  findings: [held db]
  says: [it was handed over to Database.example.org/new/orders. Finish that hand-over before you delete this XR]
ContestedWaitsThoughItsNameIsRendered:
  reason: A template that always renders the name says nothing of other XRs.
  input: *in
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: db, apiVersion: a/v1, kind: Instance, name: a, externalName: db-7QZ3, contested: true}]}]
  desired: {db: {like: rds}}
  want: *waits
  findings: [held db]
  says: [another XR may have adopted it, "If one has, stop rendering it here"]
TooLargeWaits:
  input: *in
  snapshot: [{xr: Database.example.org/shop/orders, tooLarge: true}]
  desired: *db
  want: *waits
  findings: [held db]
HandOverComesFirst:
  reason: The snapshot may be older than a move away from this name.
  input: {adopt: {snapshots: state, from: [{apiVersion: example.org/v1, kind: Database}]}}
  xr: {like: newXR}
  snapshot: *snapshot
  desired: *db
  want: *waits
  findings: [held db]
SnapshotElsewhereIsNone:
  input: {adopt: {snapshots: platform}}
  snapshot: *snapshot
  desired: *db
  want: *waits
  findings: [held db]
  says: [in the namespace platform the ConfigMap preserve-snapshot is missing]
DamagedIndexWaits:
  input: *in
  cluster: [{like: configMap, metadata: {name: preserve-snapshot, namespace: state}, data: {index: '1:00000000:{"parts":{}}'}}]
  desired: *db
  want: *waits
  findings: [held db]
  says: [is damaged]

ClaimedXRIsKnownByItsClaim:
  input: *in
  xr: &claimed
    kind: XDatabase
    metadata: {name: orders-9z8y}
    spec.claimRef: {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}
  cluster: [{like: xr, spec.resourceRef: {apiVersion: example.org/v1, kind: XDatabase, name: orders-9z8y}}]
  snapshot: *snapshot
  desired: *db
  want: {db: *lent}
  findings: *adopted
ForgedClaimReference:
  input: *in
  xr: *claimed
  cluster: [{like: xr, spec.resourceRef: {apiVersion: example.org/v1, kind: XDatabase, name: orders-real}}]
  snapshot: *snapshot
  desired: *db
  want: *waits
  findings: [held db]
  asks: 1
