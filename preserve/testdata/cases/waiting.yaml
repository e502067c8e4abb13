# What names a waiting value waits with it.
NothingIsCreatedInARegionThatWaits:
  reason: After the revert it would be held there. What names it waits too, and the rest is created.
  observed: {db: {like: rds}}
  desired:
    db: &moved {like: rds, spec.forProvider.region: eu-west-1}
    logs: {like: bucket, "@name": logs, spec.forProvider.region: eu-west-1}
    policy: {like: configMap, metadata.name: policy, data.resource: "arn:aws:s3:::logs/*"}
    volume: {like: pvc, metadata.name: data, metadata.labels.zone: eu-west-1b}
    elsewhere: {like: bucket, metadata.name: logs-2, spec.forProvider.region: eu-west-10}
  want: {db: &stays {spec.forProvider.region: us-east-1}, logs: null, policy: null, volume: null}
  findings: [held db spec.forProvider.region, held logs, held policy, held volume]
  says: ["it is not created, because it names something that waits"]
NothingIsCreatedInAnAccountThatWaits:
  reason: With no reference, a new resource gets the account default too.
  observed: {db: {like: rds}}
  desired:
    db: {like: rds, spec.providerConfigRef.name: default}
    logs: {like: bucket}
    other: {like: bucket, metadata.name: other, spec.providerConfigRef.name: production}
    settings: {like: configMap, data.mode: default}
  want: {db: {spec.providerConfigRef.name: production}, logs: null}
  findings: [held db spec.providerConfigRef.name, held logs]
NewResourceUnderItsOwnPolicy:
  input: {rules: [{match: {names: [logs]}, region: Ignore}]}
  observed: {db: {like: rds}}
  desired: {db: *moved, logs: {like: bucket, spec.forProvider.region: eu-west-1}}
  want: {db: *stays}
  findings: [held db spec.forProvider.region]
NewFieldStaysOut:
  reason: A new field that replaces nothing stays out, and the other changes apply.
  observed: {db: {like: rds}, s: {like: secret, data.a: b64(a)}}
  desired:
    composite: {status.where: eu-west-1, connectionDetails: {region: eu-west-1, port: "5432"}}
    db: *moved
    s: {like: secret, metadata.labels: {region: eu-west-1, team: shop}, data: {a: b64(a), b: b64(b), region: b64(eu-west-1)}}
  want:
    composite: {status: <absent>, connectionDetails: {region: <absent>}}
    db: *stays
    s: {metadata.labels: {team: shop}, data.region: <absent>}
  findings:
  - held db spec.forProvider.region
  - held composite status.where
  - held composite connectionDetails.region
  - held s metadata.labels.region
  - held s data.region
ResourceThatCannotDoWithoutItStaysWhole:
  reason: A flag without its value, half an object, or neither the old key nor the new one is a state that nobody has rendered.
  observed:
    db: {like: rds}
    args: &serving {like: deployment, "spec.template.spec.containers[0].args": [serve]}
    object: {like: vpc}
    renamed: &oldKey {like: configMap, data.REGION: us-east-1}
  desired:
    db: *moved
    args: {like: deployment, "spec.template.spec.containers[0].args": [serve, --region, eu-west-1]}
    object: {like: vpc, spec.forProvider.replica: {region: eu-west-1, size: 2}}
    renamed: {like: configMap, data.AWS_REGION: eu-west-1}
  want: {db: *stays, args: {<<: *serving, ready: READY_TRUE}, object: {like: vpc, ready: READY_TRUE}, renamed: {<<: *oldKey, ready: READY_TRUE}}
  findings:
  - held db spec.forProvider.region
  - held args spec.template.spec.containers[0].args[2]
  - held object spec.forProvider.replica.region
  - held renamed data.AWS_REGION
RenamedJobWaitsWithItsStrings:
  reason: A new Job with the old host could never be given the new one.
  observed:
    db: {like: rds, spec.forProvider.identifier: orders-a}
    job: &job {like: object, spec.forProvider.manifest: {apiVersion: batch/v1, kind: Job, metadata: {name: migrate-1}, spec: {host: orders-a.example.org}}}
  desired:
    db: {like: rds, spec.forProvider.identifier: orders-b}
    job: {like: object, spec.forProvider.manifest: {apiVersion: batch/v1, kind: Job, metadata: {name: migrate-2}, spec: {host: orders-b.example.org}}}
  want: {db: {spec.forProvider.identifier: orders-a}, job: {<<: *job, ready: READY_TRUE}}
  findings: [held db spec.forProvider.identifier, held job spec.forProvider.manifest.spec.host]
ShortWordsCountOnlyByThemselves:
  observed: {bucket: {like: gcp, kind: Bucket, spec.forProvider.region: EU}, c: {like: configMap, data: {image: a, note: b}}}
  desired: {bucket: {like: gcp, kind: Bucket, spec.forProvider.region: US}, c: {like: configMap, data: {image: us-docker.example.org/app, note: we use this}}}
  want: {bucket: {spec.forProvider.region: EU}}
  findings: [held bucket spec.forProvider.region]
WhatAKeptValueNamesStays:
  reason: The Release goes on reading its values, and the database using its ProviderConfig.
  observed:
    release: &reading {like: helm, spec.forProvider.valuesFrom: [{configMapKeyRef: {name: values}}]}
    values: &values {like: configMap, metadata.name: values}
    db: {like: rds}
    config: &config {apiVersion: aws.m.upbound.io/v1beta1, kind: ClusterProviderConfig, metadata.name: production}
    other: {like: configMap, metadata.name: other}
    a: &bystander {like: deployment}
    b: *bystander
  desired: {release: {like: helm, spec.forProvider.chart.name: mysql}, db: {like: rds, spec.providerConfigRef.name: staging}, a: *bystander, b: *bystander}
  want: {release: {<<: *reading, ready: READY_TRUE}, values: {<<: *values, ready: READY_TRUE}, db: {like: rds}, config: {<<: *config, ready: READY_TRUE}}
  findings: [held release spec.forProvider.chart.name, held values, held db spec.providerConfigRef.name, held config, warned other]
StringThatHadItBefore:
  reason: A replica is in that region already, so its strings do not newly name it.
  observed: {db: {like: rds}, c: {like: configMap, data.replica: a.eu-west-1.example.org}}
  desired: {db: *moved, c: {like: configMap, data.replica: b.eu-west-1.example.org}}
  want: {db: *stays}
  findings: [held db spec.forProvider.region]
PasswordDoesNotMoveIntoAStringThatWaits:
  reason: The URL stays as it is, so the key has the last copy.
  observed: {db: {like: rds}, s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk), url: "b64(pg://db.us-east-1.example.org)"}}}
  desired: {db: *moved, s: {like: secret, data.url: "b64(pg://app:pw-Lq8vN2xTz5Rk@db.eu-west-1.example.org)"}}
  want: {db: *stays, s: {data.url: "b64(pg://db.us-east-1.example.org)", data.password: b64(pw-Lq8vN2xTz5Rk)}}
  pinned: [s]
  seen: [asked s data.url]
  findings: [held db spec.forProvider.region, held s data.password, first_sight s data.url]
PasswordDoesNotMoveIntoAResourceThatWaits:
  desired: {<<: &rest {app1: &app {like: deployment}, app2: *app, app3: *app}, db: &keyless {<<: *moved, spec.forProvider.passwordSecretRef: <absent>}, release: {like: helm, spec.forProvider.values: {password: pw-Lq8vN2xTz5Rk, region: eu-west-1}}}
  observed: {<<: *rest, db: {like: rds, spec.forProvider.passwordSecretRef: <absent>}, s: &secret {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}}
  want: {db: *stays, release: null, s: {<<: *secret, ready: READY_TRUE}}
  pinned: [s]
  findings: [held db spec.forProvider.region, held release, held s]
AppStaysOnItsVolume:
  observed:
    <<: *rest
    data: {like: pvc, metadata.name: data, spec.volumeName: <absent>}
    app: {like: deployment, spec.template.spec.volumes: &onData [{name: d, persistentVolumeClaim: {claimName: data}}]}
  desired:
    <<: *rest
    storage: {like: pvc, metadata.name: storage}
    app: {like: deployment, spec.template.spec.volumes: [{name: d, persistentVolumeClaim: {claimName: storage}}]}
  want: {data: {like: pvc, metadata.name: data, ready: READY_TRUE}, storage: null, app: {spec.template.spec.volumes: *onData}}
  findings: [held data, held storage, "held app spec.template.spec.volumes[0].persistentVolumeClaim.claimName"]
OldOneStaysWhileItsReplacementWaits:
  reason: To delete the one and not create the other would be worse than the render.
  observed: {<<: *rest, db: {like: rds}, old: &old {like: configMap, metadata.name: old}}
  desired: {<<: *rest, db: *moved, new: {like: configMap, metadata.name: new, data.region: eu-west-1}}
  want: {db: *stays, old: {<<: *old, ready: READY_TRUE}, new: null}
  findings: [held db spec.forProvider.region, held old, held new]
AnotherKindIsNotCreatedThereEither:
  observed: {<<: *rest, db: {like: rds}, store: {like: configMap}}
  desired: {<<: *rest, db: *moved, store: {like: bucket, spec.forProvider.region: eu-west-1}}
  want: {db: *stays, store: {like: configMap, ready: READY_TRUE}}
  findings: [held db spec.forProvider.region, held store]

# Crossplane keeps the live metadata.name.
ReferencesGetTheLiveName:
  observed:
    volume: {like: pvc, metadata.name: data}
    group: {like: azure, apiVersion: azure.upbound.io/v1beta1, kind: ResourceGroup, metadata.name: shop}
    server: {like: azure, spec.forProvider.resourceGroupNameRef.name: shop}
    app: {like: deployment, spec.template.spec.volumes: *onData}
  desired:
    volume: {like: pvc, metadata.name: storage}
    group: {like: azure, apiVersion: azure.upbound.io/v1beta1, kind: ResourceGroup, metadata.name: store}
    server: {like: azure, spec.forProvider.resourceGroupNameRef.name: store}
    added: {like: azure, metadata.name: added, spec.forProvider.resourceGroupNameRef.name: store}
    app: {like: deployment, spec.template.spec.volumes: [{name: d, persistentVolumeClaim: {claimName: storage}}]}
  want:
    server: &inShop {spec.forProvider.resourceGroupNameRef.name: shop}
    added: *inShop
    app: {spec.template.spec.volumes: *onData}
  findings:
  - warned server spec.forProvider.resourceGroupNameRef.name
  - warned added spec.forProvider.resourceGroupNameRef.name
  - warned app spec.template.spec.volumes[0].persistentVolumeClaim.claimName
  says: ["it names volume by its live name, which Crossplane keeps"]
OtherStringsWithThatNameAreNoReferences:
  reason: One is a label, one refers to another kind, and the new ConfigMap does get the name.
  observed: {volume: {like: pvc, metadata.name: data}, settings: {like: configMap}, app: *app}
  desired:
    volume: {like: pvc, metadata.name: storage}
    settings: {like: configMap, metadata.name: storage}
    added: {like: configMap, metadata.name: storage}
    app:
      like: deployment
      metadata.labels.claimName: storage
      spec.template.spec.serviceAccountName: storage
      spec.template.spec.volumes: [{name: storage, configMap: {name: storage}}]
ReferencesByTheirKind:
  reason: The whole kind must be in the field's words, or beside it. A VPC is not in providerConfigRef, nor a security group in dbSubnetGroupNameRef.
  observed:
    vpc: {like: vpc}
    group: {like: vpc, kind: SecurityGroup, metadata.name: orders-sg}
    subnets: {like: vpc, kind: SubnetGroup, metadata.name: orders-subnets}
  desired:
    vpc: {like: vpc, metadata.name: orders}
    group: {like: vpc, kind: SecurityGroup, metadata.name: orders}
    subnets: {like: vpc, kind: SubnetGroup, metadata.name: orders}
    db: {like: rds, spec.providerConfigRef.name: orders, spec.forProvider.dbSubnetGroupNameRef.name: orders, spec.forProvider.vpcSecurityGroupIdRefs: [{name: orders}]}
    usage: {like: usage, spec.of.kind: VPC}
  want:
    db: {spec.forProvider.dbSubnetGroupNameRef.name: orders-subnets, spec.forProvider.vpcSecurityGroupIdRefs: [{name: orders-sg}]}
    usage: {spec.of.resourceRef.name: orders-vpc}
  findings:
  - warned db spec.forProvider.dbSubnetGroupNameRef.name
  - warned db spec.forProvider.vpcSecurityGroupIdRefs[0].name
  - warned usage spec.of.resourceRef.name
ReferencesToOtherPlaces:
  reason: An Object may be for another cluster, and the other reference has a namespace of its own.
  observed: {s: {like: secret, metadata.name: tls-old}}
  desired:
    s: {like: secret, metadata.name: tls}
    remote: {like: object, spec.forProvider.manifest: {apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {tls: [{secretName: tls}]}}}
    db: {like: rds, spec.forProvider.passwordSecretRef: {name: tls, namespace: other}}
ReaderOfAConnectionSecretThatIsNotWritten:
  reason: The new database is not created, so pods that read its Secret could not start.
  observed:
    db: &writesOld {like: rds, spec.writeConnectionSecretToRef.name: db-conn}
    app: &readsOld {like: deployment, "spec.template.spec.containers[0].envFrom": [{secretRef: {name: db-conn}}]}
  desired:
    database: {like: rds, metadata: <absent>, spec.writeConnectionSecretToRef.name: database-conn}
    app: {like: deployment, "spec.template.spec.containers[0].envFrom": [{secretRef: {name: database-conn}}]}
  want: {database: null, db: {<<: *writesOld, ready: READY_TRUE}, app: {<<: *readsOld, ready: READY_TRUE}}
  findings: [held db, held database, "held app spec.template.spec.containers[0].envFrom[0].secretRef.name"]
UserOfAQueueThatIsNotCreated:
  reason: Where the provider chooses the external name, the name that people use is a parameter.
  observed: {q: &jobs {like: bucket, kind: Queue, spec.forProvider.name: jobs}, c: {like: configMap, data.queue: jobs}}
  desired: {queue: {like: bucket, kind: Queue, metadata: <absent>, spec.forProvider.name: tasks}, c: {like: configMap, data.queue: tasks}}
  want: {queue: null, q: {<<: *jobs, ready: READY_TRUE}, c: {data.queue: jobs}}
  findings: [held q, held queue, held c data.queue]
SelectorOfAKindThatIsNotCreated:
  reason: The expiry is meant for the new bucket, and could select only the held one. A selector of another kind, or of pods, is created.
  observed: {archive: {like: bucket}, c: {like: configMap}}
  desired:
    c: {like: configMap}
    scratch: {like: bucket, metadata.name: scratch}
    expiry: {like: bucket, kind: BucketLifecycleConfiguration, metadata.name: expiry, spec.forProvider.bucketSelector.matchControllerRef: true}
    events: {like: bucket, apiVersion: firehose.aws.m.upbound.io/v1beta1, kind: Stream, metadata.name: events, spec.forProvider.target: [{bucketArnSelector: {matchLabels: {use: scratchpad}}}]}
    subnet: {like: bucket, kind: Subnet, metadata.name: subnet, spec.forProvider.vpcIdSelector.matchControllerRef: true}
    chart: {like: helm, spec.forProvider.values.bucketSelector.matchLabels.app: web}
  want: {archive: {like: bucket, ready: READY_TRUE}, scratch: null, expiry: null, events: null}
  findings: [held archive, held scratch, held expiry, held events]
  says: ["it is not created, because it may select something that waits"]
SelectorHasOnlyTheLastWordOfAKind:
  observed: {server: {like: azure}, c: {like: configMap}}
  desired:
    c: {like: configMap}
    postgres: {like: azure, metadata.name: postgres}
    rule: {like: azure, kind: FlexibleServerFirewallRule, metadata.name: rule, spec.forProvider.serverIdSelector.matchControllerRef: true}
  want: {server: {like: azure, ready: READY_TRUE}, postgres: null, rule: null}
  findings: [held server, held postgres, held rule]
SelectorOfAnotherAPIGroup:
  reason: A log group is no security group, so the rule is replaced at once.
  observed:
    c: {like: configMap}
    d: {like: configMap}
    logs: &logGroup {like: bucket, apiVersion: cloudwatchlogs.aws.m.upbound.io/v1beta1, kind: Group, metadata.name: logs}
    open: {like: vpc, kind: SecurityGroupRule, metadata.name: open}
  desired:
    c: {like: configMap}
    d: {like: configMap}
    audit: {like: bucket, apiVersion: cloudwatchlogs.aws.m.upbound.io/v1beta1, kind: Group, metadata.name: audit}
    narrow: {like: vpc, kind: SecurityGroupRule, metadata: <absent>, spec.forProvider.securityGroupIdSelector.matchControllerRef: true}
  want: {logs: {<<: *logGroup, ready: READY_TRUE}, audit: null}
  findings: [held logs, held audit, warned open]

# Readers of what a Secret does not get.
ReaderOfARenamedKey:
  reason: The new key is not written, so a pod that read it could not start. The readers of other Secrets have nothing to wait for.
  observed:
    s: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}
    app: &reader {like: deployment, spec.env: [{name: A, valueFrom: {secretKeyRef: {name: orders, key: password}}}]}
    mounts: &mounts {like: deployment, metadata.name: b, spec.volumes: [{name: v, secret: {secretName: orders, items: [{key: password, path: p}]}}]}
    chart: &chartReads {like: helm, spec.forProvider.namespace: shop, spec.forProvider.values: {existingSecret: orders, secretKeys: {passwordKey: password}}}
    nearer: {like: helm, metadata.name: c, spec.forProvider.namespace: shop, spec.forProvider.values: {existingSecret: orders, redis: {existingSecret: other, passwordKey: a}}}
    elsewhere: {like: rds, spec.forProvider.passwordSecretRef: {namespace: platform, name: orders, key: password}}
  desired:
    s: {like: secret, data.db-password: b64(pw-Hd4sB9cYf6Jp)}
    app: {like: deployment, spec.replicas: 3, spec.env: [{name: B, valueFrom: {secretKeyRef: {name: orders, key: db-password}}}]}
    mounts: {like: deployment, metadata.name: b, spec.volumes: [{name: v, secret: {secretName: orders, items: [{key: db-password, path: p}]}}]}
    chart: {like: helm, spec.forProvider.namespace: shop, spec.forProvider.values: {existingSecret: orders, secretKeys: {passwordKey: db-password}}}
    nearer: {like: helm, metadata.name: c, spec.forProvider.namespace: shop, spec.forProvider.values: {existingSecret: orders, redis: {existingSecret: other, passwordKey: db-password}}}
    elsewhere: {like: rds, spec.forProvider.passwordSecretRef: {namespace: platform, name: orders, key: db-password}}
  want:
    s: {data: {password: b64(pw-Lq8vN2xTz5Rk)}}
    app: {<<: *reader, spec.replicas: 2, ready: READY_TRUE}
    mounts: {<<: *mounts, ready: READY_TRUE}
    chart: {<<: *chartReads, ready: READY_TRUE}
  pinned: [s]
  findings: [held app, held chart, held mounts, held s data.db-password, held s data.password]
  says: ["To keep the value, first render it under both names"]
ReaderOfARenamedSecret:
  reason: The new Secret is not created. With only its name kept, the database would read a key that the old one lacks.
  observed:
    old: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}
    db: {like: rds, spec.forProvider.passwordSecretRef: {name: orders, key: password}}
  desired:
    new: {like: secret, metadata.name: orders-db, data.db-password: b64(pw-Hd4sB9cYf6Jp)}
    db: {like: rds, spec.forProvider.passwordSecretRef: {name: orders-db, key: db-password}}
  want:
    old: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk), "@pin": "42", ready: READY_TRUE}
    new: null
    db: {spec.forProvider.passwordSecretRef: {name: orders, key: password}, ready: READY_TRUE}
  findings: [held db, held db spec.forProvider.passwordSecretRef.name, held new, held old]
PasswordGivesWayToASecretThatWaits:
  reason: The chart would prefer the Secret, which is not created.
  observed: {chart: {like: helm, spec.forProvider.namespace: shop, spec.forProvider.values.auth: {username: app, password: pw-Lq8vN2xTz5Rk}}}
  desired:
    chart: {like: helm, spec.forProvider.namespace: shop, spec.forProvider.values.auth: {username: app, existingSecret: orders}}
    s: {like: secret, data.password: b64(pw-Hd4sB9cYf6Jp)}
  want:
    chart: {spec.forProvider.values.auth: {username: app, password: pw-Lq8vN2xTz5Rk}, ready: READY_TRUE}
    s: null
  pinned: [chart]
  findings: [held chart, held chart spec.forProvider.values.auth.password, held s data.password]
ReaderThatGetsALastCopy:
  reason: The other password has left its Secret for the reader, so it would be lost if that stayed as it is live.
  observed:
    s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk), other-password: b64(pw-i0VpEBOWfbZA)}}
    app: *reader
  desired:
    s: {like: secret, data.db-password: b64(pw-Hd4sB9cYf6Jp)}
    app: {like: deployment, spec.env: [{name: A, valueFrom: {secretKeyRef: {name: orders, key: db-password}}}, {name: OTHER_PASSWORD, value: pw-i0VpEBOWfbZA}]}
  want: {s: {data: {password: b64(pw-Lq8vN2xTz5Rk)}}}
  pinned: [s]
  findings: [held s data.db-password, held s data.password]
HeldReaderKeepsItsOtherKeys:
  reason: Both keys are renamed, and only the password waits. The reader that stays could not restart without the old key of the host.
  observed:
    s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk), host: b64(db), port: b64(5432)}}
    app: &readsTwo {like: deployment, spec.env: [{name: A, valueFrom: {secretKeyRef: {name: orders, key: password}}}, {name: B, valueFrom: {secretKeyRef: {name: orders, key: host}}}]}
  desired:
    s: {like: secret, data: {db-password: b64(pw-Hd4sB9cYf6Jp), db-host: b64(db)}}
    app: {like: deployment, spec.env: [{name: A, valueFrom: {secretKeyRef: {name: orders, key: db-password}}}, {name: B, valueFrom: {secretKeyRef: {name: orders, key: db-host}}}]}
  want:
    s: {data: {password: b64(pw-Lq8vN2xTz5Rk), host: b64(db), db-host: b64(db)}}
    app: {<<: *readsTwo, ready: READY_TRUE}
  pinned: [s]
  findings: [held app, held s data.db-password, held s data.host, held s data.password]
