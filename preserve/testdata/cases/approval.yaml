OneOutcomeOnly:
  reason: An entry for another value, field or resource allows nothing. The last is named, since it matches no resource.
  xr: {"@allow": "db:region=us-west-2, db:external-name=eu-west-1, other:region=eu-west-1, db:region=*, db:region=, db:delete"}
  observed: &live {db: {like: rds}}
  desired: &moved {db: {like: rds, spec.forProvider.region: eu-west-1}}
  want: &held {db: {spec.forProvider.region: us-east-1}}
  findings: [held db spec.forProvider.region, idle composite]
Fleet:
  reason: The input allows for every XR, with a glob.
  input: {allow: ["*:region=eu-west-1"]}
  observed: *live
  desired: *moved
  pinned: [db]
  spent: ["inUse db *:region"]
  findings: [allowed db spec.forProvider.region]
AnySpelling:
  reason: An entry may spell the region, or name its field, another way.
  xr: {"@allow": "a:region=northeurope,b:spec.forProvider.location=North Europe"}
  observed: {a: {like: azure}, b: {like: azure}}
  desired: {a: {like: azure, spec.forProvider.location: North Europe}, b: {like: azure, spec.forProvider.location: North Europe}}
  pinned: [a, b]
  spent: [inUse a a:region, inUse b b:spec.forProvider.location]
  findings: [allowed a spec.forProvider.location, allowed b spec.forProvider.location]
OddKey:
  reason: The offered entry escapes a key that looks like a glob or an entry.
  observed: {"db[0]:a/b": {like: rds}}
  desired: {"db[0]:a/b": {like: rds, spec.forProvider.region: eu-west-1}}
  want: {"db[0]:a/b": {spec.forProvider.region: us-east-1}}
  findings: ["held db[0]:a/b spec.forProvider.region"]
MalformedAnnotation:
  reason: A malformed annotation allows nothing, and is named without its values.
  xr: {"@allow": "db:region=eu-west-1, password=pw-typed-here"}
  observed: *live
  desired: *moved
  want: *held
  findings: [invalid composite, held db spec.forProvider.region]
  says: [preserve.fn.crossplane.io/allow is malformed, entry 2]
Reject:
  reason: A claim's author cannot overrule Reject.
  input: {rules: [{region: Reject}]}
  xr: {"@allow": "db:region=eu-west-1"}
  observed: *live
  desired: *moved
  findings: [rejected db spec.forProvider.region]
  fatal: db:region=eu-west-1
RejectAllowedByInput:
  reason: The input's list overrules Reject.
  input: {rules: [{region: Reject}], allow: ["db:region=eu-west-1"]}
  observed: *live
  desired: *moved
  pinned: [db]
  spent: [inUse db db:region]
  findings: [allowed db spec.forProvider.region]
Audit:
  reason: Audit reports even a rejection, and changes nothing.
  input: {mode: Audit, rules: [{region: Reject}]}
  observed: *live
  desired: *moved
  findings: [would_hold db spec.forProvider.region]
  says: [db:region=eu-west-1]
Match:
  reason: Members are AND, lists are OR, and a later rule overrides only what it names.
  input:
    rules:
    - {region: Warn}
    - match: {names: [x, "db-*"], apiGroups: ["*.aws.*"], kinds: [Bucket, Instance], labels: {tier: data}}
      region: Hold
    - {deletion: Ignore}
  observed:
    db-all: {like: rds}
    db-live-label: {like: rds, metadata.labels.tier: data}
    db-label: {like: rds}
    db-kind: {like: vpc}
    db-group: {like: rds, apiVersion: sql.gcp.upbound.io/v1}
    name: {like: rds}
  desired:
    db-all: {like: rds, metadata.labels.tier: data, spec.forProvider.region: ""}
    db-live-label: {like: rds, spec.forProvider.region: ""}
    db-label: {like: rds, metadata.labels.tier: web, spec.forProvider.region: ""}
    db-kind: {like: vpc, metadata.labels.tier: data, spec.forProvider.region: ""}
    db-group: {like: rds, apiVersion: sql.gcp.upbound.io/v1, metadata.labels.tier: data, spec.forProvider.region: ""}
    name: {like: rds, metadata.labels.tier: data, spec.forProvider.region: ""}
  want: {db-all: {spec.forProvider.region: us-east-1}, db-live-label: {spec.forProvider.region: us-east-1}}
  findings:
  - filled db-all spec.forProvider.region
  - filled db-live-label spec.forProvider.region
  - warned db-label spec.forProvider.region
  - warned db-kind spec.forProvider.region
  - warned db-group spec.forProvider.region
  - warned name spec.forProvider.region
Order:
  reason: The most urgent lines come first, then by resource, whichever guard ran first.
  observed: {a: {like: rds}, b: {like: rds}, c: {like: rds}}
  desired: {a: {like: rds, spec.forProvider.region: ""}, b: {like: rds, "@name": other}, c: {like: rds, spec.forProvider.region: eu-west-1}}
  want: {a: {spec.forProvider.region: us-east-1}, b: {"@name": db-7QZ3}, c: {spec.forProvider.region: us-east-1}}
  findings: [filled a spec.forProvider.region, held b @name, held c spec.forProvider.region]
  says: ["b:external-name=other\nc: ", "c:region=eu-west-1\na: "]
