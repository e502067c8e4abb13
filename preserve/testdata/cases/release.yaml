# The old XR of a hand-over.
Releases:
  reason: A Secret gets only the record. A namespaced kind has no deletion policy.
  input: &in {adopt: &adopt {to: [{apiVersion: example.org/v1, kind: Database}]}}
  xr: &xr {like: oldXR}
  cluster: []
  observed: &three
    db: {like: oldDB, spec.managementPolicies: ["*"]}
    legacy: {like: vpc, spec.deletionPolicy: Delete}
    s: {like: secret}
  desired: &rendered {db: {like: oldDB, "@name": db-7QZ3, spec.managementPolicies: ["*"]}, legacy: {like: vpc}, s: {like: secret}}
  want: &allReleased
    db: {spec.managementPolicies: [Observe], "@released": {to: &shop {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}, managementPolicies: ["*"]}}
    legacy: {spec.managementPolicies: [Observe], spec.deletionPolicy: Orphan, "@released": {to: *shop, deletionPolicy: Delete}}
    s: {"@released": &toShop {to: *shop}}
  pinned: [db, legacy, s]
  findings: &outlook [applied composite, risk composite]
  says: ["do not delete Database.example.org/old/orders yet. First Database.example.org/shop/orders needs the annotation"]
ReleasesUnderAudit:
  input: {adopt: *adopt, mode: Audit}
  xr: *xr
  cluster: []
  observed: *three
  desired: *rendered
  want: *allReleased
  pinned: [db, legacy, s]
  findings: *outlook
UnlistedKindReleasesNothing:
  input: *in
  xr: {like: oldXR, "@to": Other.example.org/shop/orders}
  observed: *three
  desired: *rendered
  findings: [invalid composite]
CreateInFlightIsNotReleased:
  reason: An observer would not store the name that the provider has in its memory.
  input: *in
  xr: *xr
  cluster: []
  observed: {db: {like: oldDB, "@name": <absent>, status: <absent>}}
  desired: {db: {like: oldDB}}
  findings: [held db, applied composite, risk composite]
KindWithNoNameIsReleased:
  input: *in
  xr: *xr
  cluster: []
  observed: {db: {like: oldDB, "@name": <absent>, status.atProvider: {revision: 1}}}
  desired: {db: {like: oldDB}}
  want: {db: {spec.managementPolicies: [Observe], "@released": *toShop}}
  pinned: [db]
  findings: *outlook
ReleasedIsNoImport:
  reason: It must not be retargeted, though the render observes too.
  input: *in
  xr: *xr
  cluster: []
  observed: &released {db: {like: releasedDB}}
  desired: {db: {like: oldDB, "@name": readable, spec.managementPolicies: [Observe]}}
  want: {db: {"@name": db-7QZ3, "@released": *toShop}}
  findings: [held db @name, applied composite, risk composite]
CreatesNothing:
  input: *in
  xr: *xr
  cluster: []
  observed: {s: {like: secret}}
  desired: {db: {like: oldDB}, s: {like: secret}}
  want: {db: null, composite: {ready: READY_FALSE}, s: {"@released": {to: *shop, lacks: [Instance]}}}
  pinned: [s]
  findings: [held db, applied composite, risk composite]
DroppedStaysUntilAdopted:
  input: *in
  xr: {like: oldXR, "@allow": "s:delete"}
  cluster: []
  observed: {s: {like: secret, "@controller": old-xr}}
  want: {s: {like: secret, "@released": *toShop, ready: READY_TRUE}}
  pinned: [s]
  findings: *outlook
ListedObjectWithNoControllerIsNotReleased:
  reason: A tenant can list any object with no controller that Crossplane has never applied for the XR, and must not get its secrets that way.
  input: *in
  xr: {like: oldXR, owners: {}}
  cluster: []
  observed: {s: {like: secret, data.password: b64(pw-theirs)}}
  findings: [warned s, applied composite, risk composite]

ConfirmsItsSuccessor:
  input: *in
  xr: *xr
  cluster: &adopted [{like: newXR}, {like: newDB}]
  observed: *released
  desired: &db {db: {like: oldDB, "@name": db-7QZ3}}
  want: &confirms
    db:
      spec.managementPolicies: [Observe]
      "@released": &confirmed {to: *shop, successor: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, namespace: shop, name: orders-db}, successorUID: 0b9d}
  pinned: [db]
  findings: [applied composite]
  handedOver: true
ReleasesBeforeItConfirms:
  reason: >-
    The successor is left from an earlier offer. If one write did both, a stale cache could
    show the next reconcile neither, and a call-off would then give control back unpinned.
  input: *in
  xr: *xr
  cluster: *adopted
  observed: {db: {like: oldDB}}
  desired: *db
  want: {db: {spec.managementPolicies: [Observe], "@released": *toShop}}
  pinned: [db]
  findings: *outlook
  says: ["would lose db, which is not released."]
SuccessorThatWasCreatedIsAnother:
  reason: It has the same name, in another account.
  input: *in
  xr: *xr
  cluster: [{like: newXR}, {like: newDB, "@create-succeeded": "2026-01-01T10:00:01Z"}]
  observed: *released
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
  says: [whose successor has another external resource]
ReleasedSuccessorManagesNothing:
  input: *in
  xr: *xr
  cluster: [{like: newXR}, {like: newDB, "@released": {to: {apiVersion: example.org/v1, kind: Database, namespace: old, name: orders}}}]
  observed: *released
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
FormerOwnerCannotTestGuesses:
  reason: The new XR no longer agrees, so a right guess gets the answer that a wrong one does.
  input: *in
  xr: {like: oldXR, connectionDetails: {password: pw-guess}}
  cluster: [{like: newXR, "@from": <absent>}, {like: newDB, spec.forProvider.password: pw-guess}]
  observed: *released
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
NewXROfTheOldNameCannotTestGuesses:
  reason: The annotation adopt-from was left over. What that XR adopted was another object.
  input: *in
  xr: {like: oldXR, connectionDetails: {password: pw-guess}}
  cluster: [{like: newXR}, {like: newDB, spec.forProvider.password: pw-guess}]
  observed: {db: {like: releasedDB, metadata.uid: another}}
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
  says: ["would lose db, which is not adopted."]
XRWithNothingHasHandedNothingOver:
  reason: It may be waiting for its snapshot.
  input: *in
  xr: *xr
  cluster: [{like: newXR}]
  findings: *outlook
OnlyTheClaimHasThePassword:
  reason: Names, hosts and URLs are no secrets, however random.
  input: *in
  xr:
    like: oldXR
    connectionDetails:
      password: pw-only-here
      username: orders-x7k2p-9qz4w
      host: orders-x7k2p.c9akciq32xyz.us-east-1.rds.amazonaws.com
      url: "jdbc:postgresql://orders-x7k2p.c9akciq32xyz.us-east-1.rds.amazonaws.com:5432/app"
      tenant: 7f3c9e1a-52bd-4c08-9a6e-d41b08c7f2e5
  cluster: *adopted
  observed: {db: {like: releasedDB, spec.forProvider.tenantId: 7f3c9e1a-52bd-4c08-9a6e-d41b08c7f2e5}}
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
  says: ["would lose the secret at composite connectionDetails.password."]
SecretThatTheProviderOwns:
  reason: upjet generates another password once the garbage collector has taken it.
  input: *in
  xr: *xr
  cluster: [{like: newXR}, {like: newDB}, {like: secret, metadata.namespace: old, metadata.ownerReferences: [{uid: 0b9d}]}]
  observed: {db: {like: releasedDB, spec.forProvider.passwordSecretRef: {name: orders, key: password}}}
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
  says: ["would lose the Secret old/orders, which db owns."]
GoingBack:
  reason: The new XR has released what it had adopted, and the old one still has that.
  input: *in
  xr: &goesBack {like: newXR, "@from": <absent>, "@to": Database.example.org/old/orders}
  cluster: [&takesBack {like: oldXR, "@to": <absent>, "@from": Database.example.org/shop/orders}, {like: releasedDB}]
  observed: {db: {like: newDB, <<: &back {spec.managementPolicies: [Observe], "@released": &toOld {to: {apiVersion: example.org/v1, kind: Database, namespace: old, name: orders}}}}}
  desired: *db
  want: &staysBack {db: {<<: *back, "@adopted": {externalName: db-7QZ3, from: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, namespace: old, name: orders-db}, fromUID: 0b9d}}}
  findings: [applied composite]
  handedOver: true
GoingBackFromAnotherExternalResource:
  reason: The provider did not find the first, and what it made would be left unmanaged.
  input: *in
  xr: *goesBack
  cluster: [*takesBack, {like: releasedDB}]
  observed: {db: {like: newDB, <<: *back, "@create-succeeded": "2026-01-01T10:00:01Z"}}
  desired: *db
  want: *staysBack
  findings: *outlook
  says: ["db, whose successor has another external resource"]
GoingBackToWhatItHadCreated:
  input: *in
  xr: *goesBack
  cluster: [*takesBack, {like: releasedDB, "@create-succeeded": "2026-01-01T10:00:01Z"}]
  observed: {db: {like: newDB, <<: *back}}
  desired: *db
  want: *staysBack
  findings: [applied composite]
  handedOver: true
GoingBackNamesWhatWouldBeLost:
  reason: A release protects neither a volume nor the resources of a nested XR.
  input: *in
  xr: {<<: *goesBack, spec.crossplane.resourceRefs: []}
  cluster:
  - <<: *takesBack
    spec.crossplane.resourceRefs: [{apiVersion: example.org/v1, kind: Store, name: orders-store}, {apiVersion: v1, kind: PersistentVolumeClaim, name: old}]
  - {like: nested, metadata.namespace: old, "@key": store, "@controller": old-xr}
  - {like: pvc, metadata.namespace: old, metadata.name: old, "@key": volume, "@controller": old-xr}
  observed:
    store: {like: nested, <<: &storeGoesBack {"@released": *toOld, "@adopted": {from: {apiVersion: example.org/v1, kind: Store, namespace: old, name: orders-store}}}}
    volume: {like: pvc, <<: &volumeGoesBack {"@released": *toOld, "@adopted": {from: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: old, name: old}}}}
  desired: {store: {like: nested}, volume: {like: pvc}}
  want: {store: *storeGoesBack, volume: *volumeGoesBack}
  findings: *outlook
  says: ["would lose what store has not handed over itself; any data in volume"]
GoingBackWithoutAnObjectThatKeptItsName:
  reason: The old XR has had the Secret all along, so this one does not lack it.
  input: *in
  xr: &goesNextDoor {like: newXR, "@from": <absent>, "@to": Database.example.org/shop/old}
  cluster:
  - <<: *takesBack
    metadata.namespace: shop
    metadata.name: old
    spec.crossplane.resourceRefs: [{apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, name: old-db}, {apiVersion: v1, kind: Secret, name: orders}]
  - {like: releasedDB, metadata.namespace: shop, metadata.name: old-db}
  - {like: releasedSecret, metadata.namespace: shop}
  observed:
    db:
      like: newDB
      <<: &backNextDoor
        spec.managementPolicies: [Observe]
        "@released": {to: {apiVersion: example.org/v1, kind: Database, namespace: shop, name: old}}
        "@adopted": {externalName: db-7QZ3, from: {apiVersion: rds.aws.m.upbound.io/v1beta1, kind: Instance, namespace: shop, name: old-db}, fromUID: 0b9d}
  desired: {<<: *db, s: {like: secret}}
  want: {db: *backNextDoor, s: null, composite: {ready: READY_FALSE}}
  findings: [held s, applied composite]
  handedOver: true
NamingAnXRShowsNoneOfItsObjects:
  input: *in
  xr: *goesNextDoor
  cluster:
  - {like: oldXR, "@to": <absent>, metadata.namespace: shop, metadata.name: old, spec.crossplane.resourceRefs: [{apiVersion: v1, kind: Secret, name: orders}]}
  - {like: releasedSecret, metadata.namespace: shop}
  desired: {s: {like: secret}}
  want: {s: null, composite: {ready: READY_FALSE}}
  findings: [held s, applied composite, risk composite]
WordElsewhereIsNoCopy:
  input: *in
  xr: *xr
  cluster: *adopted
  observed: {db: {like: releasedDB, connectionDetails: {password: postgres}}}
  desired: *db
  want: *confirms
  pinned: [db]
  findings: *outlook
ForgedSuccessor:
  reason: The recipient lists an object that it does not control.
  input: *in
  xr: *xr
  cluster: [{like: newXR}, {like: newDB, "@controller": another}]
  observed: *released
  desired: *db
  want: &staysReleased {db: {spec.managementPolicies: [Observe], "@released": *toShop}}
  findings: *outlook
NamesWhatWouldBeLost:
  input: *in
  xr: *xr
  cluster:
  - like: newXR
    spec.crossplane.resourceRefs[1]: {apiVersion: v1, kind: Secret, name: orders}
    spec.crossplane.resourceRefs[2]: {apiVersion: v1, kind: PersistentVolumeClaim, name: new}
  - {like: newDB, "@name": db-other}
  - {like: releasedSecret, metadata.namespace: shop, metadata.uid: s, "@controller": new-xr, "@released": <absent>, "@adopted": {from: {apiVersion: v1, kind: Secret, namespace: old, name: orders}}}
  - {like: pvc, metadata.name: new, "@controller": new-xr, "@adopted": {from: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: shop, name: old}}}
  observed:
    db: {like: releasedDB, "@released": *confirmed}
    left: {like: configMap, "@released": *toShop}
    s: {like: releasedSecret, data.url: "b64(pg://app:pw-in-a-url@db)", data.host: b64(db), data.value: b64(pw-Xk3jQ9zPw7Lm2Rt8)}
    volume: {like: pvc, metadata.name: old}
  desired:
    db: {like: oldDB, "@name": db-7QZ3}
    left: {like: configMap}
    s: {like: secret, data: {password: b64(pw-old-Lq8vN2xT), url: "b64(pg://app:pw-in-a-url@db)", host: b64(db), value: b64(pw-Xk3jQ9zPw7Lm2Rt8)}}
    volume: {like: pvc, metadata.name: old}
  want:
    db: {spec.managementPolicies: [Observe], "@released": *confirmed}
    left: {"@released": *toShop}
    s: {"@released": *toShop}
    volume: {"@released": *toShop}
  pinned: [volume]
  findings: *outlook
  says:
  - "would lose db, whose successor has another external resource; left, which is not adopted; the secret at s data.url; the secret at s data.value; any data in volume, whose successor is another object."
SameObjectGetsASecondOwner:
  input: *in
  xr: {like: oldXR, metadata.namespace: shop, metadata.name: old}
  cluster:
  - {like: newXR, "@from": Database.example.org/shop/old, spec.crossplane.resourceRefs: &listsSecret [{apiVersion: v1, kind: Secret, name: orders}]}
  - &shared {like: releasedSecret, metadata.namespace: shop}
  observed: {s: *shared}
  desired: &secret {s: {like: secret, data.password: b64(pw-old-Lq8vN2xT)}}
  want: {s: {"@released": *toShop, metadata.ownerReferences: [{apiVersion: example.org/v1, kind: Database, name: orders, uid: new-xr}]}}
  findings: *outlook
ListingAnObjectIsNotEnough:
  reason: The recipient has not agreed.
  input: *in
  xr: {like: oldXR, metadata.namespace: shop, metadata.name: old}
  cluster: [{like: newXR, "@from": <absent>, spec.crossplane.resourceRefs: *listsSecret}, *shared]
  observed: {s: *shared}
  desired: *secret
  want: {s: {"@released": *toShop}}
  findings: *outlook

CalledOffInTime:
  reason: Getting back what it had is no takeover, and no safety catch is removed.
  input: {adopt: *adopt, profile: Strict}
  xr: &calledOff {like: oldXR, "@to": <absent>}
  cluster: [{like: newXR}]
  observed: {db: {like: releasedDB, "@released": {to: *shop, managementPolicies: ["*"], deletionPolicy: Delete}, spec.deletionPolicy: Orphan}}
  desired: {db: {like: oldDB, "@name": db-7QZ3, spec.managementPolicies: ["*"], spec.deletionPolicy: Delete}}
  pinned: [db]
  findings: [applied db]
CalledOffTooLate:
  input: *in
  xr: *calledOff
  cluster: *adopted
  observed: *released
  desired: *db
  want: *confirms
  pinned: [db]
  findings: [warned db]
  says: ["it stays released, because Database.example.org/shop/orders has adopted it"]
SuccessorOutlivesItsXR:
  input: *in
  xr: *calledOff
  cluster: [{like: newDB}]
  observed: &taken {db: {like: releasedDB, "@released": *confirmed}}
  desired: *db
  want: *confirms
  findings: [warned db]
SecondRecipientGetsNothing:
  input: *in
  xr: &toOther {like: oldXR, "@to": Database.example.org/other/orders}
  cluster: *adopted
  observed: *taken
  desired: *db
  want: *confirms
  findings: [warned db, applied composite, risk composite]
SecondRecipientOnceTheFirstHasGone:
  input: *in
  xr: *toOther
  cluster: []
  observed: *taken
  desired: *db
  want: {db: {spec.managementPolicies: [Observe], "@released": {to: {apiVersion: example.org/v1, kind: Database, namespace: other, name: orders}}}}
  pinned: [db]
  findings: *outlook
StaysReleasedWithoutAdopt:
  reason: The recipient may not be read, so it may have the resource.
  xr: *calledOff
  observed: *released
  desired: *db
  want: *staysReleased
  findings: [held db]
DamagedRecordStaysReleased:
  input: *in
  xr: *calledOff
  observed: {db: {like: releasedDB, "@released": damaged}}
  desired: {db: {like: oldDB, "@name": db-7QZ3}, new: {like: bucket}}
  want: {db: {spec.managementPolicies: [Observe], "@released": damaged}, new: null, composite: {ready: READY_FALSE}}
  findings: [risk db, held new]

# Another API group of the same XR.
OldGroupIsReleasedFirst:
  input: &moved {moved: [{from: old, to: db}]}
  xr: &own {like: newXR, "@from": <absent>}
  observed: {old: {like: vpc, spec.deletionPolicy: Delete}}
  desired: &namespaced {db: {like: vpc, apiVersion: ec2.aws.m.upbound.io/v1beta1, "@name": <absent>}}
  want:
    db: null
    composite: {ready: READY_FALSE}
    old: &kept {like: vpc, spec.managementPolicies: [Observe], spec.deletionPolicy: Orphan, "@released": &toItself {to: *shop, deletionPolicy: Delete}, ready: READY_TRUE}
  pinned: [old]
  findings: [held db]
NewGroupAdopts:
  reason: Audit would not put the old one back.
  input: {moved: [{from: old, to: db}], mode: Audit}
  xr: *own
  observed: {old: {like: vpc, spec.managementPolicies: [Observe], spec.deletionPolicy: Orphan, "@released": *toItself}}
  desired: *namespaced
  want:
    db: &successor {"@name": vpc-0a1b, "@adopted": &fromVPC {externalName: vpc-0a1b, from: {apiVersion: ec2.aws.upbound.io/v1beta1, kind: VPC, name: orders-vpc}, fromUID: 0b9d}}
    old: *kept
  findings: [applied db, filled db @name]
OldGroupGoes:
  input: *moved
  xr: *own
  observed:
    old: {like: vpc, "@controller": new-xr, spec.managementPolicies: [Observe], spec.deletionPolicy: Orphan, "@released": *toItself, connectionDetails: {password: pw-both}}
    db: {like: vpc, apiVersion: ec2.aws.m.upbound.io/v1beta1, "@create-succeeded": <absent>, "@adopted": *fromVPC, connectionDetails: {password: pw-both}}
  desired: *namespaced
  want: {db: *successor}
  findings: [warned old, filled db @name]
  says: [nothing is deleted]
OldGroupHasTheOnlyPassword:
  input: *moved
  xr: *own
  observed:
    old: {like: vpc, spec.managementPolicies: [Observe], spec.deletionPolicy: Orphan, "@released": *toItself, connectionDetails: {password: pw-only}}
    db: {like: vpc, apiVersion: ec2.aws.m.upbound.io/v1beta1, "@create-succeeded": <absent>, "@adopted": *fromVPC}
  desired: *namespaced
  want:
    db: *successor
    old: *kept
  findings: [held old, filled db @name]
  says: [the secret at old connectionDetails.password]
RollbackReleasesTheNewGroupFirst:
  reason: Deleting it as it is would delete the VPC that the old one is rendered for.
  xr: *own
  observed:
    old: &oldVPC {like: vpc, spec.managementPolicies: [Observe], "@released": {to: *shop}}
    db: {like: vpc, apiVersion: ec2.aws.m.upbound.io/v1beta1, "@create-succeeded": <absent>, "@adopted": *fromVPC}
  desired: {old: {like: vpc}}
  want:
    old: &stillReleased {spec.managementPolicies: [Observe], "@released": {to: *shop}}
    db: {like: vpc, apiVersion: ec2.aws.m.upbound.io/v1beta1, ready: READY_TRUE, "@adopted": *fromVPC, <<: *stillReleased}
  pinned: [db]
  findings: [warned old]
RollbackThenDropsIt:
  xr: *own
  observed:
    old: *oldVPC
    db: {like: vpc, "@controller": new-xr, apiVersion: ec2.aws.m.upbound.io/v1beta1, "@adopted": *fromVPC, <<: *stillReleased}
  desired: {old: {like: vpc}}
  want: {old: *stillReleased}
  findings: [warned old, warned db]
  says: [nothing is deleted]
