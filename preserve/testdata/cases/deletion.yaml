DataBearing:
  reason: A dropped database is put back with its readiness, and without what the provider owns.
  observed:
    db: {like: rds, spec.forProvider.port: 5432, owners: {provider-aws: ["@name", spec.forProvider.port]}}
    server: {like: azure, status.conditions: [{type: Ready, status: "False"}]}
  want:
    db: {like: rds, metadata.annotations: <absent>, ready: READY_TRUE}
    server: {like: azure, ready: READY_FALSE}
  findings: [held db, held server]
  says: [If allowed, the resource is deleted. Allow with db:delete]
LessServerSetMetadata:
  reason: Status and what the server and controllers set are never applied.
  observed: {db: {like: rds}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db]
Volumes:
  reason: A claim for a volume is not disposable, even inside an Object.
  observed:
    bound: {apiVersion: v1, kind: PersistentVolumeClaim, metadata.name: a, status.phase: Bound}
    pending: {apiVersion: v1, kind: PersistentVolumeClaim, metadata.name: b, status.phase: Pending}
    wrapped: {like: object, spec.forProvider.manifest.kind: PersistentVolumeClaim}
  want:
    bound: {apiVersion: v1, kind: PersistentVolumeClaim, metadata.name: a, ready: READY_TRUE}
    pending: {apiVersion: v1, kind: PersistentVolumeClaim, metadata.name: b, ready: READY_FALSE}
    wrapped: {like: object, spec.forProvider.manifest.kind: PersistentVolumeClaim, ready: READY_TRUE}
  findings: [held bound, held pending, held wrapped]
Disposable:
  reason: A part and a Secret that nothing needs go at once.
  observed: {subnet: {like: gcp}, s: {like: secret}}
  findings: [warned subnet, warned s]
Policies:
  reason: A rule overrides the kind's default.
  input: {rules: [{match: {names: [db]}, deletion: Ignore}, {match: {kinds: [Deployment]}, deletion: Hold}]}
  observed: {db: {like: rds}, app: {like: deployment}}
  want: {app: {like: deployment, ready: READY_TRUE}}
  findings: [held app]
Reject:
  input: {rules: [{deletion: Reject}]}
  xr: {"@allow": "vpc:delete"}
  observed: {vpc: {like: vpc}}
  findings: [rejected vpc]
  fatal: vpc:delete
Allowed:
  reason: An entry that names the resource allows its deletion.
  xr: {"@allow": "db:delete"}
  observed: {db: {like: rds}}
  findings: [allowed db]
AlreadyDeleting:
  observed: {db: {like: rds, metadata.deletionTimestamp: "2026-01-01T00:00:00Z"}}
AnotherKind:
  reason: The old resource keeps its key, unless its own kind is disposable.
  observed: {<<: &rest {app1: &app {like: deployment}, app2: *app, app3: *app, app4: *app, app5: *app}, db: {like: rds}, subnet: {like: gcp}}
  desired: {<<: *rest, db: {like: vpc}, subnet: {like: bucket, metadata.name: other}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db, warned subnet]
Restored:
  reason: After a restore everything is held, even once the provider has failed to connect.
  observed:
    vpc: {like: vpc, status: {conditions: [{type: Synced, status: "False", reason: ReconcileError}]}}
    c: {like: configMap}
  desired: {vpc: {like: vpc}}
  want: {vpc: {"@pin": "42"}, c: {like: configMap, ready: READY_TRUE}}
  findings: [held c]
RestoredAndPutBack:
  reason: A name that is put back before the resource settles is pinned like any other.
  observed: {vpc: {like: vpc, status: <absent>}}
  want: {vpc: {like: vpc, "@pin": "42", ready: READY_FALSE}}
  findings: [held vpc]
StatusCatchesUp:
  reason: The XR's status comes back one reconcile after that of its resources.
  observed: {vpc: {like: vpc}, c: {like: configMap}}
  desired: {composite: {status.vpcID: vpc-0a1b}, vpc: {like: vpc}}
  want: {c: {like: configMap, ready: READY_TRUE}}
  findings: [held c]
StatusHasCaughtUp:
  xr: {status.vpcID: vpc-0a1b}
  observed: {vpc: {like: vpc}, c: {like: configMap}}
  desired: {composite: {status.vpcID: vpc-0a1b}, vpc: {like: vpc}}
  findings: [warned c]
SecretOfAHeldResource:
  reason: The Secret may have the only copy of the held database's password.
  desired: *rest
  observed:
    <<: *rest
    credentials: {like: secret, data.password: b64(pw-live)}
    db: {like: rds}
    other: {like: secret, metadata.name: other}
  want:
    credentials: {like: secret, data.password: b64(pw-live), ready: READY_TRUE}
    db: {like: rds, ready: READY_TRUE}
  pinned: [credentials]
  findings: [held credentials, held db, warned other]
  says: ["The same goes for what waits with it: credentials. Allow with db:delete"]
SecretGoesWithItsResource:
  reason: One entry lets both go.
  xr: {"@allow": "db:delete"}
  observed: {credentials: {like: secret}, db: {like: rds}}
  findings: [allowed db, warned credentials]
SecretOfARenderedResource:
  reason: The database would be left without its password.
  observed: {credentials: {like: secret}, db: {like: rds}}
  desired: {db: {like: rds}}
  want: {credentials: {like: secret, ready: READY_TRUE}}
  findings: [held credentials]
  says: [the resource is deleted while db needs it. Allow with credentials:delete]
SecretNoLongerReferredTo:
  observed: {credentials: {like: secret}, db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.passwordSecretRef.name: other}}
  findings: [warned credentials]
SecretUnderARule:
  input: {rules: [{match: {kinds: [Secret]}, deletion: Warn}]}
  observed: {credentials: {like: secret}, db: {like: rds}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db, warned credentials]
SecretInTheSameNamespace:
  reason: A rendered reference with no namespace means the resource's own.
  desired: {<<: *rest, db: {like: rds}}
  observed:
    <<: *rest
    db: {like: rds, metadata.namespace: shop}
    here: {like: secret, metadata.namespace: shop}
    there: {like: object}
  want: {here: {like: secret, metadata.namespace: shop, ready: READY_TRUE}}
  findings: [held here, warned there]
SecretInAnotherNamespace:
  desired: {<<: *rest, db: {like: rds, spec.forProvider.passwordSecretRef.namespace: apps}}
  observed:
    <<: *rest
    db: {like: rds, spec.forProvider.passwordSecretRef.namespace: apps}
    here: {like: secret}
    there: {like: object}
  want: {there: {like: object, ready: READY_TRUE}}
  findings: [warned here, held there]
SecretReferencesOfOtherShapes:
  reason: References lie in lists too. The provider makes its connection Secret again.
  observed:
    <<: *rest
    a: {like: secret, metadata.name: a}
    b: {like: secret, metadata.name: b}
    c: {like: secret, metadata.name: c}
    map: {like: configMap, metadata.name: a}
    release: &referring
      like: helm
      spec.forProvider.valuesFrom: [{secretKeyRef: {name: a, key: values.yaml}}]
      spec.forProvider.passwordsSecretRef: [{name: b, key: password}]
      spec.writeConnectionSecretToRef: {name: c}
  desired: {<<: *rest, release: *referring}
  want:
    a: {like: secret, metadata.name: a, ready: READY_TRUE}
    b: {like: secret, metadata.name: b, ready: READY_TRUE}
  findings: [held a, held b, warned c, warned map]
SecretNamedAfterItsObject:
  reason: provider-kubernetes gives a manifest with no name that of its Object.
  observed:
    db: {like: rds, spec.forProvider.passwordSecretRef: {namespace: apps, name: orders-object}}
    s: {like: object, spec.forProvider.manifest.metadata.name: <absent>}
  want:
    db: {like: rds, spec.forProvider.passwordSecretRef: {namespace: apps, name: orders-object}, ready: READY_TRUE}
    s: {like: object, spec.forProvider.manifest.metadata.name: <absent>, ready: READY_TRUE}
  findings: [held db, held s]
Containers:
  reason: A namespace or a resource group is not disposable, whatever is known to be inside it.
  desired: *rest
  observed:
    <<: *rest
    apps: &namespace {apiVersion: v1, kind: Namespace, metadata.name: apps}
    empty: {apiVersion: v1, kind: Namespace, metadata.name: shop}
    group: &group {like: azure, apiVersion: azure.m.upbound.io/v1beta1, kind: ResourceGroup, "@name": shop, spec.forProvider: {location: westeurope}}
    server: {like: azure}
    volume: {like: object, spec.forProvider.manifest.kind: PersistentVolumeClaim}
  want:
    apps: {<<: *namespace, ready: READY_TRUE}
    empty: {apiVersion: v1, kind: Namespace, metadata.name: shop, ready: READY_TRUE}
    group: {<<: *group, ready: READY_TRUE}
    server: {like: azure, ready: READY_TRUE}
    volume: {like: object, spec.forProvider.manifest.kind: PersistentVolumeClaim, ready: READY_TRUE}
  findings: [held apps, held empty, held group, held server, held volume]
AnotherKindUnderARule:
  reason: The rule that counts is the one for the kind that would be lost.
  input: {rules: [{match: {kinds: [Subnetwork]}, deletion: Hold}]}
  observed: {net: {like: gcp}}
  desired: {net: {like: vpc}}
  want: {net: {like: gcp, ready: READY_TRUE}}
  findings: [held net]
  says: ['rendered "VPC.ec2.aws.upbound.io". If allowed, the old resource is abandoned']
NotRestored:
  reason: None of these has lost a status that it had.
  observed:
    new: {like: azure, status: <absent>}
    creating: {like: azure, "@create-succeeded": "2026-01-01T10:00:01Z", "status.conditions[0].status": "False"}
    seen: {like: azure, "@create-succeeded": "2026-01-01T10:00:01Z", status: {atProvider: {zone: "1"}}}
    c: {like: configMap, "@create-succeeded": "2026-01-01T10:00:01Z"}
  desired: {new: {like: azure}, creating: {like: azure}, seen: {like: azure}}
  findings: [warned c]
StatusOfAReadyXR:
  reason: A ready XR that gets a new status field is not being restored.
  xr: {status.conditions: [{type: Ready, status: "True"}]}
  observed: {vpc: {like: vpc}, c: {like: configMap}}
  desired: {composite: {status.vpcID: vpc-0a1b}, vpc: {like: vpc}}
  findings: [warned c]
StatusWithNothingCreated:
  observed: {c: {like: configMap}}
  desired: {composite: {status.vpcID: vpc-0a1b}}
  findings: [warned c]
NestedStatusCatchesUp:
  xr: {status.network.cidr: 10.0.0.0/16}
  observed: {vpc: {like: vpc}, c: {like: configMap}}
  desired: {composite: {status.network: {cidr: 10.0.0.0/16, id: vpc-0a1b}}, vpc: {like: vpc}}
  want: {c: {like: configMap, ready: READY_TRUE}}
  findings: [held c]
OnlyWhatThePipelineOwns:
  reason: >-
    The pipeline would own whatever else is put back, and lose it when the template returns. After a restore it
    owns nothing: Crossplane clears the managers, applies, and drops before-first-apply.
  input: {rules: [{deletion: Hold}]}
  xr: {owners: {}}
  observed:
    restored: {like: pvc, metadata.managedFields: [{manager: velero, fieldsV1: &spec {f:spec: {f:accessModes: {}, f:volumeName: {}}}}]}
    cleared: {like: pvc, metadata.managedFields: []}
    first: {like: pvc, metadata.managedFields: [{manager: before-first-apply, fieldsV1: *spec}]}
    second: {like: pvc, owners: {before-first-apply: [spec.volumeName]}}
    nested: {like: xr, spec.crossplane.compositionRevisionRef.name: v7, owners: {crossplane: [spec.crossplane]}}
  want:
    restored: &identity {like: pvc, spec: <absent>, ready: READY_TRUE}
    cleared: *identity
    first: *identity
    second: {like: pvc, ready: READY_TRUE}
    nested: {like: xr, ready: READY_TRUE}
  findings: [held restored, held cleared, held first, held second, held nested]
