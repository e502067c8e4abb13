# The new XR of a hand-over.
LendsNameRegionAndSecrets:
  reason: Nothing else is lent, such as the policies, the engine or a key that the render lacks.
  input: &in {adopt: &adopt {from: &kinds [{apiVersion: example.org/v1, kind: Database}], to: *kinds}}
  xr: &xr {like: newXR, spec.crossplane.resourceRefs: []}
  cluster: &both
  - &oldWithSecret
    like: oldXR
    spec.crossplane.resourceRefs[1]: {apiVersion: v1, kind: Secret, name: orders}
  - {like: releasedDB, spec.forProvider.engine: mysql, spec.forProvider.zone: us-east-1a, spec.forProvider.password: pw-old-Lq8vN2xT}
  - {like: releasedSecret, data.otherPassword: b64(pw-other), "@rotated": "7"}
  desired: &careless
    db: {like: oldDB, "@name": readable, spec.forProvider.region: eu-west-1, spec.forProvider.zone: eu-west-1a, spec.forProvider.password: pw-new-Hd4sB9cY}
    s: {like: secret, stringData.password: pw-new-Hd4sB9cY}
  want: &lent
    db:
      "@name": db-7QZ3
      "@paused": "true"
      "@adopted": &pending {externalName: db-7QZ3, from: &oldDB {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, namespace: old, name: orders-db}, fromUID: 0b9d, pending: true}
      spec.forProvider.region: us-east-1
      spec.forProvider.zone: us-east-1a
      spec.forProvider.password: pw-old-Lq8vN2xT
    s: {stringData.password: pw-old-Lq8vN2xT, "@rotated": "7", "@adopted": &fromSecret {from: {apiVersion: v1, kind: Secret, namespace: old, name: orders}}}
  seen: [asked db spec.forProvider.password, asked s data.password]
  findings: &lentFindings
  - applied db
  - applied s
  - kept db @name
  - held db spec.forProvider.region
  - kept db spec.forProvider.zone
  - kept db spec.forProvider.password
  - kept s data.password
  - applied composite
  - risk composite
UnderEveryModeAndPolicy:
  input:
    adopt: *adopt
    mode: Audit
    profile: Strict
    rules: [{externalName: Ignore, region: Ignore, passwords: Ignore, fields: [{path: spec.forProvider.engine}]}]
  xr: *xr
  cluster: *both
  desired: *careless
  want: *lent
  seen: [asked db spec.forProvider.password, asked s data.password]
  findings: *lentFindings
NewKeyIsCreated:
  reason: A resource that the old XR does not list has no predecessor, nor has one of another kind.
  input: *in
  xr: *xr
  cluster: &released [{like: oldXR}, {like: releasedDB}]
  desired: {cache: {like: oldDB}, db: {like: bucket}}
  findings: &outlook [applied composite, risk composite]
MovedKeyInAnotherGroup:
  input: {adopt: *adopt, moved: [{from: db, to: between}, {from: between, to: primary}]}
  xr: *xr
  cluster: *released
  desired: {primary: {like: oldDB, apiVersion: rds.aws.upbound.io/v1beta1}}
  want: {primary: &adopted {"@name": db-7QZ3, "@paused": "true", "@adopted": *pending}}
  findings: [applied primary, filled primary @name, applied composite, risk composite]
OnePredecessorLendsOnce:
  reason: The old key is still rendered, so the entry does not apply.
  input: {adopt: *adopt, moved: [{from: db, to: primary}]}
  xr: *xr
  cluster: *released
  desired: {db: {like: oldDB}, primary: {like: oldDB}}
  want: {db: *adopted}
  findings: [applied db, filled db @name, applied composite, risk composite]
PredecessorThatHasASuccessorLendsNoMore:
  reason: The XR has renamed that successor, and uses its key for another database.
  input: *in
  xr: {like: newXR}
  cluster: *released
  observed: {primary: {like: newDB}}
  desired: {db: {like: oldDB}, primary: {like: oldDB, "@name": db-7QZ3}}
  want: {primary: {"@adopted": {externalName: db-7QZ3, from: *oldDB, fromUID: 0b9d}}}
  findings: [applied composite]
  handedOver: true
OldXRThatIsBeingDeletedLendsNothing:
  reason: Its list is about to be wrong, and it confirms no successor.
  input: *in
  xr: *xr
  cluster: [{like: oldXR, metadata.deletionTimestamp: "2026-01-01T10:00:00Z"}, {like: releasedDB}]
  desired: {db: {like: oldDB}}
  want: {db: null, composite: {ready: READY_FALSE}}
  findings: [held db]
SecretComesOutOfItsObject:
  input: *in
  xr: *xr
  cluster:
  - {like: oldXR, spec.crossplane.resourceRefs: [{apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, name: orders-object}]}
  - like: object
    "@key": s
    "@name": orders-object
    "@controller": old-xr
    "@released": &toShop {to: &shop {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}}
    metadata.namespace: old
    spec.managementPolicies: [Observe]
    spec.forProvider.manifest.data.password: b64(pw-old-Lq8vN2xT)
  desired: {s: {like: secret, stringData.password: pw-new-Hd4sB9cY}}
  want: {s: {stringData.password: pw-old-Lq8vN2xT, "@adopted": {from: {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, namespace: old, name: orders-object}}}}
  seen: [asked s data.password]
  findings: [applied s, kept s data.password, applied composite, risk composite]
GeneratedPasswordIsLent:
  input: {adopt: *adopt, generate: [{name: app, resource: s, key: password}]}
  xr: *xr
  cluster: *both
  want:
    s: {apiVersion: v1, kind: Secret, metadata.namespace: shop, ready: READY_TRUE, data.password: b64(pw-old-Lq8vN2xT), "@rotated": "7", "@adopted": *fromSecret}
  findings: [applied s, applied composite, risk composite]
NeverCreatedLendsNothing:
  input: *in
  xr: *xr
  cluster:
  - {like: oldXR}
  - {like: releasedDB, "@create-succeeded": <absent>, status: {conditions: [{type: Synced, status: "False", reason: ReconcileError}]}}
  desired: {db: {like: oldDB, spec.forProvider.region: eu-west-1}}
  want: {db: {"@paused": "true", "@adopted": {from: *oldDB, fromUID: 0b9d, pending: true}}}
  findings: [applied db, applied composite, risk composite]

NotReleasedWaits:
  reason: Its password still reaches the copy that does not wait.
  input: *in
  xr: *xr
  cluster: [*oldWithSecret, {like: oldDB, spec.forProvider.password: pw-old-Lq8vN2xT}, {like: releasedSecret, "@key": other}]
  desired:
    db: {like: oldDB, spec.forProvider.password: pw-new-Hd4sB9cY}
    copy: {like: secret, metadata.name: copy, stringData.password: pw-new-Hd4sB9cY}
  want: {db: null, composite: &notReady {ready: READY_FALSE}, copy: {stringData.password: pw-old-Lq8vN2xT}}
  findings: [held db, kept copy data.password, applied composite, risk composite]
  says: ["db: held: not created, because its predecessor Instance.rds.aws.m.upbound.io/old/orders-db is not released"]
RecordWithoutPoliciesIsNoRelease:
  input: *in
  xr: *xr
  cluster: [{like: oldXR}, {like: releasedDB, spec.managementPolicies: ["*"]}]
  desired: &db {db: {like: oldDB}}
  want: &waits {db: null, composite: *notReady}
  findings: &waitsOnGiver [held db, applied composite, risk composite]
MissingPredecessorWaits:
  input: *in
  xr: *xr
  cluster: [*oldWithSecret, {like: releasedSecret}]
  desired: *db
  want: *waits
  findings: *waitsOnGiver
  says: [lacks a resource that it lists or renders]
PredecessorThatIsNoLongerListedWaits:
  reason: Somebody has deleted it, and Crossplane has taken it off the list.
  input: *in
  xr: *xr
  cluster:
  - {like: oldXR, spec.crossplane.resourceRefs: [{apiVersion: v1, kind: Secret, name: orders}]}
  - {like: releasedSecret, "@released": {to: *shop, lacks: [Instance]}}
  desired: {db: {like: oldDB}, other: {like: bucket}}
  want: *waits
  findings: *waitsOnGiver
  says: ["the record of resources that it renders or lists, but does not have"]
MissingObjectMayHaveTheSecret:
  input: *in
  xr: *xr
  cluster: [{like: oldXR, "spec.crossplane.resourceRefs[1]": {apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, name: gone}}, {like: releasedDB}]
  desired: {s: {like: secret}}
  want: {s: null, composite: *notReady}
  findings: [held s, applied composite, risk composite]
UsageOfTheOldXRIsNotMissing:
  input: *in
  xr: *xr
  cluster:
  - {like: oldXR, "spec.crossplane.resourceRefs[1]": {apiVersion: protection.crossplane.io/v1beta1, kind: Usage, name: u}}
  - {like: releasedDB}
  - {apiVersion: protection.crossplane.io/v1beta1, kind: Usage, metadata.name: u, metadata.namespace: old, "@controller": old-xr, "@key": preserve.fn.crossplane.io/usage-of-xr}
  desired: {u: {apiVersion: protection.crossplane.io/v1beta1, kind: Usage}}
  findings: *outlook
  says: ["would lose db, which is not adopted."]
DamagedRecordWaits:
  input: *in
  xr: *xr
  cluster: [*oldWithSecret, {like: releasedSecret}, {like: releasedDB, "@released": '2:00000000:{}'}]
  desired: *db
  want: *waits
  findings: *waitsOnGiver
  says: [has a damaged record]
WaitsUnderAudit:
  input: {adopt: *adopt, mode: Audit}
  xr: *xr
  cluster: []
  desired: *db
  want: *waits
  findings: [held db]
  says: ["needs the annotation preserve.fn.crossplane.io/hand-over-to: Database.example.org/shop/orders"]
KeyOfAnotherKindWaits:
  reason: Once its deletion was allowed, the new kind would be created with no predecessor.
  input: *in
  xr: {like: newXR, "@allow": "db:delete"}
  cluster: *released
  observed: {db: {like: configMap}}
  desired: *db
  want: {db: {like: configMap, ready: READY_TRUE}, composite: *notReady}
  findings: *waitsOnGiver
  says: [Give it a key of its own]
UnlistedKindWaits:
  input: *in
  xr: {like: newXR, "@from": Secret.example.org/old/orders}
  desired: *db
  want: *waits
  findings: [invalid composite, held db]
  says: [adopt.from in the step's input does not list the kind "Secret.example.org"]
MalformedAnnotationWaits:
  input: *in
  xr: {like: newXR, "@from": Database.example.org/old/../pw-x}
  desired: *db
  want: *waits
  findings: [invalid composite, held db]
  says: [it must be Kind.group/NAMESPACE/NAME]
ItselfIsNoPredecessor:
  input: *in
  xr: {like: newXR, "@from": Database.example.org/shop/orders}
  desired: *db
  want: *waits
  findings: [invalid composite, held db]
WithoutAdoptTheAnnotationsDoNothing:
  xr: {like: newXR, "@to": Database.example.org/other/orders}
  observed: {live: {like: rds}}
  desired: {db: {like: oldDB}, live: {like: rds}}
  findings: [invalid composite, invalid composite]
  says: [adopt-from does nothing, hand-over-to does nothing]
InvalidInput:
  input: {adopt: {from: [{apiVersion: v1, kind: Secret}], to: [{apiVersion: example.org/v1}], snapshots: A/b}}
  fatal: 'adopt.from[0].apiVersion: Invalid value: "v1": must be GROUP/VERSION, adopt.to[0].kind: Invalid value: "": must be the kind of an XR, adopt.snapshots'

# Tenants.
OtherTenantsXR:
  reason: It hands over, but to somebody else. Its resources are not even asked for.
  input: *in
  xr: *xr
  cluster: [{like: oldXR, "@to": Database.example.org/other/orders}, {like: releasedDB}]
  desired: *db
  want: *waits
  findings: [held db]
  asks: 1
ReleasedToAnother:
  reason: The annotation has changed, but the resource is still the first recipient's.
  input: *in
  xr: *xr
  cluster: [*oldWithSecret, {like: releasedSecret}, {like: releasedDB, "@released": {to: {apiVersion: example.org/v1, kind: Database, namespace: other, name: orders}}}]
  desired: *db
  want: *waits
  findings: *waitsOnGiver
ImportIsNotReleased:
  reason: Only the old XR's own step can show that its input permits the hand-over.
  input: *in
  xr: *xr
  cluster: [{like: oldXR}, {like: oldDB, spec.managementPolicies: [Observe]}]
  desired: *db
  want: *waits
  findings: [held db]
ImportStaysAnImport:
  reason: A tenant has observed somebody else's database, and hands that over to an XR with full control.
  input: *in
  xr: *xr
  cluster: [{like: oldXR}, {like: releasedDB, "@released": {to: *shop, managementPolicies: [Observe]}}]
  desired: {db: {like: oldDB, "@name": my-own}}
  want: {db: {"@name": db-7QZ3, "@paused": "true", "@adopted": {imported: true, <<: *pending}, spec.managementPolicies: [Observe]}}
  findings: [applied db, held db @name, kept db spec.managementPolicies, applied composite, risk composite]
AdoptedImportStaysAnImportUnderAudit:
  input: {mode: Audit}
  observed: {db: {like: newDB, "@adopted": &imported {externalName: db-7QZ3, imported: true}, spec.managementPolicies: [Observe]}}
  desired: {db: {like: oldDB, "@name": my-own}}
  want: {db: {"@name": db-7QZ3, "@adopted": *imported, spec.managementPolicies: [Observe]}}
  findings: [held db @name, kept db spec.managementPolicies, would_hold db spec.managementPolicies]
RecordOnANestedXRReadsNothing:
  reason: A tenant who can edit it could otherwise test whether any object exists.
  observed: {store: {like: nested, "@adopted": {from: *oldDB, fromUID: 0b9d, pending: true}}}
  desired: {store: {like: nested}}
  want: {store: {"@adopted": {from: *oldDB, fromUID: 0b9d}}}
ForgedReferences:
  reason: The tenant owns both XRs, and lists a Secret that has another controller, and one that has none.
  input: *in
  xr: *xr
  cluster:
  - like: oldXR
    spec.crossplane.resourceRefs[1]: {apiVersion: v1, kind: Secret, name: orders}
    spec.crossplane.resourceRefs[2]: {apiVersion: v1, kind: Secret, name: free}
    spec.crossplane.resourceRefs[3]: {apiVersion: v1, kind: Secret, name: far, namespace: victim}
  - {like: releasedDB}
  - {like: releasedSecret, "@controller": victim, metadata.labels: {crossplane.io/composite: orders}}
  - {like: releasedSecret, metadata.name: free, metadata.ownerReferences: [{uid: old-xr}]}
  - {like: releasedSecret, metadata.name: far, metadata.namespace: victim}
  desired: {s: {like: secret, stringData.password: pw-new-Hd4sB9cY}}
  want: {s: null, composite: *notReady}
  findings: [held s, applied composite, risk composite]
WhatWasReadIsNoSource:
  reason: A tenant could otherwise test guesses against the spec of any XR.
  input: *in
  xr: *xr
  cluster: [{like: oldXR, "@to": <absent>, spec.password: pw-Hd4sB9cYf6Jp}]
  observed: {s: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}}
  desired: {s: {like: secret, data.password: b64(pw-Hd4sB9cYf6Jp)}}
  want: {s: {data.password: b64(pw-Lq8vN2xTz5Rk)}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, warned composite]
CopiedAnnotationsAreRemoved:
  reason: A template that copies the XR's annotations would let a tenant write the records.
  input: *in
  xr: *xr
  cluster: *released
  desired: {other: {like: nested, "@released": *toShop, "@adopted": *pending, "@from": Database.example.org/old/orders}}
  want: {other: {metadata.annotations: <absent>}}
  findings: *outlook

# The successor.
PausedUntilConfirmed:
  input: *in
  xr: {like: newXR}
  cluster: *released
  observed: &paused {db: {like: newDB, "@adopted": *pending, "@paused": "true", status: <absent>, "@create-succeeded": <absent>}}
  desired: *db
  want: &staysPaused {db: *adopted}
  pinned: [db]
  findings: &stillPaused [held db, filled db @name, applied composite, risk composite]
  says: ["db, which is not adopted"]
AnotherObjectIsConfirmed:
  input: *in
  xr: {like: newXR}
  cluster:
  - {like: oldXR}
  - {like: releasedDB, "@released": {to: *shop, successor: &newDB {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, namespace: shop, name: orders-db}, successorUID: earlier}}
  observed: *paused
  desired: *db
  want: *staysPaused
  pinned: [db]
  findings: *stillPaused
ConfirmedTakesControl:
  reason: That holds even if both annotations have gone since.
  xr: {like: newXR, "@from": <absent>}
  cluster: [&confirmed {like: releasedDB, "@released": {to: *shop, successor: *newDB, successorUID: 0b9d}}]
  observed: *paused
  desired: *db
  want: &inControl {db: {"@name": db-7QZ3, "@adopted": &record {externalName: db-7QZ3, from: *oldDB, fromUID: 0b9d}}}
  pinned: [db]
  findings: [filled db @name]
FieldsRuleDoesNotKeepThePause:
  input: {rules: [{fields: [{path: metadata.annotations, policy: Fill}]}]}
  xr: {like: newXR, "@from": <absent>}
  cluster: [*confirmed]
  observed: *paused
  desired: *db
  want: *inControl
  pinned: [db]
  findings: [filled db @name, "filled db metadata.annotations[crossplane.io/paused]"]
PausedSuccessorIsNotHandedOn:
  reason: Its predecessor has control again.
  input: *in
  xr: {like: newXR, "@to": Database.example.org/third/orders}
  cluster: [{like: oldXR, "@to": <absent>}, {like: oldDB}]
  observed: *paused
  desired: *db
  want: *staysPaused
  pinned: [db]
  findings: [held db, held db, filled db @name, applied composite, warned composite, risk composite]
CalledOffStaysPaused:
  input: *in
  xr: {like: newXR}
  cluster: [{like: oldXR, "@to": <absent>}, {like: oldDB}]
  observed: *paused
  desired: *db
  want: *staysPaused
  pinned: [db]
  findings: &pausedAlone [held db, filled db @name, warned composite]
  says: [was called off]
PredecessorWentEarly:
  input: *in
  xr: {like: newXR}
  cluster: []
  observed: *paused
  desired: *db
  want: *staysPaused
  pinned: [db]
  findings: *pausedAlone
  says: [went before it was confirmed]
PredecessorWentAndSoDidTheAnnotation:
  reason: The hand-over may have been called off, and the resource given to a third XR since.
  input: *in
  xr: {like: newXR, "@from": <absent>}
  cluster: []
  observed: *paused
  desired: *db
  want: *staysPaused
  pinned: [db]
  findings: [held db, filled db @name]
PredecessorWentAndSomebodyLiftsThePause:
  input: *in
  xr: {like: newXR, "@from": <absent>}
  cluster: []
  observed: {db: {like: newDB, "@adopted": *pending, status: <absent>, "@create-succeeded": <absent>}}
  desired: *db
  want: *inControl
  pinned: [db]
  findings: [filled db @name]
AdoptedNameNeverWaits:
  reason: Nothing is asked for any more. The name also proves that a failing resource exists.
  input: {adopt: {from: *kinds, snapshots: state}}
  xr: {like: newXR, "@from": <absent>}
  observed: {db: {like: newDB, "@create-succeeded": <absent>, status: {conditions: [{type: Synced, status: "False", reason: ReconcileError}]}}}
  desired: {db: {like: oldDB, "@name": readable, spec.forProvider.region: eu-west-1}}
  want: {db: {"@name": db-7QZ3, "@adopted": *record, spec.forProvider.region: us-east-1}}
  pinned: [db]
  findings: [kept db @name, held db spec.forProvider.region]
  says: [the name was adopted]
AdoptedNameStaysUnderAuditAndIgnore:
  input: {mode: Audit, rules: [{externalName: Ignore}]}
  observed: {db: {like: newDB}, other: {like: newDB}}
  desired: {db: {like: oldDB}, other: {like: oldDB, "@name": readable}}
  want: {db: &stays {"@name": db-7QZ3, "@adopted": *record}, other: *stays}
  findings: [filled db @name, kept other @name]
MoreControlOfWhatWasAdoptedIsNoTakeover:
  reason: A careful migration observes first, or leaves out Delete.
  observed: {db: {like: newDB, spec.managementPolicies: [Observe]}, other: {like: newDB, spec.managementPolicies: [Observe, Create, Update]}}
  desired: {db: &full {like: oldDB, spec.managementPolicies: ["*"]}, other: *full}
  want: {db: *stays, other: *stays}
  findings: [filled db @name, filled other @name, warned db spec.managementPolicies, warned other spec.managementPolicies]
DamagedAdoptionKeepsNameAndPause:
  observed: {db: {like: newDB, "@adopted": "1:0:{}", "@paused": "true"}}
  desired: {db: {like: oldDB, "@name": readable}}
  want: {db: {"@name": db-7QZ3, "@adopted": "1:0:{}", "@paused": "true"}}
  findings: [kept db @name, risk db]
SaysWhenTheOldXRMayGo:
  input: *in
  xr: {like: newXR}
  cluster: [{like: oldXR}, *confirmed]
  observed: {db: {like: newDB}}
  desired: *db
  want: *inControl
  findings: [filled db @name, applied composite]
  handedOver: true
  says: [Database.example.org/old/orders may be deleted]
XRThatIsOfferedSpeaksOnlyOfItself:
  reason: Somebody who goes back waits for HandedOver on this XR, whose input does not permit that.
  input: {adopt: {from: *kinds}}
  xr: {like: newXR, "@to": Database.example.org/old/orders}
  cluster: [{like: oldXR}, *confirmed]
  observed: {db: {like: newDB}}
  desired: *db
  want: *inControl
  findings: [filled db @name, applied composite, invalid composite]
NamesThePasswordOfTheProvider:
  input: *in
  xr: {like: newXR}
  cluster:
  - {like: oldXR}
  - {like: releasedDB, spec.writeConnectionSecretToRef.name: orders}
  - {like: releasedSecret, "@controller": 0b9d, data.endpoint: b64(db.example.org)}
  observed: {db: {like: newDB}}
  desired: *db
  want: *inControl
  findings: [filled db @name, applied composite, risk composite]
  says: ["That would lose the secret at db connectionDetails.password."]

SharedConnectionSecretGoesWithTheOldOne:
  reason: Crossplane shows it to the successor too. The endpoint is no secret.
  input: *in
  xr: {like: newXR}
  cluster:
  - {like: oldXR}
  - {like: releasedDB, spec.writeConnectionSecretToRef.name: orders, status.atProvider.endpoint: Xk3jQ9zPw7Lm2Rt8}
  - {like: releasedSecret, "@controller": 0b9d, data.endpoint: b64(Xk3jQ9zPw7Lm2Rt8), data.value: b64(pw-Hd4sB9cYf6Jp1Ga0)}
  observed:
    db:
      like: newDB
      metadata.namespace: <absent>
      spec.writeConnectionSecretToRef: {name: orders, namespace: old}
      connectionDetails: {password: pw-old-Lq8vN2xT, value: pw-Hd4sB9cYf6Jp1Ga0}
  desired: *db
  want: *inControl
  findings: [filled db @name, applied composite, risk composite]
  says: ["would lose the secret at db connectionDetails.password; the secret at db connectionDetails.value."]

# One object for both XRs.
SameSecretOutlivesTheOldXR:
  reason: Crossplane has not observed it, and this apply is the first that may succeed.
  input: *in
  xr: *xr
  cluster: [{like: releasedSecret, metadata.namespace: shop, metadata.ownerReferences: [{uid: new-xr}]}]
  desired: {s: {like: secret, stringData.password: pw-new-Hd4sB9cY}}
  want: {s: {stringData.password: pw-old-Lq8vN2xT, "@adopted": {from: {apiVersion: v1, kind: Secret, namespace: shop, name: orders}}}}
  seen: [asked s data.password]
  findings: [applied s, kept s data.password, warned composite]
SameNameAloneLendsNothing:
  input: *in
  xr: *xr
  cluster: [{like: releasedSecret, metadata.namespace: shop}]
  desired: {s: {like: secret, stringData.password: pw-new-Hd4sB9cY}}
  want: {s: null, composite: *notReady}
  findings: [held s]
InheritedObjectIsReleasedNoMore:
  reason: The old XR's field manager owns the record and the policies, so leaving them out would keep them.
  xr: {like: newXR, "@from": <absent>}
  observed: {db: {like: releasedDB, "@released": {to: *shop, managementPolicies: ["*"]}, metadata.namespace: shop, "@controller": new-xr}}
  desired: {db: {like: oldDB, "@name": db-7QZ3}}
  want: {db: {"@released": "", spec.managementPolicies: ["*"]}}
  pinned: [db]
  findings: [applied db]

# Nested XRs.
NestedXRWaitsForItsOwnHandOver:
  reason: That goes for one of another kind too.
  input: *in
  xr: *xr
  cluster:
  - &oldParent {like: oldXR, spec.crossplane.resourceRefs: [{apiVersion: example.org/v1, kind: Store, name: orders-store}]}
  - {like: nested, metadata.namespace: old, "@key": store, "@controller": old-xr, "@released": *toShop}
  desired: &shelf {store: {like: nested, kind: Shelf, metadata.name: <absent>}}
  want: {store: null, composite: *notReady}
  findings: [held store, applied composite, risk composite]
  says: ["Give Store.example.org/old/orders-store the annotation preserve.fn.crossplane.io/hand-over-to: Shelf.example.org/shop/orders-8061748ccd85."]
NestedXRAdopts:
  input: *in
  xr: *xr
  cluster:
  - *oldParent
  - &oldStore {like: nested, metadata.namespace: old, "@key": store, "@controller": old-xr, "@released": *toShop, "@to": Shelf.example.org/shop/orders-8061748ccd85}
  desired: *shelf
  want: {store: {metadata.name: orders-8061748ccd85, "@from": Store.example.org/old/orders-store, "@adopted": &fromStore {from: {apiVersion: example.org/v1, kind: Store, namespace: old, name: orders-store}}}}
  findings: [applied store, applied composite, risk composite]
NestedXRThatWasLostGetsItsOldName:
  reason: The cluster was lost during the hand-over. Under a new name it would not find what it had adopted.
  input: &recovering {adopt: {<<: *adopt, snapshots: state}}
  xr: *xr
  snapshot: [{xr: Database.example.org/shop/orders, resources: [{key: store, apiVersion: example.org/v1, kind: Shelf, name: orders-before, xr: true}]}]
  cluster: [*oldParent, {like: nested, metadata.namespace: old, "@key": store, "@controller": old-xr, "@released": *toShop, "@to": Shelf.example.org/shop/orders-before}]
  desired: *shelf
  want: {store: {metadata.name: orders-before, "@from": Store.example.org/old/orders-store, "@adopted": *fromStore}}
  findings: [applied store, applied composite, risk composite]
NestedXRWaitsForTheSnapshot:
  input: *recovering
  xr: *xr
  cluster: [*oldParent, *oldStore]
  desired: *shelf
  want: {store: null, composite: *notReady}
  findings: [held store, applied composite, risk composite]
  says: [it may be in the snapshot]
NestedXRKeepsItsAnnotation:
  input: *in
  xr: *xr
  cluster: [*oldParent, *oldStore]
  observed: &hasShelf {store: {like: nested, kind: Shelf, metadata.namespace: shop, metadata.name: orders-8061748ccd85, "@from": Store.example.org/old/orders-store, "@adopted": *fromStore}}
  desired: *shelf
  want: &keepsShelf {store: {"@from": Store.example.org/old/orders-store, "@adopted": *fromStore}}
  findings: *outlook
  says: [what store has not handed over itself]
NestedXRHasHandedOver:
  input: *in
  xr: *xr
  cluster:
  - *oldParent
  - <<: *oldStore
    status.conditions: [{type: ResourcesSafe, status: "True", reason: HandedOver, message: "composite: Shelf.example.org/shop/orders-8061748ccd85 has adopted everything, so Store.example.org/old/orders-store may be deleted."}]
  observed: *hasShelf
  desired: *shelf
  want: *keepsShelf
  findings: [applied composite]
  handedOver: true
NestedXRSpeaksOfAnEarlierHandOver:
  reason: It has not been reconciled since it got its annotation.
  input: *in
  xr: *xr
  cluster:
  - *oldParent
  - <<: *oldStore
    status.conditions: [{type: ResourcesSafe, status: "True", reason: HandedOver, message: "composite: Store.example.org/old/orders-store has adopted everything, so Store.example.org/older/orders-store may be deleted."}]
  observed: *hasShelf
  desired: *shelf
  want: *keepsShelf
  findings: *outlook
  says: [what store has not handed over itself]
DroppedGiverStays:
  reason: A resource moves up out of a nested XR, whose deletion was allowed too early.
  input: *in
  xr: {like: newXR, "@from": Database.example.org/shop/inner, "@allow": "inner:delete"}
  cluster: []
  observed: {inner: {like: nested, kind: Database, metadata.name: inner, metadata.namespace: shop, spec.crossplane: <absent>, "@controller": new-xr}}
  desired: *db
  want: {db: null, composite: *notReady, inner: {like: nested, kind: Database, metadata.name: inner, metadata.namespace: shop, ready: READY_TRUE}}
  findings: [held db, applied inner]
AuditStopsNothingForAnAdoptedName:
  reason: The name stays in every mode, but Reject stops the pipeline only under Enforce.
  input: {mode: Audit, rules: [{externalName: Reject}]}
  observed: {db: {like: newDB, "@adopted": *imported, spec.managementPolicies: [Observe]}}
  desired: {db: {like: oldDB, "@name": my-own}}
  want: {db: {"@name": db-7QZ3, "@adopted": *imported, spec.managementPolicies: [Observe]}}
  findings: [held db @name, kept db spec.managementPolicies, would_hold db spec.managementPolicies]
  says: [only the step's input can allow it]
FieldsRuleDoesNotKeepANestedXRAdopting:
  reason: The parent has removed its annotation. With its own, the nested XR would create no further resource.
  input: {adopt: *adopt, rules: [{fields: [{path: metadata.annotations}]}]}
  observed: *hasShelf
  desired: *shelf
  want: {store: {"@adopted": *fromStore}}
