# An entry approves one change of a resource, once.
OlderThanANewResource:
  reason: An entry that is there when a resource is created was meant for another. Those of other keys are not recorded.
  xr: {"@allow": "db:delete, *:region=eu-west-1, other:delete, *:delete"}
  input: {allow: ["db:external-name="]}
  desired: {db: {like: rds}}
  spent: [older db db:delete, older db *:region, older db db:external-name]
OlderThanAMove:
  reason: A replacement that moves to the key of a deleted resource does not inherit that one's entry.
  xr: {"@allow": "db:delete"}
  input: {moved: [{from: green, to: db}]}
  observed: {green: {like: rds}}
  desired: {db: {like: rds}}
  want: {db: {ready: READY_TRUE}, green: {like: rds, ready: READY_TRUE}}
  pinned: [db, green]
  spent: [older db db:delete, older green db:delete]
  findings: [applied db]
NotUsedYet:
  reason: An entry may come before its change, and nothing is written meanwhile.
  xr: {"@allow": "db:delete, db:region=eu-west-1"}
  observed: {db: {like: rds}}
  desired: {db: {like: rds}}
SpentDeletionWaits:
  reason: The message names the spent entry, and offers the next number. Putting the resource back writes nothing.
  xr: {"@allow": "db:delete"}
  observed: {db: &older {like: rds, "@spent": {older: ["db:delete"]}}}
  want: {db: {<<: *older, ready: READY_TRUE}}
  findings: [held db, idle composite]
  says: ["Allow with db:delete#2", "idle: the entry db:delete is spent for db"]
NextNumberDeletes:
  reason: A numbered entry is another entry.
  xr: {"@allow": "db:delete, db:delete#2"}
  observed: {db: *older}
  findings: [allowed db]
NumberAfterTheHighest:
  reason: The offer is not an entry that has just been replaced.
  input: {allow: ["db:delete#7"]}
  observed: {db: &seventh {like: rds, "@spent": {older: ["db:delete#7"]}}}
  want: {db: {<<: *seventh, ready: READY_TRUE}}
  findings: [held db, idle composite]
  says: ["Allow with db:delete#8", "the entry db:delete#7 in the step's input is spent"]
UsedEntryAllowsNoSecondChange:
  reason: The database has gone to eu-west-1 and come back.
  xr: {"@allow": "db:region=eu-west-1"}
  observed: {db: &moved {like: rds, "@spent": {used: ["db:region=d763c2609ba549e2"]}}}
  desired: {db: &west {like: rds, spec.forProvider.region: eu-west-1}}
  want: {db: {spec.forProvider.region: us-east-1}}
  spent: [used db db:region]
  findings: [held db spec.forProvider.region, idle composite]
  says: ["Allow with db:region#2=eu-west-1", "because it has been used"]
AllThatMatchAreUsed:
  reason: None is left over for the next change.
  xr: {"@allow": "db:region=eu-west-1, db:spec.forProvider.region=eu-west-1, db:region=eu-west-2"}
  input: {allow: ["*:region=eu-west-1"]}
  observed: {db: {like: rds}}
  desired: {db: *west}
  pinned: [db]
  spent: [inUse db db:region, inUse db db:spec.forProvider.region, inUse db *:region]
  findings: [allowed db spec.forProvider.region]
GlobIsSpentForEachResourceAlone:
  reason: The record is the resource's.
  xr: {"@allow": "*:region=eu-west-1"}
  observed: {a: {like: rds, "@spent": {used: ["*:region=d763c2609ba549e2"]}}, b: {like: rds}}
  desired: {a: *west, b: *west}
  want: {a: {spec.forProvider.region: us-east-1}}
  pinned: [b]
  spent: [used a *:region, inUse b *:region]
  findings: [held a spec.forProvider.region, allowed b spec.forProvider.region, idle composite]
HalfAMoveSpendsNothing:
  reason: The entries of an address count only together.
  xr: {"@allow": "db:region=eu-west-1"}
  observed: {db: {like: rds}}
  desired: {db: {<<: *west, "@name": db-350x}}
  want: {db: {spec.forProvider.region: us-east-1, "@name": db-7QZ3}}
  findings: [held db spec.forProvider.region, held db @name]
KeptByAWiderRuleSpendsNothing:
  reason: An entry is used only by a change that arrives.
  input: {rules: [{fields: [{path: spec.env}]}]}
  xr: {"@allow": "app:spec.env[name=DB_PASSWORD].value="}
  observed: {app: &withPassword {like: deployment, spec.env: [{name: DB_PASSWORD, value: pw-Lq8vN2xTz5Rk}, {name: MODE, value: fast}]}}
  desired: {app: {like: deployment, spec.env: [{name: MODE, value: fast}]}}
  want: {app: *withPassword}
  findings: ["allowed app spec.env[0].value", held app spec.env]
RejectedPipelineSpendsNothing:
  reason: Nothing is applied.
  input: {rules: [{match: {names: [b]}, region: Reject}]}
  xr: {"@allow": "a:region=eu-west-1"}
  observed: {a: {like: rds}, b: {like: rds}}
  desired: {a: *west, b: *west}
  fatal: "b: spec.forProvider.region: rejected"
  findings: [allowed a spec.forProvider.region, rejected b spec.forProvider.region]
RecordGoesWithItsEntry:
  reason: The entry counts again when it comes back. The pin keeps a stale call from removing a newer record.
  observed: {db: *older}
  desired: {db: {like: rds}}
  pinned: [db]
RecordGoesFromAHeldResource:
  reason: So removing the entry and adding it again approves again. The entry that is offered works even before that write.
  observed: {db: *older}
  want: {db: {like: rds, ready: READY_TRUE}}
  pinned: [db]
  findings: [held db]
  says: ["Allow with db:delete#2"]
RecordOutlastsAMalformedAnnotation:
  reason: To mend a typing error must not revive an entry.
  xr: {"@allow": "db:delete, oops"}
  observed: {db: *older}
  desired: {db: {like: rds}}
  spent: [older db db:delete]
  findings: [invalid composite]
CreatedUnderAMalformedAnnotation:
  reason: Its entries cannot be read yet, and are older all the same.
  xr: {"@allow": "db:delete, oops"}
  desired: {db: {like: rds}}
  spent: [unknown db]
  findings: [invalid composite]
DamagedRecordApprovesNothing:
  reason: Each entry that is there counts as spent. The record is written whole again, so the next number works.
  xr: {"@allow": "db:delete"}
  input: {allow: ["db:region=eu-west-1"]}
  observed: {db: {like: rds, "@spent": '1:00000000:{}'}}
  desired: {db: *west}
  want: {db: {spec.forProvider.region: us-east-1}}
  pinned: [db]
  spent: [older db db:delete, older db db:region]
  findings: [held db spec.forProvider.region, idle composite, idle composite]
  says: [damaged, "Allow with db:region#2=eu-west-1"]
RenderedRecordIsRemoved:
  reason: Only the function writes it. A template may copy a tenant's annotations.
  observed: {db: {like: rds}}
  desired: {db: *older}
  want: {db: {"@spent": <absent>}}
RenderedRecordRevivesNothing:
  reason: The live record counts.
  xr: {"@allow": "db:delete"}
  observed: {db: *older}
  desired: {db: {like: rds, "@spent": {}}}
  want: {db: {"@spent": {older: ["db:delete"]}}}
RuleForAllAnnotationsLeavesTheRecordAlone:
  reason: It is no change of the template's.
  input: {rules: [{fields: [{path: metadata.annotations, policy: Warn}]}]}
  xr: {"@allow": "db:delete"}
  observed: {db: *older}
  desired: {db: {like: rds}}
  spent: [older db db:delete]
AuditKeepsRecordsAndAddsNone:
  reason: A spent entry is still spent, and a new resource or a used entry writes nothing.
  input: {mode: Audit}
  xr: {"@allow": "*:region=eu-west-1, db:region=eu-west-1"}
  observed: {db: {like: rds, "@spent": {used: ["*:region=d763c2609ba549e2", "db:region=d763c2609ba549e2"]}}, other: {like: rds}}
  desired: {db: *west, other: *west, new: {like: rds, metadata.name: new}}
  spent: [used db *:region, used db db:region]
  findings: [would_hold db spec.forProvider.region, allowed other spec.forProvider.region, idle composite, idle composite]
  says: ["Allow with db:region#2=eu-west-1"]
RemovedNameDoesNotComeBackFromTheID:
  reason: The removal counts until the provider has stored the new name.
  xr: {"@allow": "db:external-name="}
  observed: {db: {like: rds, "@name": <absent>, spec.managementPolicies: [Observe, Create, Update, Delete], "@spent": {inUse: {"db:external-name=": ""}}}}
  desired: {db: &nameless {like: rds, "@name": <absent>, spec.managementPolicies: [Observe, Create, Update, Delete]}}
  input: {rules: [{externalNameFrom: status.atProvider.id}]}
  want: {db: {metadata.annotations: <absent>}}
  pinned: [db]
  spent: [inUse db db:external-name]
  findings: [allowed db @name, risk db]
NewIDIsNotKeptOut:
  reason: The removal was of the old ID. A provider without LateInitialize never stores the new one itself.
  xr: {"@allow": "db:external-name="}
  observed: {db: {<<: *nameless, "@spent": {inUse: {"db:external-name=": 0123456789abcdef}}}}
  desired: {db: *nameless}
  want: {db: {"@name": db-7QZ3}}
  pinned: [db]
  spent: [used db db:external-name]
  findings: [filled db @name, risk db]
OlderRemovalDoesNotKeepTheNameAway:
  reason: That entry was for the resource before this one.
  xr: {"@allow": "db:external-name="}
  observed: {db: {<<: *nameless, "@spent": {older: ["db:external-name="]}}}
  desired: {db: *nameless}
  input: {rules: [{externalNameFrom: status.atProvider.id}]}
  want: {db: {"@name": db-7QZ3}}
  spent: [older db db:external-name]
  findings: [filled db @name, risk db]
NewNameIsNotRemovedAgain:
  reason: Once the name is stored, the removal is spent.
  xr: {"@allow": "db:external-name="}
  observed: {db: {like: rds, "@spent": {used: ["db:external-name="]}}}
  desired: {db: {like: rds, "@name": ""}}
  want: {db: {"@name": db-7QZ3}}
  spent: [used db db:external-name]
  findings: [filled db @name]
ExternalSecretGetsNoRecord:
  reason: A new annotation would make it draw again, and so it would a PushSecret.
  xr: {"@allow": "s:delete, p:delete"}
  desired:
    s: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata.name: orders}
    p: {apiVersion: external-secrets.io/v1alpha1, kind: PushSecret, metadata.name: orders}
RenderedAgainWhileItIsDeleted:
  reason: The apply may create the next one.
  xr: {"@allow": "db:delete"}
  observed: {db: {like: rds, metadata.deletionTimestamp: "2026-01-01T11:00:00Z"}}
  desired: {db: {like: rds}}
  pinned: [db]
  spent: [older db db:delete]
GlobNeverDeletes:
  reason: A forgotten glob would let any broken render through.
  xr: {"@allow": "*:delete, d?:delete, [d]b:delete"}
  observed: {db: {like: rds}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db, idle composite, idle composite, idle composite]
  says: ["the entry *:delete allows nothing, because a glob never deletes"]
KeyWithAStarIsNoGlob:
  reason: The entry that is offered escapes it.
  xr: {"@allow": 'db\*:delete'}
  observed: {"db*": {like: rds}}
  findings: ["allowed db*"]
MistypedEntryIsNamed:
  reason: It is named without its value, which may be a secret.
  xr: {"@allow": "bd:delete, bd:spec.forProvider.password=pw-Lq8vN2xT"}
  observed: {db: {like: rds}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db, idle composite, idle composite]
  says: ["composite: idle: the entry bd:delete matches no resource."]
LeftoverIsQuietWhileNothingWaits:
  reason: It can do no harm.
  xr: {"@allow": "gone:delete, *:delete, db:delete"}
  observed: {db: *older}
  desired: {db: {like: rds}}
  spent: [older db db:delete]
