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
NewStringsStayOut:
  reason: A new item or object stays out whole, and what it may replace stays in. The other changes apply.
  observed:
    db: {like: rds}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: A, value: a}, {name: OLD, value: b}]}
    topic: {like: vpc, spec.forProvider.target: local}
    s: {like: secret, data.a: b64(a)}
  desired:
    composite: {status.where: eu-west-1, connectionDetails: {region: eu-west-1, port: "5432"}}
    db: *moved
    app: {like: deployment, spec.replicas: 3, "spec.template.spec.containers[0].env": [{name: A, value: a}, {name: REGION, value: eu-west-1}]}
    topic: {like: vpc, spec.forProvider.replica: {region: eu-west-1, size: 2}, metadata.labels: {region: eu-west-1, team: shop}}
    s: {like: secret, data: {a: b64(a), b: b64(b), region: b64(eu-west-1)}}
  want:
    composite: {status: <absent>, connectionDetails: {region: <absent>}}
    db: *stays
    app: {"spec.template.spec.containers[0].env": [{name: A, value: a}, {name: OLD, value: b}]}
    topic: {spec.forProvider.replica: <absent>, spec.forProvider.target: local, metadata.labels: {team: shop}}
    s: {data.region: <absent>}
  findings:
  - held db spec.forProvider.region
  - held composite status.where
  - held composite connectionDetails.region
  - held app spec.template.spec.containers[0].env[1].value
  - held topic spec.forProvider.replica.region
  - held topic metadata.labels.region
  - held s data.region
StringThatHadItBefore:
  reason: A replica is in that region already, so its strings do not newly name it.
  observed: {db: {like: rds}, c: {like: configMap, data.replica: a.eu-west-1.example.org}}
  desired: {db: *moved, c: {like: configMap, data.replica: b.eu-west-1.example.org}}
  want: {db: *stays}
  findings: [held db spec.forProvider.region]
PasswordDoesNotMoveIntoAStringThatWaits:
  reason: The URL stays out, so the key has the last copy.
  observed: {db: {like: rds}, s: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}}
  desired: {db: *moved, s: {like: secret, data.url: "b64(pg://app:pw-Lq8vN2xTz5Rk@db.eu-west-1.example.org)"}}
  want: {db: *stays, s: {data.url: <absent>, data.password: b64(pw-Lq8vN2xTz5Rk)}}
  pinned: [s]
  findings: [held db spec.forProvider.region, held s data.password, held s data.url]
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
