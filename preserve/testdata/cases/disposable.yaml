# Everyday work passes at once.
AccessIsRevokedInBulk:
  reason: That is most of the XR, but no deletion waits.
  observed:
    bucket: {like: bucket}
    a: &grant {like: roleAssignment, "@name": a}
    b: *grant
    c: *grant
    user: &user {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: User, metadata.name: ann, "@name": ann}
    key: &key {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: AccessKey, metadata.name: key, spec.forProvider.user: ann}
  desired: {bucket: {like: bucket}}
  findings: [warned a, warned b, warned c, warned user, warned key]
NodeGroupIsRolled:
  reason: It takes its external name from metadata.name, so another one is another resource.
  observed: {blue: &nodes {like: vpc, apiVersion: eks.aws.m.upbound.io/v1beta1, kind: NodeGroup, metadata.name: blue, "@name": blue, owners: {provider: ["@name"]}}}
  desired: {green: {like: vpc, apiVersion: eks.aws.m.upbound.io/v1beta1, kind: NodeGroup, metadata: {name: green}}}
  findings: [warned blue]
AlarmAndIngressAreSwitchedOff:
  observed:
    alarm: {like: vpc, apiVersion: cloudwatch.aws.m.upbound.io/v1beta1, kind: MetricAlarm}
    ingress: {like: object, spec.forProvider.manifest.apiVersion: networking.k8s.io/v1, spec.forProvider.manifest.kind: Ingress}
  findings: [warned alarm, warned ingress]
RuleIsRevokedBesideAVolume:
  reason: They share an API group, but neither names the other. A tag is no reference.
  desired: &rest {app1: &app {like: deployment}, app2: *app, app3: *app, app4: *app, app5: *app, app6: *app}
  observed:
    <<: *rest
    volume: &ebs {like: vpc, kind: EBSVolume, metadata.name: data, "@name": vol-1}
    rule: {like: vpc, kind: SecurityGroupIngressRule, spec.forProvider.tags.for: data}
  want: {volume: {<<: *ebs, ready: READY_TRUE}}
  findings: [held volume, warned rule]

# What is not known to be disposable waits.
UnknownKinds:
  desired: *rest
  observed:
    <<: *rest
    machine: &machine {like: vpc, kind: Instance}
    namespace: &namespace {like: object, spec.forProvider.manifest.kind: Namespace}
    custom: &custom {apiVersion: example.org/v1, kind: Ledger, metadata.name: a}
  want: {machine: {<<: *machine, ready: READY_TRUE}, namespace: {<<: *namespace, ready: READY_TRUE}, custom: {<<: *custom, ready: READY_TRUE}}
  findings: [held machine, held namespace, held custom]
NestedXRs:
  reason: The name of an XR says nothing. Another XR or a Secret inside may have anything, and so may one that lists nothing.
  desired: *rest
  observed:
    <<: *rest
    deep: {like: nested, spec.crossplane.resourceRefs: [{apiVersion: example.org/v1, kind: DatabaseBinding, name: a}], owners: &machinery {crossplane: [spec.crossplane]}}
    secret: {like: nested, spec.crossplane.resourceRefs: [{apiVersion: v1, kind: Secret, name: a}], owners: *machinery}
    policy: {like: nested, kind: StoragePolicy, owners: *machinery}
    empty: {like: nested, kind: StoragePolicy, spec.crossplane.resourceRefs: <absent>, owners: *machinery}
    access: {like: nested, apiVersion: iam.example.org/v1, spec.crossplane.resourceRefs: [{apiVersion: iam.aws.m.upbound.io/v1beta1, kind: Role, name: a}], owners: *machinery}
  want:
    deep: &store {like: nested, ready: READY_TRUE}
    secret: *store
    policy: {<<: *store, kind: StoragePolicy}
    empty: {<<: *store, kind: StoragePolicy}
  findings: [held deep, held secret, held policy, held empty, warned access]
ExternalSecrets:
  reason: One waits while its Secret is read, and one that has drawn its value has the last copy.
  desired: {<<: *rest, db: {like: rds}}
  observed:
    <<: *rest
    db: {like: rds}
    read: &read {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata.name: a, spec.target.name: orders}
    drawn: &drawn {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata.name: b, spec.dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: p}}}]}
    unread: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata.name: c, spec.dataFrom: [{extract: {key: k}}]}
  want: {read: {<<: *read, ready: READY_TRUE}, drawn: {<<: *drawn, ready: READY_TRUE}}
  findings: [held read, held drawn, warned unread]
SecretsThatAreNamedLoosely:
  desired:
    release: &chart {like: helm, spec.forProvider.namespace: apps, spec.forProvider.values.auth.existingSecret: a}
    app: &pulling {like: deployment, spec.template.spec.imagePullSecrets: [{name: b}]}
    ingress: &tls {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata.name: web, spec.tls: [{secretName: c}]}
    <<: *rest
  observed:
    <<: *rest
    release: *chart
    app: *pulling
    ingress: *tls
    a: &a {like: object, spec.forProvider.manifest.metadata.name: a}
    b: &b {like: secret, metadata.name: b}
    c: &c {like: secret, metadata.name: c}
    d: {like: secret, metadata.name: web}
  want: {a: {<<: *a, ready: READY_TRUE}, b: {<<: *b, ready: READY_TRUE}, c: {<<: *c, ready: READY_TRUE}}
  findings: [held a, held b, held c, warned d]
DrawnValueGoesWithItsReader:
  xr: {"@allow": "db:delete"}
  observed: {db: {like: rds}, drawn: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata.name: orders, spec.dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: p}}}]}}
  findings: [allowed db, warned drawn]

# What waits with it.
NamespaceNamesOnlyANamespace:
  reason: The volume is called as the namespace is. That must not hold the revocation of everything in there.
  observed:
    <<: *rest
    volume: &namesake {like: pvc, metadata.name: shop, spec.volumeName: <absent>}
    rule: {like: bucket, apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: SecurityGroupIngressRule, metadata: {name: open, namespace: shop}}
  desired: *rest
  want: {volume: {<<: *namesake, ready: READY_TRUE}}
  findings: [held volume, warned rule]
NamespaceHoldsWhatIsInIt:
  observed:
    <<: *rest
    space: &space {apiVersion: v1, kind: Namespace, metadata.name: apps}
    settings: &inSpace {like: configMap, metadata: {name: inner, namespace: apps}}
  desired: *rest
  want: {space: {<<: *space, ready: READY_TRUE}, settings: {<<: *inSpace, ready: READY_TRUE}}
  findings: [held space, held settings]
FieldSaysWhichNamesakeItMeans:
  reason: All are called web. The Ingress and the binding name what stays, and only the Job means the volume.
  observed:
    <<: *rest
    service: &service {apiVersion: v1, kind: Service, metadata.name: web}
    account: &account {apiVersion: v1, kind: ServiceAccount, metadata.name: web}
    volume: &webVolume {like: pvc, metadata.name: web, spec.volumeName: <absent>}
    ingress: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata.name: web, spec.defaultBackend.service.name: web}
    admin: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata.name: web-admin, subjects: [{kind: ServiceAccount, name: web}]}
    job: &mounts {apiVersion: batch/v1, kind: Job, metadata.name: backup, spec.volumes: [{persistentVolumeClaim: {claimName: web}}]}
  desired: {<<: *rest, service: *service, account: *account}
  want: {volume: {<<: *webVolume, ready: READY_TRUE}, job: {<<: *mounts, ready: READY_TRUE}}
  findings: [held volume, held job, warned ingress, warned admin]
FieldMayFitSeveralNamesakes:
  reason: serviceAccountName also fits the Service that stays. The held StatefulSet keeps its account all the same.
  observed:
    <<: *rest
    service: *service
    account: *account
    set: &set {apiVersion: apps/v1, kind: StatefulSet, metadata.name: store, spec.template.spec.serviceAccountName: web}
  desired: {<<: *rest, service: *service}
  want: {set: {<<: *set, ready: READY_TRUE}, account: {<<: *account, ready: READY_TRUE}}
  findings: [held set, held account]
FieldHasOnlyTheLastWordOfAKind:
  reason: Namesakes that stay have the whole kinds Instance and Secret. The user and the ExternalSecret still belong to the held database.
  observed:
    <<: *rest
    cache: &cache {like: gcp, kind: Instance, metadata.name: app}
    stored: &stored {like: gcp, kind: Secret, metadata.name: app}
    db: &cloudSQL {like: gcp, apiVersion: sql.gcp.upbound.io/v1beta2, kind: DatabaseInstance, metadata.name: app, spec.forProvider.rootPasswordSecretRef.name: app}
    login: &login {like: gcp, apiVersion: sql.gcp.upbound.io/v1beta2, kind: User, metadata.name: login, spec.forProvider.instanceRef.name: app}
    password: &fetched {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata.name: app}
  desired: {<<: *rest, cache: *cache, stored: *stored}
  want: {db: {<<: *cloudSQL, ready: READY_TRUE}, login: {<<: *login, ready: READY_TRUE}, password: {<<: *fetched, ready: READY_TRUE}}
  findings: [held db, held login, held password]
FieldSaysNothingOfANameInsideItsText:
  reason: The field is called policy, but the name in it is the table's.
  observed:
    <<: *rest
    table: &table {like: bucket, apiVersion: dynamodb.aws.m.upbound.io/v1beta1, kind: Table, metadata.name: app}
    policy: &tablePolicy {like: bucket, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: Policy, metadata.name: app, spec.forProvider.policy: "arn:aws:dynamodb:*:*:table/app"}
  desired: *rest
  want: {table: {<<: *table, ready: READY_TRUE}, policy: {<<: *tablePolicy, ready: READY_TRUE}}
  findings: [held table, held policy]
WhatNamesItAndWhatItNames:
  reason: The subnet names the network, and the route names the subnet's table. The network names its flow log's role.
  desired: *rest
  observed:
    <<: *rest
    vpc: &vpc {like: vpc, spec.forProvider.role: "arn:aws:iam::1:role/logs"}
    subnet: &subnet {like: vpc, kind: Subnet, metadata.name: a, "@name": subnet-1, spec.forProvider.vpcId: vpc-0a1b}
    link: &link {like: vpc, kind: RouteTableAssociation, metadata.name: b, "@name": b, spec.forProvider.subnetIdRef.name: a}
    role: &role {like: vpc, apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, metadata.name: c, "@name": logs}
    other: {like: vpc, kind: Subnet, metadata.name: d, "@name": subnet-2, spec.forProvider.vpcId: vpc-0a1b-2}
  want: {vpc: {<<: *vpc, ready: READY_TRUE}, subnet: {<<: *subnet, ready: READY_TRUE}, link: {<<: *link, ready: READY_TRUE}, role: {<<: *role, ready: READY_TRUE}}
  findings: [held vpc, held subnet, held link, held role, warned other]
  says: ["what waits with it: link, role, subnet. Allow with vpc:delete"]
ItsUsages:
  reason: An earlier step makes a Usage only for what is rendered.
  desired: *rest
  observed: {<<: *rest, db: {like: rds}, usage: &usage {like: usage, metadata.name: u, spec.of.resourceRef.name: orders-db}}
  want: {db: {like: rds, ready: READY_TRUE}, usage: {<<: *usage, ready: READY_TRUE}}
  findings: [held db, held usage]
NothingIsCreatedWhileMostOfTheXRWaits:
  observed: {db: {like: rds}, settings: {like: configMap}}
  desired: {volume: {like: pvc}}
  want: {db: {like: rds, ready: READY_TRUE}, settings: {like: configMap, ready: READY_TRUE}, volume: null}
  findings: [held db, held settings, held volume]
OnlyTheSameChartIsASuccessor:
  observed: {<<: *rest, old: {like: helm}}
  desired: {<<: *rest, new: {like: helm, metadata.name: new}, cache: {like: helm, metadata.name: cache, spec.forProvider.chart.name: redis}}
  want: {old: {like: helm, ready: READY_TRUE}, new: null}
  findings: [held old, held new]
SuccessorInTheTwinGroup:
  observed: {<<: *rest, old: {like: bucket, apiVersion: s3.aws.upbound.io/v1beta1}}
  desired: {<<: *rest, new: {like: bucket}}
  want: {old: {like: bucket, apiVersion: s3.aws.upbound.io/v1beta1, ready: READY_TRUE}, new: null}
  findings: [held old, held new]
WhatWaitsWithARenamedResourceIsNotDoubled:
  reason: Once both policies were live, no entry in moved could join them.
  observed: {<<: *rest, old: {like: bucket}, old-policy: {like: bucket, kind: BucketPolicy, metadata.name: p}}
  desired: {<<: *rest, new: {like: bucket, metadata.name: <absent>}, new-policy: {like: bucket, kind: BucketPolicy, metadata.name: <absent>}}
  want: {old: {like: bucket, ready: READY_TRUE}, old-policy: {like: bucket, kind: BucketPolicy, metadata.name: p, ready: READY_TRUE}, new: null, new-policy: null}
  findings: [held old, held old-policy, held new, held new-policy]
  says: ['moved: [{from: "old", to: "new"}, {from: "old-policy", to: "new-policy"}]']

# Parts.
RenamedRole:
  reason: The new key has its external name, so deleting the old key would delete the role of both.
  observed: {<<: *rest, old: *role}
  desired: {<<: *rest, new: {like: vpc, apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, metadata.name: <absent>, "@name": logs, spec.forProvider.description: edited}}
  want: {old: {<<: *role, ready: READY_TRUE}, new: null}
  findings: [held old, held new]
  says: ['add moved: [{from: "old", to: "new"}]']
RenamedRoleUnderARule:
  reason: A rule that holds it must not protect it less than none does.
  input: {rules: [{deletion: Hold}]}
  observed: {<<: *rest, old: *role}
  desired: {<<: *rest, new: {like: vpc, apiVersion: iam.aws.upbound.io/v1beta1, kind: Role, metadata.name: other, "@name": logs, spec.forProvider.description: edited}}
  want: {old: {<<: *role, ready: READY_TRUE}, new: null}
  findings: [held old, held new]
ClosedGate:
  reason: A part waits while a resource of its API group is not ready. Its Usage stays, but access is still revoked.
  observed:
    <<: *rest
    vpc: &unready {like: vpc, "status.conditions[1].status": "False"}
    group: &group {like: vpc, kind: SecurityGroup, metadata.name: a, "@name": sg-1}
    usage: &ofGroup {like: usage, metadata.name: u, spec.of.resourceRef.name: a}
    rule: {like: vpc, kind: SecurityGroupRule, metadata.name: b, spec.forProvider.securityGroupId: sg-1}
    user: *user
  desired: {<<: *rest, vpc: {like: vpc}}
  want: {group: {<<: *group, ready: READY_TRUE}, usage: {<<: *ofGroup, ready: READY_TRUE}}
  findings: [held group, held usage, warned rule, warned user]
  says: ["only because vpc is not ready, and goes once that is"]
ClosedGateThatItNames:
  reason: A part that names what is not ready keeps its links too. Without its routes, the table would be of no use.
  observed:
    <<: *rest
    vpc: *unready
    table: &table {like: gcp, kind: RouteTable, metadata.name: table, spec.forProvider.network: vpc-0a1b}
    route: &route {like: gcp, kind: Route, metadata.name: route, spec.forProvider.tableRef.name: table}
  desired: {<<: *rest, vpc: {like: vpc}}
  want: {table: {<<: *table, ready: READY_TRUE}, route: {<<: *route, ready: READY_TRUE}}
  findings: [held table, held route]
KeyIsRevokedWhileAnotherUserIsNotReady:
  reason: That is most of the XR, but a shared API group holds nothing besides the part.
  observed: {ann: *user, key: *key, bob: {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: User, "status.conditions[1].status": "False"}}
  desired: {bob: {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: User}}
  want: {ann: {<<: *user, ready: READY_TRUE}}
  findings: [held ann, warned key]
ClosedGateDropsMostOfTheXR:
  observed: {vpc: *unready, subnet: *subnet, settings: {like: configMap}}
  desired: {vpc: {like: vpc}}
  want: {subnet: {<<: *subnet, ready: READY_TRUE}, settings: {like: configMap, ready: READY_TRUE}}
  findings: [held subnet, held settings]

# Keys that are positions.
ShiftedByName:
  reason: The first of three buckets is removed. The entry would delete one that is still rendered.
  xr: {"@allow": "b-2:delete, b-0:external-name=invoices"}
  observed: {b-0: &scratch {like: bucket, metadata.name: a, "@name": scratch}, b-1: &invoices {like: bucket, metadata.name: b, "@name": invoices}, b-2: &logs {like: bucket, metadata.name: c, "@name": logs}}
  desired: {b-0: {like: bucket, metadata.name: <absent>, "@name": invoices}, b-1: {like: bucket, metadata.name: <absent>, "@name": logs}}
  want: {b-0: {<<: *scratch, ready: READY_TRUE}, b-1: {<<: *invoices, ready: READY_TRUE}, b-2: {<<: *logs, ready: READY_TRUE}}
  findings: [held b-0, held b-1, held b-2]
  says: ["although it is now rendered as b-1", "Key such resources by name"]
ShiftedBySpec:
  observed: {db-0: &small {like: azure, metadata.name: a}, db-1: &large {like: azure, metadata.name: b, spec.forProvider.storageMb: 500}}
  desired: {db-0: {like: azure, metadata.name: <absent>, spec.forProvider.storageMb: 500}}
  want: {db-0: {<<: *small, ready: READY_TRUE}, db-1: {<<: *large, ready: READY_TRUE}}
  findings: [held db-0, held db-1]
ShiftedByObjectName:
  reason: Crossplane keeps the name of the first volume, and would delete the second.
  observed: {v-0: &first {like: pvc, metadata.name: a, spec.volumeName: <absent>}, v-1: &second {like: pvc, metadata.name: b, spec.volumeName: <absent>}}
  desired: {v-0: *second}
  want: {v-0: {<<: *first, ready: READY_TRUE}, v-1: {<<: *second, ready: READY_TRUE}}
  findings: [held v-0, held v-1]
ShiftedByIdentifier:
  reason: The specs differ, because each has its position in it. No entry deletes the Secret of the second database either.
  xr: {"@allow": "s-1:delete"}
  observed:
    db-0: &scratchDB {like: azure, metadata.name: db-0, spec.forProvider.identifier: scratch, spec.writeConnectionSecretToRef.name: conn-0}
    db-1: &ordersDB {like: azure, metadata.name: db-1, spec.forProvider.identifier: orders, spec.writeConnectionSecretToRef.name: conn-1}
    s-1: &itsSecret {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}
  desired: {db-0: {like: azure, metadata.name: db-0, spec.forProvider.identifier: orders, spec.writeConnectionSecretToRef.name: conn-0}}
  want: {db-0: {<<: *scratchDB, ready: READY_TRUE}, db-1: {<<: *ordersDB, ready: READY_TRUE}, s-1: {<<: *itsSecret, ready: READY_TRUE}}
  pinned: [s-1]
  findings: [held db-0, held db-1, held s-1]
SettingsShiftWithTheirBuckets:
  reason: The rule of the second bucket must not expire the objects of the first.
  observed:
    b-0: *scratch
    b-1: *invoices
    rule-0: &keep {like: bucket, kind: BucketLifecycleConfiguration, metadata.name: r0, spec.forProvider.days: 3650}
    rule-1: &expire {like: bucket, kind: BucketLifecycleConfiguration, metadata.name: r1, spec.forProvider.days: 1}
  desired: {b-0: *invoices, rule-0: {like: bucket, kind: BucketLifecycleConfiguration, metadata.name: r0, spec.forProvider.days: 1}}
  want: {b-0: {<<: *scratch, ready: READY_TRUE}, b-1: {<<: *invoices, ready: READY_TRUE}, rule-0: {<<: *keep, ready: READY_TRUE}, rule-1: {<<: *expire, ready: READY_TRUE}}
  findings: [held b-0, held b-1, held rule-0, held rule-1]
ShiftedUsers:
  reason: A user is disposable, but to remove ann must not delete bob.
  observed: {u-0: *user, u-1: &bob {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: User, metadata.name: bob, "@name": bob}}
  desired: {u-0: *bob}
  want: {u-0: {<<: *user, ready: READY_TRUE}, u-1: {<<: *bob, ready: READY_TRUE}}
  findings: [held u-0, held u-1]
ShiftedUsersThatAreNamedByTheirObjects:
  reason: The provider took bob's external name from metadata.name, so the render need not repeat it.
  observed: {u-0: *user, u-1: *bob}
  desired: {u-0: {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: User, metadata.name: bob, "@name": <absent>}}
  want: {u-0: {<<: *user, ready: READY_TRUE}, u-1: {<<: *bob, ready: READY_TRUE}}
  findings: [held u-0, held u-1]
ShiftedByTheNameInItsParameters:
  reason: The specs differ, because each has its position in it.
  xr: {"@allow": "q-1:delete"}
  observed:
    q-0: &scratchQueue {like: bucket, kind: Queue, metadata.name: q-0, spec.forProvider: {name: scratch, tags: {index: "0"}}}
    q-1: &invoiceQueue {like: bucket, kind: Queue, metadata.name: q-1, spec.forProvider: {name: invoices, tags: {index: "1"}}}
  desired: {q-0: {<<: *scratchQueue, spec.forProvider.name: invoices}}
  want: {q-0: {<<: *scratchQueue, ready: READY_TRUE}, q-1: {<<: *invoiceQueue, ready: READY_TRUE}}
  findings: [held q-0, held q-1]
LastOfEqualsIsRemoved:
  reason: The first has had that spec all along, so nothing has shifted.
  xr: {"@allow": "db-1:delete"}
  observed: {db-0: *small, db-1: {like: azure, metadata.name: b}}
  desired: {db-0: *small}
  findings: [allowed db-1]

# A tenant can write resourceRefs.
OnlyListed:
  reason: To put it back would make the XR its controller. Crossplane deletes nothing that has none.
  input: {rules: [{deletion: Hold}]}
  xr: &real {metadata.uid: mine, owners: {}}
  observed:
    orphan: {like: bucket, metadata.name: theirs, owners: {}}
    controlled: {like: bucket, "@controller": mine, owners: {}}
    applied:
      like: bucket
      metadata.managedFields: [{manager: apiextensions.crossplane.io/composed/f704a4415d40ba94a4bfc212e86e326317713467efeb803a43b0b728294a3620, fieldsV1: {f:spec: {f:forProvider: {f:region: {}}}}}]
  want: {controlled: &held {like: bucket, ready: READY_TRUE}, applied: *held}
  findings: [warned orphan, held controlled, held applied]
  says: [it is left alone]
NoControllerInARestore:
  xr: *real
  observed: {vpc: {like: vpc, status: <absent>, "@name": <absent>, owners: {}}}
  want: {vpc: {like: vpc, metadata.annotations: <absent>, ready: READY_FALSE}}
  findings: [held vpc]
