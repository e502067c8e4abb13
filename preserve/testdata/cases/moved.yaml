BothKeys:
  reason: Both keys get the live name and the same guarded body, pinned so that the new key wins.
  input: {moved: [{from: old, to: new}]}
  observed: {old: {like: rds}}
  desired: {new: {like: rds, metadata.name: <absent>, spec.forProvider.region: ""}}
  want: &both {old: &kept {like: rds, "@pin": "42", ready: READY_TRUE}, new: *kept}
  findings: [applied new, filled new spec.forProvider.region]
Chain:
  reason: A chain is followed to its end, whatever the order of its entries.
  input: {moved: [{from: mid, to: new}, {from: old, to: mid}]}
  observed: {old: {like: rds}}
  desired: &new {new: {like: rds, metadata.name: <absent>}}
  want: *both
  findings: [applied new]
ChainNotRenderedToItsEnd:
  input: {moved: [{from: old, to: new}, {from: new, to: later}]}
  observed: {old: {like: rds}}
  desired: *new
  want: *both
  findings: [applied new]
Finished:
  reason: An entry can stay for ever.
  input: &move {moved: [{from: old, to: new}]}
  observed: {new: {like: rds}}
  desired: {new: {like: rds}}
UnderAudit:
  input: {<<: *move, mode: Audit}
  observed: {old: {like: rds}}
  desired: *new
  want: *both
  findings: [applied new]
Implicit:
  reason: The same kind, name and namespace is a rename without being told.
  observed: {old: {like: rds, metadata.namespace: shop}}
  desired: {new: {like: rds}}
  want: {old: &named {like: rds, metadata.namespace: shop, "@pin": "42", ready: READY_TRUE}, new: *named}
  findings: [applied new]
AnotherNamespace:
  reason: The same name in another namespace is another object.
  xr: {metadata.namespace: <absent>}
  observed: {old: {like: secret, metadata.namespace: a}}
  desired: {new: {like: secret, metadata.namespace: b}}
  findings: [warned old]
SeenUnderBothKeys:
  reason: A stale cache can show one object twice, and dropping either key would delete it.
  observed: {old: {like: rds}, new: {like: rds}}
  desired: {new: {like: rds}}
  want: *both
  findings: [applied new]
BothLive:
  reason: Two objects are not merged, and the old one is held although it is disposable.
  input: *move
  observed: {old: {like: gcp}, new: &second {like: gcp, metadata.name: other}}
  desired: {new: *second}
  want: {old: {like: gcp, ready: READY_TRUE}}
  findings: [risk old, held old]
  says: [nothing was merged, "moved[0]"]
BothRendered:
  reason: A key that is still rendered keeps its object.
  input: *move
  observed: {old: {like: rds}}
  desired: {old: {like: rds}, new: {like: rds, metadata.name: other}}
  findings: [warned old]
NewKeyIsNotRenderedYet:
  reason: A sequencer may withhold the new key, so even a disposable resource waits for it.
  input: *move
  observed: {old: {like: configMap}}
  want: {old: {like: configMap, ready: READY_TRUE}}
  findings: [held old]
  says: ["before it has moved to new, which is not rendered"]
BetweenKinds:
  input: {moved: [{from: a, to: b}, {from: old, to: new}]}
  observed: {old: {like: rds}}
  desired: {new: {like: vpc}}
  fatal: 'moved[1]: Invalid value: "old to new": cannot move between kinds'
AnotherKindTakesTheOldKey:
  reason: The old key keeps the object until it has moved, with an entry or without.
  input: *move
  observed: {old: {like: rds}, first: {like: azure}}
  desired: {old: {like: vpc}, new: {like: rds, metadata.name: <absent>}, first: {like: vpc}, second: {like: azure, spec.forProvider.location: ""}}
  want: {<<: *both, first: &server {like: azure, "@pin": "42", ready: READY_TRUE}, second: *server}
  findings: [applied new, applied second, filled second spec.forProvider.location]
OldKeyIsReused:
  reason: An entry that was left in place does not stop the pipeline.
  input: *move
  observed: {old: {like: vpc}}
  desired: {old: {like: vpc}, new: {like: rds}}
  findings: [warned old]
GeneratedSecret:
  reason: A Secret that only generate makes can move, and keeps its password.
  input: {<<: *move, generate: [{name: app, resource: new, key: password}]}
  observed: {old: {like: secret, data.password: b64(pw-live)}}
  want:
    old: &secret {like: secret, metadata.namespace: shop, "@pin": "42", data.password: b64(pw-live), ready: READY_TRUE}
    new: *secret
  findings: [applied new]
SameExternalName:
  reason: Deleting the old key would delete the external resource that the new one points at.
  observed: {old: {like: vpc, spec.forProvider.enableDnsSupport: true, owners: {provider: [spec.forProvider.enableDnsSupport]}}}
  desired: {new: {like: vpc, metadata.name: <absent>}}
  want:
    new: {metadata.name: orders-vpc, "@pin": "42", ready: READY_TRUE}
    old: {like: vpc, "@pin": "42", ready: READY_TRUE}
  findings: [applied new]
SameExternalNameElsewhere:
  reason: A name may be unique only within a region, an account or a parent. So nothing is moved, and the deletion waits.
  observed: {old: {like: vpc}}
  desired:
    region: {like: vpc, metadata.name: <absent>, spec.forProvider.region: eu-west-1}
    account: {like: vpc, metadata.name: <absent>, spec.providerConfigRef.name: other}
    named: {like: vpc, metadata.name: other}
  want: {old: {like: vpc, ready: READY_TRUE}, region: null, account: null, named: null}
  findings: [held old, held region, held account, held named]
SameManifest:
  reason: An Object is known by what it wraps, so its password stays too.
  observed: {old: {like: object, spec.forProvider.manifest.data.password: b64(pw-Lq8vN2xTz5Rk7)}}
  desired: {new: {like: object, metadata.name: <absent>, spec.forProvider.manifest.data.password: b64(pw-Hd4sB9cYf6Jp1)}}
  want:
    new: {metadata.name: orders-object, spec.forProvider.manifest.data.password: b64(pw-Lq8vN2xTz5Rk7), "@pin": "42", ready: READY_TRUE}
    old: {like: object, spec.forProvider.manifest.data.password: b64(pw-Lq8vN2xTz5Rk7), "@pin": "42", ready: READY_TRUE}
  seen: [asked new spec.forProvider.manifest.data.password, asked old spec.forProvider.manifest.data.password]
  findings: [applied new, kept new spec.forProvider.manifest.data.password]
SameManifestInAnotherCluster:
  observed: {old: {like: object, spec.providerConfigRef.name: east}}
  desired:
    west: {like: object, metadata.name: <absent>, spec.providerConfigRef.name: west}
    default: {like: object, metadata.name: <absent>}
  findings: [warned old]
NewNameToo:
  reason: Crossplane never renames an object, so references to the new name would lead nowhere.
  input: {moved: [{from: old, to: new}]}
  observed: {old: {like: secret}}
  desired: {new: {like: secret, metadata.name: other}}
  want:
    new: {metadata.name: orders, "@pin": "42", ready: READY_TRUE}
    old: {like: secret, "@pin": "42", ready: READY_TRUE}
  findings: [applied new, warned new metadata.name]
ReadinessIsNotMadeUp:
  input: {moved: [{from: a, to: told}, {from: b, to: unready}]}
  observed: {a: {like: vpc}, b: {like: azure, "status.conditions[0].status": "False"}}
  desired: {told: {like: vpc, ready: READY_FALSE}, unready: {like: azure}}
  want:
    a: &told {like: vpc, "@pin": "42", ready: READY_FALSE}
    told: *told
    b: &unready {like: azure, "@pin": "42"}
    unready: *unready
  findings: [applied told, applied unready]
FromOneThatIsBeingDeleted:
  input: *move
  observed: {old: {like: rds, metadata.deletionTimestamp: "2026-01-01T00:00:00Z"}}
  desired: *new
OnlyOneKeyTakesIt:
  observed: {old: {like: vpc}}
  desired: {a: {like: vpc, metadata.name: <absent>}, b: {like: vpc, metadata.name: <absent>}}
  want: {old: &taken {like: vpc, "@pin": "42", ready: READY_TRUE}, a: *taken}
  findings: [applied a]
NoExternalNameIsNoRename:
  reason: With no name nothing proves a move, but a part whose very spec has a new key waits.
  observed: {old: {like: gcp}}
  desired: {new: {like: gcp, metadata.name: <absent>}}
  want: {old: {like: gcp, ready: READY_TRUE}, new: null}
  findings: [held old, held new]
  says: ['add moved: [{from: "old", to: "new"}]']
SameExternalNameWithLess:
  reason: A field that the new key lacks, or sets only at first, may be what tells them apart. So nothing is moved, and the deletions wait.
  observed: {a: {like: gcp, "@name": app, spec.forProvider.project: other}, b: {like: vpc}}
  desired:
    home: {like: gcp, metadata.name: <absent>, "@name": app}
    west: {like: vpc, metadata.name: <absent>, spec.initProvider.region: eu-west-1}
  want: {a: {like: gcp, "@name": app, spec.forProvider.project: other, ready: READY_TRUE}, b: {like: vpc, ready: READY_TRUE}, home: null, west: null}
  findings: [held a, held b, held home, held west]
SameManifestWithChanges:
  reason: A new key is how a Job is made again.
  observed: {v1: {like: object, spec.forProvider.manifest.apiVersion: batch/v1, spec.forProvider.manifest.kind: Job, spec.forProvider.manifest.spec.image: "m:1"}}
  desired: {v2: {like: object, metadata.name: <absent>, spec.forProvider.manifest.apiVersion: batch/v1, spec.forProvider.manifest.kind: Job, spec.forProvider.manifest.spec.image: "m:2"}}
  findings: [warned v1]
ReplacementIsAskedFor:
  input: {rules: [{match: {kinds: [Object]}, deletion: Ignore}], allow: ["a:delete"]}
  observed: {a: {like: vpc}, b: {like: object}}
  desired: {c: {like: vpc, metadata.name: <absent>}, d: {like: object, metadata.name: <absent>}}
  findings: [allowed a]
SameExternalNameFromTheProvider:
  observed: {old: {like: vpc, owners: {provider: ["@name"]}}}
  desired: {new: {like: vpc, metadata.name: <absent>}}
  want: {old: &theirs {like: vpc, metadata.annotations: <absent>, "@pin": "42", ready: READY_TRUE}, new: *theirs}
  findings: [applied new]
