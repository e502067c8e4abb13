Namespaced:
  input: &protect {protect: true}
  observed: &db {db: {like: rds}}
  desired: *db
  want: &protected {preserve.fn.crossplane.io/usage-of-xr: {like: usage, ready: READY_TRUE}}
  findings: [applied composite]
ClusterScopedWithAClaim:
  input: *protect
  xr: {metadata.namespace: <absent>, spec.claimRef: {apiVersion: example.org/v1, kind: DatabaseClaim, namespace: team, name: mine}}
  observed: *db
  desired: *db
  want:
    preserve.fn.crossplane.io/usage-of-xr: {like: usage, kind: ClusterUsage, metadata: <absent>, ready: READY_TRUE}
    preserve.fn.crossplane.io/usage-of-claim: {like: usage, metadata.namespace: team, spec.of.kind: DatabaseClaim, spec.of.resourceRef.name: mine, ready: READY_TRUE}
  findings: [applied composite]
ForgedClaim:
  reason: On a namespaced XR, a tenant can write spec.claimRef.
  input: *protect
  xr: {spec.claimRef: {apiVersion: v1, kind: Secret, namespace: other, name: theirs}}
  observed: *db
  desired: *db
  want: *protected
  findings: [applied composite]
WhileADeletionWaits:
  input: *protect
  observed: *db
  want: {<<: *protected, db: {like: rds, ready: READY_TRUE}}
  findings: [held db, applied composite]
Lifted:
  reason: The Usage is left out, and no guard holds it.
  input: {protect: true, rules: [{deletion: Hold}]}
  xr: {"@allow": "composite:delete"}
  observed: {<<: *db, preserve.fn.crossplane.io/usage-of-xr: {like: usage}}
  desired: *db
  findings: [allowed composite]
NothingToProtect:
  input: {protect: true, rules: [{match: {names: [scratch]}, deletion: Warn}]}
  observed: &stateless {subnet: {like: gcp}, shared: {like: import}, app: {like: deployment}, scratch: {like: rds}}
  desired: *stateless
WhateverIsNotDisposable:
  input: *protect
  observed: {release: {like: helm}}
  desired: {release: {like: helm}}
  want: *protected
  findings: [applied composite]
Nested:
  reason: A refused delete would stall the parent.
  input: *protect
  xr: {"@key": store, "@controller": parent}
  observed: *db
  desired: *db
  findings: [warned composite]
  says: [Protect its parent]
NestedClaim:
  reason: Its XR has no controller, so a tenant's claim can look just the same.
  input: *protect
  xr: {"@key": store, metadata.namespace: <absent>, spec.claimRef: {apiVersion: example.org/v1, kind: DatabaseClaim, namespace: team, name: mine}}
  observed: *db
  desired: *db
  findings: [warned composite]
  says: [Protect its parent]
OnlyAnnotatedAsNested:
  reason: An XR with neither a controller nor a claim has no parent.
  input: *protect
  xr: {"@key": store}
  observed: *db
  desired: *db
  want: *protected
  findings: [applied composite]
OtherEntriesLiftNothing:
  input: *protect
  xr: {"@allow": "*:delete, db:delete"}
  observed: *db
  desired: *db
  want: *protected
  findings: [applied composite]
AHeldChangeOfKind:
  input: {protect: true, rules: [{match: {kinds: [Subnetwork]}, deletion: Hold}]}
  observed: {a: {like: gcp}}
  desired: {a: {like: configMap}}
  want: {<<: *protected, a: {like: gcp, ready: READY_TRUE}}
  findings: [held a, applied composite]
ASecretThatIsRead:
  input: *protect
  observed: &reader {s: {like: secret}, subnet: {like: gcp, spec.forProvider.keySecretRef: {name: orders, key: a}}}
  desired: *reader
  want: *protected
  findings: [applied composite]
NoAnnotationLiftsReject:
  input: {protect: true, rules: [{deletion: Reject}]}
  xr: {"@allow": "composite:delete"}
  observed: *db
  desired: *db
  want:
    preserve.fn.crossplane.io/usage-of-xr:
      like: usage
      ready: READY_TRUE
      spec.reason: function-preserve protects its data. To delete it, first add composite:delete to allow in the step's input
  findings: [applied composite]
UnderAudit:
  input: {protect: true, mode: Audit}
  observed: *db
  desired: *db
  findings: [applied composite]
  says: ["under Enforce, a Usage would protect the XR"]
LookingNestedLiftsNoReject:
  reason: A tenant can write both the annotation and the owner.
  input: {protect: true, rules: [{deletion: Reject}]}
  xr: {"@key": store, "@controller": parent}
  observed: *db
  desired: *db
  want:
    preserve.fn.crossplane.io/usage-of-xr:
      like: usage
      ready: READY_TRUE
      spec.reason: function-preserve protects its data. To delete it, first add composite:delete to allow in the step's input
  findings: [applied composite]
