LeftOut:
  reason: A catch that a template forgets waits with no input, also inside a list.
  observed: &protected
    db: {like: rds, spec.forProvider.deletionProtection: true}
    orphan: {like: vpc, spec.deletionPolicy: Orphan}
    policies: {like: vpc, spec.managementPolicies: [Observe, Create, Update, LateInitialize]}
    abandon: {like: gcp, spec.forProvider.deletionPolicy: ABANDON}
    listed: {like: gcp, spec.forProvider.settings: [{tier: small, deletionProtectionEnabled: true}]}
  desired:
    db: {like: rds}
    orphan: {like: vpc}
    policies: {like: vpc}
    abandon: {like: gcp}
    listed: {like: gcp, spec.forProvider.settings: [{tier: large}]}
  want: &stillProtected
    db: {spec.forProvider.deletionProtection: true}
    orphan: {spec.deletionPolicy: Orphan}
    policies: {spec.managementPolicies: [Observe, Create, Update, LateInitialize]}
    abandon: {spec.forProvider.deletionPolicy: ABANDON}
    listed: {spec.forProvider.settings: [{tier: large, deletionProtectionEnabled: true}]}
  findings: &held
  - held db spec.forProvider.deletionProtection
  - held orphan spec.deletionPolicy
  - held policies spec.managementPolicies
  - held abandon spec.forProvider.deletionPolicy
  - held listed spec.forProvider.settings[0].deletionProtectionEnabled
SetToOff:
  reason: Somebody has meant that, and it loses nothing by itself.
  observed: *protected
  desired: &unprotected
    db: {like: rds, spec.forProvider.deletionProtection: false}
    orphan: {like: vpc, spec.deletionPolicy: Delete}
    policies: {like: vpc, spec.managementPolicies: ["*"]}
    abandon: {like: gcp, spec.forProvider.deletionPolicy: DELETE}
    listed: {like: gcp, spec.forProvider.settings: [{tier: large, deletionProtectionEnabled: false}]}
  findings:
  - warned db spec.forProvider.deletionProtection
  - warned orphan spec.deletionPolicy
  - warned policies spec.managementPolicies
  - warned abandon spec.forProvider.deletionPolicy
  - warned listed spec.forProvider.settings[0].deletionProtectionEnabled
  says: ["Such a change waits under profile: Strict"]
SetToOffUnderStrict:
  input: &strict {profile: Strict}
  observed: *protected
  desired: *unprotected
  want: *stillProtected
  findings: *held
OnByDefault:
  reason: These are on unless they are true, so to leave one out takes nothing off.
  input: *strict
  observed:
    force: {like: bucket, spec.forProvider.forceDestroy: false}
    snapshot: {like: rds}
    leftOut: {like: rds, spec.forProvider.skipFinalSnapshot: false}
    offAlready: {like: rds, status.atProvider.skipFinalSnapshot: true}
  desired:
    force: {like: bucket, spec.forProvider.forceDestroy: true}
    snapshot: &skipping {like: rds, spec.forProvider.skipFinalSnapshot: true}
    leftOut: {like: rds}
    offAlready: *skipping
  want: {force: {spec.forProvider.forceDestroy: false}, snapshot: {spec.forProvider.skipFinalSnapshot: <absent>}}
  findings: [held force spec.forProvider.forceDestroy, held snapshot spec.forProvider.skipFinalSnapshot]
BackupsAreTurnedOff:
  reason: The cloud may delete the backups that it has, so this waits with no input. Fewer days pass.
  observed:
    db: {like: rds, spec.forProvider.backupRetentionPeriod: 7}
    table: {like: rds, spec.forProvider.pointInTimeRecovery.enabled: true}
    sql: {like: gcp, spec.forProvider.settings: [{backupConfiguration: [{enabled: true}]}]}
    fewer: {like: rds, spec.forProvider.backupRetentionPeriod: 30}
  desired:
    db: {like: rds, spec.forProvider.backupRetentionPeriod: 0}
    table: {like: rds}
    sql: {like: gcp, spec.forProvider.settings: [{backupConfiguration: [{enabled: false}]}]}
    fewer: {like: rds, spec.forProvider.backupRetentionPeriod: 7}
  want:
    db: {spec.forProvider.backupRetentionPeriod: 7}
    table: {spec.forProvider.pointInTimeRecovery.enabled: true}
    sql: {spec.forProvider.settings: [{backupConfiguration: [{enabled: true}]}]}
  findings:
  - held db spec.forProvider.backupRetentionPeriod
  - held table spec.forProvider.pointInTimeRecovery.enabled
  - held sql spec.forProvider.settings[0].backupConfiguration[0].enabled
ImportGetsControl:
  observed: {dropped: {like: import}, given: {like: import}}
  desired: {dropped: {like: import, spec.managementPolicies: <absent>}, given: {like: import, spec.managementPolicies: ["*"]}}
  want: {dropped: {like: import}, given: {like: import}}
  findings: [held dropped spec.managementPolicies, held given spec.managementPolicies]
OwnResourceGetsControlBack:
  reason: Crossplane has created it.
  observed: &observing {db: {like: rds, spec.managementPolicies: [Observe]}}
  desired: {db: {like: rds}}
  findings: [warned db spec.managementPolicies]
OwnResourceUnderStrict:
  input: *strict
  observed: *observing
  desired: {db: {like: rds}}
  want: *observing
  findings: [held db spec.managementPolicies]
ControlWaitsForTheAddress:
  reason: Its entry alone would give the provider control of the resource that the render does not mean.
  xr: {"@allow": "bucket:spec.managementPolicies=*"}
  observed: {bucket: {like: import}}
  desired: {bucket: {like: import, spec.managementPolicies: ["*"], spec.forProvider.region: eu-west-1}}
  want: {bucket: {like: import}}
  findings: [held bucket spec.forProvider.region, kept bucket spec.managementPolicies]
LostWithItsVersion:
  reason: The newer version has an object for the list, so the live value cannot be kept alone. With the catch on, the upgrade passes.
  observed: {turnedOff: &listed {like: rds, spec.forProvider.pointInTimeRecovery: [{enabled: true}]}, dropped: *listed, kept: *listed}
  desired:
    turnedOff: {like: rds, apiVersion: rds.aws.m.upbound.io/v1beta2, spec.forProvider.pointInTimeRecovery: {enabled: false}}
    dropped: {like: rds, apiVersion: rds.aws.m.upbound.io/v1beta2}
    kept: {like: rds, apiVersion: rds.aws.m.upbound.io/v1beta2, spec.forProvider.pointInTimeRecovery: {enabled: true}}
  want: {turnedOff: &whole {<<: *listed, ready: READY_TRUE}, dropped: *whole}
  findings: [held turnedOff apiVersion, held dropped apiVersion]
