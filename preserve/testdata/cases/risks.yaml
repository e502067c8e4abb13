ReplacementSDK:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'update failed: async update failed: refuse to update the external resource because the following update requires replacing it: cannot change pw-1'}]
  desired: {db: {like: azure, "@name": server-1}}
  findings: [risk db]
  says: [needs a replacement]
ReplacementFramework:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'update failed: diff contains fields that require resource replacement: pw-1'}]
  desired: {db: {like: azure, "@name": server-1}}
  findings: [risk db]
  says: [needs a replacement]
ReplacementCLI:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'observe failed: plan failed: Instance cannot be destroyed: Resource has lifecycle.prevent_destroy set'}]
  desired: {db: {like: azure, "@name": server-1}}
  findings: [risk db]
  says: [needs a replacement]
AlreadyExists:
  observed:
    db:
      like: azure
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'create failed: async create failed: DBInstanceAlreadyExists: pw-1'}]
  desired: {db: {like: azure}}
  findings: [risk db]
  says: [already exists]
CreateUnknown:
  observed:
    db:
      like: azure
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'cannot determine creation result - remove the crossplane.io/external-create-pending annotation if it is safe to proceed'}]
  desired: {db: {like: azure}}
  findings: [risk db]
  says: [result of a create is unknown]
ObservedResourceIsGone:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'observe failed: external resource does not exist'}]
  desired: {db: {like: azure, "@name": server-1}}
  findings: [risk db]
  says: [no longer finds]
NotFound:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'observe failed: 404 Not Found'}]
  desired: {db: {like: azure, "@name": server-1}}
  findings: [risk db]
  says: [no longer finds]
CreatingAgain:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'create failed: quota exceeded'}]
  desired: {db: {like: azure, "@name": server-1}}
  findings: [risk db]
  says: [no longer finds]
FirstCreateFails:
  observed:
    db:
      like: azure
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'create failed: quota exceeded'}]
  desired: {db: {like: azure}}
NoProviderConfig:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'connect failed: ProviderConfig "default" not found'}]
  desired: {db: {like: azure, "@name": server-1}}
NoSecret:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'observe failed: cannot get secret: Secret "orders" not found'}]
  desired: {db: {like: azure, "@name": server-1}}
UpdateOfAnotherThing:
  observed:
    db:
      like: azure
      status.atProvider.id: server-1
      "@name": server-1
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'update failed: tag already exists'}]
  desired: {db: {like: azure, "@name": server-1}}
AsyncFailure:
  reason: upjet reports an async failure in a condition of its own.
  observed:
    db:
      like: azure
      status.conditions: [{type: LastAsyncOperation, status: "False", reason: AsyncCreateFailure, message: "async create failed: RoleAssignmentExists"}]
  desired: {db: {like: azure}}
  findings: [risk db]
  says: [already exists]
NameIsSafe:
  reason: Policies are no risk if they store the name, cannot create, or the name is known.
  observed:
    late: {like: roleAssignment, status: <absent>, spec.managementPolicies: [Observe, Create, LateInitialize]}
    observe: {like: roleAssignment, status: <absent>, spec.managementPolicies: [Observe]}
    named: {like: roleAssignment, "@name": reader}
  desired: {late: {like: roleAssignment}, observe: {like: roleAssignment, spec.managementPolicies: [Observe]}, named: {like: roleAssignment, "@name": reader}}
  findings: [warned late spec.managementPolicies]
NoFalseAlarm:
  reason: Another error, a resource that never existed, and a message that is out of date.
  observed:
    denied: {like: vpc, "status.conditions[0]": {type: Synced, status: "False", reason: ReconcileError, message: "observe failed: access denied"}}
    never: {like: azure, status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: "observe failed: 404"}]}
    over: {like: vpc, "status.conditions[0].message": "observe failed: 404"}
  desired: {denied: {like: vpc}, never: {like: azure}, over: {like: vpc}}
LostBeforeItHadAnID:
  observed:
    server: {like: azure, "@create-succeeded": "2026-01-01T10:00:01Z", status.conditions: [{type: Synced, status: "False", message: "observe failed: 404"}]}
  desired: {server: {like: azure}}
  findings: [risk server]
  says: [no longer finds]
TerraformApplyFindsItExists:
  observed:
    server: {like: azure, status.conditions: [{type: LastAsyncOperation, status: "False", reason: ApplyFailure, message: "apply failed: it already exists"}]}
  desired: {server: {like: azure}}
  findings: [risk server]
  says: [already exists]
ReplacementInOlderUpjet:
  observed:
    db: {like: vpc, "status.conditions[0]": {type: Synced, status: "False", message: 'update failed: refuse to update the external resource: cannot change the value of the argument "cidr_block" from "pw-1" to "pw-2"'}}
  desired: {db: {like: vpc}}
  findings: [risk db]
  says: [needs a replacement]
MissingReference:
  reason: A Kubernetes object that the resource reads is missing, not the external resource.
  observed:
    object: {like: object, "@create-succeeded": "2026-01-01T10:00:01Z", "status.conditions[1]": {type: Synced, status: "False", message: 'observe failed: cannot get referenced resource: configmaps "settings" not found'}}
    release: {like: helm, "@create-succeeded": "2026-01-01T10:00:01Z", "status.conditions[1]": {type: Synced, status: "False", message: 'observe failed: cannot get connection details: deployments.apps "db-404" not found'}}
  desired: {object: {like: object}, release: {like: helm}}
NothingToLose:
  reason: An import that never existed, and a create that only started, cannot be lost.
  observed:
    import: {like: import, status: {atProvider: {}, conditions: [&missing {type: Synced, status: "False", reason: ReconcileError, message: "observe failed: external resource does not exist"}]}}
    failed: {like: upjet, "status.conditions[0].message": "observe failed: 404"}
  desired: {import: {like: import}, failed: {like: upjet}}
  pinned: [import, failed]
ImportWithNoIDIsGone:
  observed: {release: {like: helm, status: {atProvider: {revision: 3}, conditions: [*missing]}}}
  desired: {release: {like: helm}}
  findings: [risk release]
  says: [no longer finds]
ImmutableFieldInAnObject:
  reason: Kubernetes refuses such an update for good, as upjet does one that needs a replacement.
  observed:
    job:
      like: object
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'update failed: cannot apply object: Job.batch "migrate" is invalid: spec.template: Invalid value: "pw-in-a-message": field is immutable'}]
    set:
      like: object
      status.conditions: [{type: Synced, status: "False", reason: ReconcileError, message: 'observe failed: StatefulSet.apps "db" is invalid: spec: Forbidden: updates to statefulset spec for fields other than replicas are forbidden'}]
  desired: {job: {like: object}, set: {like: object}}
  findings: [risk job, risk set]
  says: [the update of an immutable field is refused]
