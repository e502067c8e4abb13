Blank:
  reason: Each provider's field is filled from the live spec.
  observed:
    aws: {like: rds}
    azure: {like: azure}
    grafana: {like: grafana}
    gcp: {like: gcp, spec.forProvider: {locationId: nam5}}
    s3: {like: vpc, spec.forProvider: {locationConstraint: EU}}
  desired:
    aws: {like: rds, spec.forProvider.region: <absent>}
    azure: {like: azure, spec.forProvider.location: <no value>}
    grafana: {like: grafana, spec.forProvider.regionSlug: null}
    gcp: {like: gcp, spec: <absent>}
    s3: {like: vpc, spec.forProvider: {locationConstraint: ""}}
  want:
    aws: {spec.forProvider.region: us-east-1}
    azure: {spec.forProvider.location: westeurope}
    grafana: {spec.forProvider.regionSlug: us}
    gcp: {spec.forProvider.locationId: nam5}
    s3: {spec.forProvider.locationConstraint: EU}
  findings:
  - filled aws spec.forProvider.region
  - filled azure spec.forProvider.location
  - filled grafana spec.forProvider.regionSlug
  - filled gcp spec.forProvider.locationId
  - filled s3 spec.forProvider.locationConstraint
FromStatus:
  reason: Status fills a field only if the render shows that the schema has it.
  observed:
    present: {like: azure, spec.forProvider.location: <absent>, status.atProvider.location: westeurope}
    absent: {like: azure, spec.forProvider.location: <absent>, status.atProvider.location: westeurope}
  desired:
    present: {like: azure, spec.forProvider.location: ""}
    absent: {like: azure, spec.forProvider.location: <absent>}
  want: {present: {spec.forProvider.location: westeurope}}
  findings: [filled present spec.forProvider.location]
InitProvider:
  reason: A region that has moved to initProvider is not put back.
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.region: <absent>, spec.initProvider.region: us-east-1}}
BlankLive:
  reason: A blank live value is never preserved.
  observed: {db: {like: rds, spec.forProvider.region: <no value>}}
  desired: {db: {like: rds}}
Changed:
  reason: A different region waits for approval.
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1}}
  want: {db: {spec.forProvider.region: us-east-1}}
  findings: [held db spec.forProvider.region]
  says: ['db: spec.forProvider.region: held: live "us-east-1", rendered "eu-west-1". If allowed, the old resource is abandoned, or the provider refuses the change. Allow with db:region=eu-west-1']
Spelling:
  reason: Case, spaces and a self-link are no change, and are not reported.
  observed: {azure: {like: azure}, gcp: {like: gcp}}
  desired:
    azure: {like: azure, spec.forProvider.location: West Europe}
    gcp: {like: gcp, spec.forProvider.region: "https://www.googleapis.com/compute/v1/projects/p/regions/us-central1"}
  want: {azure: {spec.forProvider.location: westeurope}, gcp: {spec.forProvider.region: us-central1}}
NotRegions:
  reason: Zones, nested fields, objects and an AWS location all change freely.
  observed:
    zone: {like: azure, spec.forProvider.replica.location: northeurope}
    object: {like: gcp, spec.forProvider.location: {city: a}}
    aws: {like: vpc, spec.forProvider.location: EqDC2}
  desired:
    zone: {like: azure, spec.forProvider.zone: "2", spec.forProvider.replica.location: uksouth}
    object: {like: gcp, spec.forProvider.location: {city: b}}
    aws: {like: vpc, spec.forProvider.location: EqSV5}
NeverCreated:
  reason: A typo is corrected without approval once the last create is known to have failed.
  observed:
    sync: {like: failing}
    empty: {like: failing, status.atProvider: {arn: "", size: 0, enabled: false, manifest: null, tags: {}}}
    first: {like: upjet}
    retried:
      like: upjet
      "@create-pending": "2026-01-01T10:01:00Z"
      "@create-failed": "2026-01-01T10:01:00Z"
      "status.conditions[0].lastTransitionTime": "2026-01-01T10:01:05Z"
    older: {like: upjet, "status.conditions[0]": &synced {type: Synced, status: "True", reason: ReconcileSuccess, lastTransitionTime: "2026-01-01T10:01:01Z"}}
  desired: {sync: &moved {like: vpc, spec.forProvider.region: eu-west-1}, empty: *moved, first: *moved, retried: *moved, older: *moved}
  pinned: [sync, empty, first, retried, older]
MayExist:
  reason: If the resource may exist, its region is held.
  observed:
    no-status: {like: failing, status: <absent>}
    paused: {like: failing, "metadata.annotations[crossplane.io/paused]": "true"}
    no-policies: {like: failing, spec.managementPolicies: []}
    succeeded: {like: failing, "@create-succeeded": "2026-01-01T10:00:02Z"}
    in-flight: {like: failing, "@create-pending": "2026-01-01T10:00:09Z"}
    updating: {like: failing, "status.conditions[0].message": "update failed: timeout"}
  desired: {no-status: *moved, paused: *moved, no-policies: *moved, succeeded: *moved, in-flight: *moved, updating: *moved}
  want:
    no-status: &held {spec.forProvider.region: us-east-1, "@pin": "42"}
    paused: *held
    no-policies: *held
    succeeded: *held
    in-flight: *held
    updating: *held
  findings:
  - held no-status spec.forProvider.region
  - held paused spec.forProvider.region
  - held no-policies spec.forProvider.region
  - held succeeded spec.forProvider.region
  - held in-flight spec.forProvider.region
  - held updating spec.forProvider.region
RetryMaySucceed:
  reason: >-
    upjet's retry starts a create and returns the earlier error, so it is marked as failed. Synced turns True
    on the next reconcile. With the Terraform CLI, the retry is marked as succeeded.
  observed:
    started: &retry {like: upjet, "@create-pending": "2026-01-01T10:01:00Z", "@create-failed": "2026-01-01T10:01:00Z"}
    running: {<<: *retry, "status.conditions[0]": *synced}
    at-once: {like: upjet, "@create-pending": "2026-01-01T10:00:05Z", "@create-failed": "2026-01-01T10:00:05Z", "status.conditions[0]": *synced}
    same-second: {like: upjet, "@create-pending": "2026-01-01T10:00:05Z", "@create-failed": "2026-01-01T10:00:05Z"}
    other-error: {<<: *retry, "status.conditions[0].message": "connect failed: no credentials", "status.conditions[0].lastTransitionTime": "2026-01-01T10:05:00Z"}
    cli:
      like: upjet
      "@create-pending": "2026-01-01T10:01:00Z"
      "@create-succeeded": "2026-01-01T10:01:00Z"
      "status.conditions[0]": *synced
      "status.conditions[1].reason": ApplyFailure
  desired: {started: *moved, running: *moved, at-once: *moved, same-second: *moved, other-error: *moved, cli: *moved}
  want: {started: *held, running: *held, at-once: *held, same-second: *held, other-error: *held, cli: *held}
  findings:
  - held started spec.forProvider.region
  - held running spec.forProvider.region
  - held at-once spec.forProvider.region
  - held same-second spec.forProvider.region
  - held other-error spec.forProvider.region
  - held cli spec.forProvider.region
ObserveOnly:
  reason: An import can be retargeted.
  observed: {db: {like: rds, "@create-succeeded": <absent>, spec.managementPolicies: [Observe]}}
  desired: {db: {like: rds, spec.managementPolicies: [Observe], spec.forProvider.region: eu-west-1}}
NoHalfMove:
  reason: What differs only by the held region stays. What names the rendered one and changes in another way too waits with it.
  xr: {status.endpoint: db.us-east-1.example.org}
  observed:
    db: {like: rds, spec.forProvider.availabilityZone: us-east-1a, spec.forProvider.note: us-east-1 v1, spec.forProvider.route: us-east-1 to eu-west-1}
    secret: {like: secret, metadata.name: db-us-east-1, data: {region: b64(us-east-1), url: "b64(pg://a:pw-live-0123456@us-east-1/db)"}}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: AWS_REGION, value: us-east-1}, {name: us-east-1-queue, value: q}]}
  desired:
    composite: {status.endpoint: db.eu-west-1.example.org}
    db: {like: rds, spec.forProvider.region: eu-west-1, spec.forProvider.availabilityZone: eu-west-1a, spec.forProvider.note: eu-west-1 v2, spec.forProvider.route: eu-west-1 to eu-west-1}
    secret: {like: secret, metadata.name: db-eu-west-1, data: {region: b64(eu-west-1), url: "b64(pg://a:pw-new-01234567@eu-west-1/db)"}}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: AWS_REGION, value: eu-west-1}, {name: eu-west-1-queue, value: q}]}
  want:
    composite: {status.endpoint: db.us-east-1.example.org}
    db: {spec.forProvider.region: us-east-1, spec.forProvider.note: us-east-1 v1, spec.forProvider.availabilityZone: us-east-1a, spec.forProvider.route: us-east-1 to eu-west-1}
    secret: {metadata.name: db-us-east-1, data: {region: b64(us-east-1), url: "b64(pg://a:pw-live-0123456@us-east-1/db)"}}
    app: {"spec.template.spec.containers[0].env": [{name: AWS_REGION, value: us-east-1}, {name: us-east-1-queue, value: q}]}
  pinned: [secret]
  seen: [asked secret data.url]
  findings:
  - held db spec.forProvider.region
  - held db spec.forProvider.note
  - kept composite status.endpoint
  - kept db spec.forProvider.availabilityZone
  - kept db spec.forProvider.route
  - kept secret metadata.name
  - kept secret data.region
  - kept secret data.url
  - kept secret data.url
  - kept app spec.template.spec.containers[0].env[0].value
  - kept app spec.template.spec.containers[0].env[1].name
AllowedResourceMovesWhole:
  reason: An entry moves its own resource, zone included, and no other.
  xr: {"@allow": "db:region=eu-west-1"}
  observed: {db: {like: rds, spec.forProvider.availabilityZone: us-east-1a}, vpc: {like: vpc}}
  desired:
    db: {like: rds, spec.forProvider.region: eu-west-1, spec.forProvider.availabilityZone: eu-west-1a}
    vpc: {like: vpc, spec.forProvider.region: eu-west-1}
  want: {vpc: {spec.forProvider.region: us-east-1}}
  pinned: [db]
  spent: [inUse db db:region]
  findings: [allowed db spec.forProvider.region, held vpc spec.forProvider.region]
RegionFrom:
  reason: Only a matched managed resource with no region of its own takes one.
  input: {rules: [{match: {names: [new, own, live, blank, secret]}, regionFrom: network}]}
  observed: {network: {like: vpc}, live: {like: rds, spec.forProvider.region: eu-west-1}}
  desired:
    network: {like: vpc}
    new: {like: rds, spec.forProvider.region: <absent>}
    own: {like: rds, spec.forProvider.region: ap-south-1}
    live: {like: rds, spec.forProvider.region: <absent>}
    blank: {like: azure, spec.forProvider.location: ""}
    secret: {like: secret}
    unmatched: {like: rds, spec.forProvider.region: <absent>}
  want:
    new: {spec.forProvider.region: us-east-1}
    live: {spec.forProvider.region: eu-west-1}
    blank: {spec.forProvider.location: us-east-1}
  findings: [filled new spec.forProvider.region, filled live spec.forProvider.region, filled blank spec.forProvider.location]
RegionFromNotLive:
  reason: Nothing is guessed from a resource that does not exist yet.
  input: {rules: [{regionFrom: network}]}
  desired: {network: {like: vpc}, db: {like: rds, spec.forProvider.region: <absent>}}
KeyAndNameWithTheRegion:
  reason: A resource whose key names the held region is neither deleted nor replaced, and an unguarded name stays too.
  input: {rules: [{externalName: Fill}]}
  observed: {vpc: {like: vpc, "@name": net-us-east-1}, subnet-us-east-1a: {like: gcp}, unrelated: {like: configMap}, app: {like: deployment}}
  desired: {app: {like: deployment}, vpc: {like: vpc, "@name": net-eu-west-1, spec.forProvider.region: eu-west-1}, subnet-eu-west-1a: {like: gcp, metadata.name: other}}
  want: {vpc: {"@name": net-us-east-1, spec.forProvider.region: us-east-1}, subnet-us-east-1a: {like: gcp, ready: READY_TRUE}, subnet-eu-west-1a: null}
  findings: [held vpc spec.forProvider.region, kept vpc @name, held subnet-us-east-1a, held subnet-eu-west-1a, warned unrelated]
TakingOverInAnotherRegion:
  reason: With the region held, the new policies would hand the wrong resource to the provider.
  observed: {db: {like: rds, "@create-succeeded": <absent>, spec.managementPolicies: [Observe]}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.managementPolicies: ["*"]}}
  want: {db: {spec.forProvider.region: us-east-1, spec.managementPolicies: [Observe]}}
  findings: [held db spec.forProvider.region, kept db spec.managementPolicies, held db spec.managementPolicies]
BlankInOtherStrings:
  reason: What was rendered from the lost region stays with it.
  observed:
    db: {like: rds, spec.forProvider.availabilityZone: us-east-1a}
    c: {like: configMap, data: {AWS_REGION: us-east-1, HOST: rds.us-east-1.amazonaws.com, NOTE: us-east-1 is old, GONE: us-east-1}}
  desired:
    db: {like: rds, spec.forProvider.region: "", spec.forProvider.availabilityZone: a}
    c: {like: configMap, data: {AWS_REGION: "", HOST: rds.<no value>.amazonaws.com, NOTE: " is new"}}
  want:
    db: {spec.forProvider.region: us-east-1, spec.forProvider.availabilityZone: us-east-1a}
    c: {data.AWS_REGION: us-east-1, data.HOST: rds.us-east-1.amazonaws.com}
  findings: [filled db spec.forProvider.region, kept db spec.forProvider.availabilityZone, kept c data.AWS_REGION, kept c data.HOST]
BlankInAKey:
  observed: {db: {like: rds}, net-us-east-1a: {like: vpc, kind: Subnet}, net-us-east-1b: {like: gcp}, app: {like: deployment}}
  desired: {app: {like: deployment}, db: {like: rds, spec.forProvider.region: ""}, net-a: {like: configMap}}
  want: {db: {spec.forProvider.region: us-east-1}, net-us-east-1a: {like: vpc, kind: Subnet, ready: READY_TRUE}}
  findings: [filled db spec.forProvider.region, held net-us-east-1a, warned net-us-east-1b]
BlankUnderItsOwnPolicy:
  reason: A region's own policy decides on it, whatever is filled elsewhere.
  input: {rules: [{match: {names: [vpc]}, region: Ignore}]}
  observed: {db: {like: rds}, vpc: {like: vpc}}
  desired: {db: {like: rds, spec.forProvider.region: ""}, vpc: {like: vpc, spec.forProvider.region: ""}}
  want: {db: {spec.forProvider.region: us-east-1}}
  findings: [filled db spec.forProvider.region]
FailingButMayExist:
  reason: Each of these is failing, but its external resource may exist.
  observed:
    hasID: {like: failing, "@name": <absent>, status.atProvider.id: vpc-1}
    ready: {like: failing, "@name": <absent>, "status.conditions[1]": {type: Ready, status: "True"}}
    otherReason: {like: failing, "@name": <absent>, "status.conditions[0].reason": Other}
    unknown: {like: failing, "@name": <absent>, "status.conditions[0].status": Unknown}
    ongoing: {like: failing, "@name": <absent>, "status.conditions[1]": {type: AsyncOperation, status: "False", reason: Ongoing}}
    pausedAfterFailing:
      like: failing
      "@name": <absent>
      status.conditions: [{type: Synced, status: "False", reason: ReconcilePaused}, {type: LastAsyncOperation, status: "False", reason: AsyncCreateFailure}]
    updateFailed:
      like: failing
      "@name": <absent>
      "@create-succeeded": "2026-01-01T10:00:01Z"
      "status.conditions[1]": {type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure}
  desired:
    hasID: &moved {like: failing, "@name": <absent>, spec.forProvider.region: eu-west-1}
    ready: *moved
    otherReason: *moved
    unknown: *moved
    ongoing: *moved
    pausedAfterFailing: *moved
    updateFailed: *moved
  want:
    hasID: {spec.forProvider.region: us-east-1, "@name": vpc-1}
    ready: &stays {spec.forProvider.region: us-east-1}
    otherReason: *stays
    unknown: *stays
    ongoing: *stays
    pausedAfterFailing: *stays
    updateFailed: *stays
  findings:
  - held hasID spec.forProvider.region
  - held ready spec.forProvider.region
  - held otherReason spec.forProvider.region
  - held unknown spec.forProvider.region
  - held ongoing spec.forProvider.region
  - held pausedAfterFailing spec.forProvider.region
  - held updateFailed spec.forProvider.region
  - risk hasID
  - filled hasID @name
CorrectionIsPinned:
  reason: The create may have succeeded since it was observed.
  observed:
    failing: {like: failing, "@name": <absent>, spec.managementPolicies: ["*"]}
    failsAgain:
      like: upjet
      "@name": <absent>
      "@create-succeeded": "2026-01-01T10:01:00Z"
      "status.conditions[0].lastTransitionTime": "2026-01-01T10:01:05Z"
      "status.conditions[1].reason": ApplyFailure
  desired: {failing: *moved, failsAgain: *moved}
  want: {failing: {"@pin": "42"}, failsAgain: {"@pin": "42"}}
TwoHeldMoves:
  observed: {db: {like: rds}, server: {like: azure}, c: {like: configMap, data.both: us-east-1 westeurope}}
  desired:
    db: {like: rds, spec.forProvider.region: eu-west-1}
    server: {like: azure, spec.forProvider.location: eastus}
    c: {like: configMap, data.both: eu-west-1 eastus}
  want: {db: {spec.forProvider.region: us-east-1}, server: {spec.forProvider.location: westeurope}, c: {data.both: us-east-1 westeurope}}
  findings: [held db spec.forProvider.region, held server spec.forProvider.location, kept c data.both]
AllowedNameWithTheRegion:
  reason: An external name that was allowed does not wait with a held region.
  xr: {"@allow": "vpc:external-name=eu-west-1/a"}
  observed: {db: {like: rds}, vpc: {like: vpc, "@name": us-east-1/a}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1}, vpc: {like: vpc, "@name": eu-west-1/a}}
  want: {db: {spec.forProvider.region: us-east-1}}
  pinned: [vpc]
  spent: [inUse vpc vpc:external-name]
  findings: [held db spec.forProvider.region, allowed vpc @name]
RegionFromIsNotGuessed:
  reason: It fills neither a resource that has a region elsewhere, nor a field that the kind lacks.
  input: {rules: [{regionFrom: server}, {match: {names: [warn]}, region: Warn}]}
  observed:
    server: {like: azure}
    inStatus: {like: roleAssignment, "@name": a, status.atProvider.location: eastus}
  desired:
    server: {like: azure}
    inStatus: {like: roleAssignment, "@name": a}
    initial: {like: roleAssignment, spec.initProvider.location: eastus}
    aws: {like: vpc, spec.forProvider.region: <absent>}
    warn: {like: roleAssignment}
  findings: [warned warn spec.forProvider.location]
SpellingUnderIgnore:
  input: {rules: [{region: Ignore}]}
  observed: {server: {like: azure}}
  desired: {server: {like: azure, spec.forProvider.location: West Europe}}
BlankIsMeant:
  reason: An entry lets a string go blank that would follow the region, and is spent by that.
  input: {rules: [{match: {names: [ignored]}, region: Ignore}], allow: ["allowed:data.REPLICA="]}
  observed: {db: {like: rds}, ignored: &replica {like: configMap, data.REPLICA: us-east-1}, allowed: *replica}
  desired: {db: {like: rds, spec.forProvider.region: ""}, ignored: &none {like: configMap, data.REPLICA: ""}, allowed: *none}
  want: {db: {spec.forProvider.region: us-east-1}}
  pinned: [allowed]
  spent: [inUse allowed allowed:data.REPLICA]
  findings: [allowed allowed data.REPLICA, filled db spec.forProvider.region]
NeverRendered:
  reason: A template that leaves the region to the provider has lost no value.
  observed: {db: {like: rds}, c: *replica}
  desired: {db: {like: rds, spec.forProvider.region: <absent>}, c: *none}
  want: {db: {spec.forProvider.region: us-east-1}}
  findings: [filled db spec.forProvider.region]
FollowingIsMeant:
  reason: Ignore and an entry each let a string go that would follow a held region. The entry is spent by that.
  input:
    rules: [{match: {names: [ignored]}, region: Ignore}, {match: {names: [field]}, fields: [{path: data, policy: Ignore}]}, {externalName: Ignore}]
  xr: {"@allow": "allowed:data.REPLICA=eu-west-1"}
  observed: {db: {like: rds, "@name": us-east-1}, ignored: *replica, allowed: *replica, field: *replica, follows: *replica}
  desired:
    db: {like: rds, "@name": eu-west-1, spec.forProvider.region: eu-west-1}
    ignored: &west {like: configMap, data.REPLICA: eu-west-1}
    allowed: *west
    field: *west
    follows: *west
  want: {db: {spec.forProvider.region: us-east-1}, follows: *replica}
  pinned: [allowed]
  spent: [inUse allowed allowed:data.REPLICA]
  findings: [allowed allowed data.REPLICA, held db spec.forProvider.region, kept follows data.REPLICA]
ItemsNamedForTheRegion:
  reason: They are the same items while the region stays, and new ones where it moves.
  xr: {"@allow": "moves:region=eu-west-1"}
  observed:
    db: {like: rds, spec.zones: [us-east-1a, us-east-1b]}
    blank: {like: rds, spec.subnets: &subnets [{name: s-us-east-1, zone: us-east-1a}]}
    moves: {like: rds, spec.users: [{name: u-us-east-1, password: pw-live}]}
  desired:
    db: {like: rds, spec.forProvider.region: eu-west-1, spec.zones: [eu-west-1a, eu-west-1b, local]}
    blank: {like: rds, spec.forProvider.region: <no value>, spec.subnets: [{name: s-<no value>, zone: <no value>a}]}
    moves: {like: rds, spec.forProvider.region: eu-west-1, spec.users: [{name: u-eu-west-1, password: pw-new}]}
  want:
    db: {spec.forProvider.region: us-east-1, spec.zones: [us-east-1a, us-east-1b, local]}
    blank: {spec.forProvider.region: us-east-1, spec.subnets: *subnets}
  pinned: [moves]
  spent: [inUse moves moves:region]
  findings:
  - held db spec.forProvider.region
  - kept db spec.zones[0]
  - kept db spec.zones[1]
  - filled blank spec.forProvider.region
  - kept blank spec.subnets[0].name
  - kept blank spec.subnets[0].zone
  - allowed moves spec.forProvider.region
ItemsFollowARegionFromStatus:
  observed: {db: {like: rds, spec.forProvider.region: <absent>, status.atProvider.region: us-east-1, spec.subnets: *subnets}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.subnets: [{name: s-eu-west-1, zone: eu-west-1a}]}}
  want: {db: {spec.forProvider.region: us-east-1, spec.subnets: *subnets}}
  findings: [held db spec.forProvider.region, "kept db spec.subnets[0].name", "kept db spec.subnets[0].zone"]
ItemsAreNewIfAnEntryNamesThePath:
  reason: It allows the move as region= does, so the new user does not get the old one's password.
  xr: {"@allow": "db:spec.forProvider.region=eu-west-1"}
  observed: {db: {like: rds, spec.users: [{name: u-us-east-1, password: pw-live}]}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.users: [{name: u-eu-west-1, password: pw-new}]}}
  pinned: [db]
  spent: [inUse db db:spec.forProvider.region]
  findings: [allowed db spec.forProvider.region]
