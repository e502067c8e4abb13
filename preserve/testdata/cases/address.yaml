AnotherPlace:
  input: &strict {profile: Strict}
  observed: &placed
    db: {like: rds}
    subnet: {like: gcp, spec.forProvider.project: shop-prod}
    server: {like: azure}
    disk: {like: gcp, kind: Disk, spec.forProvider.zone: us-central1-a}
    release: {like: helm, spec.forProvider.namespace: orders-ns}
    object: {like: object}
  desired: &misplaced
    db: {like: rds, spec.providerConfigRef.name: staging}
    subnet: {like: gcp, spec.forProvider.project: shop-test}
    server: {like: azure, spec.forProvider.resourceGroupName: other}
    disk: {like: gcp, kind: Disk, spec.forProvider.zone: us-central1-b}
    release: {like: helm, spec.forProvider.namespace: default}
    object: {like: object, spec.forProvider.manifest.metadata: {name: renamed, namespace: elsewhere}}
  want:
    db: {spec.providerConfigRef.name: production}
    subnet: {spec.forProvider.project: shop-prod}
    server: {spec.forProvider.resourceGroupName: shop}
    disk: {spec.forProvider.zone: us-central1-a}
    release: {spec.forProvider.namespace: orders-ns}
    object: {spec.forProvider.manifest.metadata: {name: orders, namespace: apps}}
  findings:
  - held db spec.providerConfigRef.name
  - held subnet spec.forProvider.project
  - held server spec.forProvider.resourceGroupName
  - held disk spec.forProvider.zone
  - held release spec.forProvider.namespace
  - held object spec.forProvider.manifest.metadata.name
  - held object spec.forProvider.manifest.metadata.namespace
  says: [Allow with db:spec.providerConfigRef.name=staging]
AnotherPlaceWithNoProfile:
  reason: An address waits with no input. Only an Object with disposable content moves freely.
  observed: *placed
  desired: *misplaced
  want:
    db: {spec.providerConfigRef.name: production}
    subnet: {spec.forProvider.project: shop-prod}
    server: {spec.forProvider.resourceGroupName: shop}
    disk: {spec.forProvider.zone: us-central1-a}
    release: {spec.forProvider.namespace: orders-ns}
  findings:
  - held db spec.providerConfigRef.name
  - held subnet spec.forProvider.project
  - held server spec.forProvider.resourceGroupName
  - held disk spec.forProvider.zone
  - held release spec.forProvider.namespace
  - warned object spec.forProvider.manifest.metadata.name
  - warned object spec.forProvider.manifest.metadata.namespace
  says: ["Such a change waits under profile: Strict"]
OrdinaryWork:
  reason: Resizing, upgrading, turning a catch on and failing over do not wait.
  input: *strict
  observed:
    db: {like: rds, spec.forProvider.deletionProtection: false, spec.forProvider.availabilityZone: us-east-1a}
    server: {like: azure}
    release: {like: helm}
    import: {like: import, spec.providerConfigRef.name: a}
  desired:
    db: {like: rds, spec.forProvider.allocatedStorage: 50, spec.forProvider.deletionProtection: true, spec.deletionPolicy: Orphan, spec.forProvider.availabilityZone: us-east-1b}
    server: {like: azure, spec.forProvider.zone: "2", spec.forProvider.resourceGroupName: SHOP}
    release: {like: helm, spec.forProvider.chart.version: 17.0.0}
    import: {like: import, spec.providerConfigRef.name: b}
LeftOut:
  reason: Without the reference, the API server would fill in the default account.
  input: *strict
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.providerConfigRef: <absent>}}
  want: {db: {spec.providerConfigRef: {kind: ClusterProviderConfig, name: production}}}
  findings: [held db spec.providerConfigRef.name]
NeverOwned:
  reason: A default, a late-initialised field and what a restore has left all stay without the render.
  input: *strict
  observed:
    default: {like: vpc, spec.providerConfigRef.name: default}
    late: {like: gcp, spec.forProvider.project: shop-prod, spec.forProvider.deletionProtection: true, owners: {provider-gcp: [spec.forProvider.project, spec.forProvider.deletionProtection]}}
    restored: {like: gcp, spec.forProvider.project: shop-prod, owners: {before-first-apply: [spec.forProvider.project]}}
  desired: {default: {like: vpc}, late: {like: gcp}, restored: {like: gcp}}
AnotherProjectThanTheProvidersDefault:
  input: *strict
  observed: {same: &defaulted {like: gcp, status.atProvider.project: shop-prod}, other: *defaulted}
  desired: {same: {like: gcp, spec.forProvider.project: shop-prod}, other: {like: gcp, spec.forProvider.project: shop-test}}
  want: {other: {spec.forProvider.project: <absent>}}
  findings: [held other spec.forProvider.project]
WholeReference:
  reason: The live name with the rendered kind would be a third account.
  input: *strict
  xr: {"@allow": "db:spec.providerConfigRef.kind=ProviderConfig"}
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.providerConfigRef: {kind: ProviderConfig, name: staging}}}
  want: {db: {spec.providerConfigRef: {kind: ClusterProviderConfig, name: production}}}
  findings: [held db spec.providerConfigRef.name, held db spec.providerConfigRef.kind]
StringsFollow:
  input: *strict
  observed: {release: {like: helm, spec.forProvider.namespace: orders-ns}, settings: {like: configMap, data.host: db.orders-ns.svc}}
  desired: {release: {like: helm, spec.forProvider.namespace: shared-ns}, settings: {like: configMap, data.host: db.shared-ns.svc}}
  want: {release: {spec.forProvider.namespace: orders-ns}, settings: {data.host: db.orders-ns.svc}}
  findings: [held release spec.forProvider.namespace, kept settings data.host]
NeverCreated:
  reason: A wrong ProviderConfig that made nothing can be corrected.
  input: *strict
  observed: {vpc: {like: failing, "@name": <absent>, spec.providerConfigRef.name: typo}}
  desired: {vpc: {like: failing, "@name": <absent>, spec.providerConfigRef.name: production}}
  pinned: [vpc]
MovesWhole:
  reason: A resource that may move to another region takes its zone along.
  input: *strict
  xr: {"@allow": "disk:region=europe-west1"}
  observed: {disk: {like: gcp, kind: Disk, spec.forProvider.zone: us-central1-a}}
  desired: {disk: {like: gcp, kind: Disk, spec.forProvider.region: europe-west1, spec.forProvider.zone: europe-west1-b}}
  pinned: [disk]
  spent: [inUse disk disk:region]
  findings: [allowed disk spec.forProvider.region]
HalfAMove:
  reason: One entry of two would lead to a third place, whichever it is.
  input: *strict
  xr: {"@allow": "a:region=eu-west-1, b:spec.providerConfigRef.name=staging, c:external-name=other"}
  observed: {a: &here {like: rds, spec.forProvider.zone: us-east-1a}, b: *here, c: {like: rds}}
  desired:
    a: &there {like: rds, spec.forProvider.region: eu-west-1, spec.forProvider.zone: eu-west-1a, spec.providerConfigRef.name: staging}
    b: *there
    c: {like: rds, "@name": other, spec.providerConfigRef.name: staging}
  want: {a: *here, b: *here, c: {like: rds}}
  findings:
  - held a spec.forProvider.region
  - held a spec.providerConfigRef.name
  - kept a spec.forProvider.zone
  - held b spec.forProvider.region
  - held b spec.providerConfigRef.name
  - kept b spec.forProvider.zone
  - held c @name
  - held c spec.providerConfigRef.name
  says: [Its entry counts once the rest of the move is allowed too]
HalfAMoveShowsEveryEntry:
  reason: The group is named for the region, but needs an entry of its own.
  input: *strict
  xr: {"@allow": "db:region=northeurope"}
  observed: {db: &west {like: azure, spec.forProvider.location: westeurope, spec.forProvider.resourceGroupName: rg-westeurope}}
  desired: {db: {like: azure, spec.forProvider.location: northeurope, spec.forProvider.resourceGroupName: rg-northeurope}}
  want: {db: *west}
  findings: [held db spec.forProvider.location, held db spec.forProvider.resourceGroupName]
HalfAMoveOfOtherParts:
  input: {profile: Strict, rules: [{match: {names: [ruled, reverse]}, fields: [{path: "spec.providerConfigRef[*]"}]}]}
  xr: {"@allow": "name:region=eu-west-1, ruled:region=eu-west-1, reverse:spec.providerConfigRef.name=staging, status:spec.providerConfigRef.name=staging"}
  observed: {name: &rds {like: rds}, ruled: *rds, reverse: *rds, status: {like: rds, spec.forProvider.region: <absent>, status.atProvider.region: us-east-1}}
  desired:
    name: {like: rds, "@name": other, spec.forProvider.region: eu-west-1}
    ruled: &staging {like: rds, spec.forProvider.region: eu-west-1, spec.providerConfigRef.name: staging}
    reverse: *staging
    status: *staging
  want: {name: *rds, ruled: *rds, reverse: *rds, status: *rds}
  findings:
  - held name @name
  - held name spec.forProvider.region
  - held ruled spec.forProvider.region
  - held ruled spec.providerConfigRef.name
  - held reverse spec.forProvider.region
  - held reverse spec.providerConfigRef.name
  - held status spec.forProvider.region
  - held status spec.providerConfigRef.name
AZoneStaysWithItsRegion:
  reason: A zone has the fate of its region, whatever its own entry says.
  input: *strict
  xr: {"@allow": "b:spec.forProvider.zone=europe-west1-b"}
  observed: {a: &disk {like: gcp, kind: Disk, spec.forProvider.zone: us-central1-a}, b: *disk}
  desired: {a: &movedDisk {like: gcp, kind: Disk, spec.forProvider.region: europe-west1, spec.forProvider.zone: europe-west1-b}, b: *movedDisk}
  want: {a: *disk, b: *disk}
  findings: [held a spec.forProvider.region, kept a spec.forProvider.zone, held b spec.forProvider.region, kept b spec.forProvider.zone]
OneMovesAndOneWaits:
  input: {profile: Strict, allow: ["b:spec.forProvider.project=shop-test"], rules: [{match: {names: [c]}, fields: [{path: spec.forProvider.project, policy: Fill}]}]}
  observed: {a: &prod {like: gcp, spec.forProvider.project: shop-prod, spec.forProvider.member: x@shop-prod.iam}, b: *prod, c: *prod}
  desired: {a: &test {like: gcp, spec.forProvider.project: shop-test, spec.forProvider.member: x@shop-test.iam}, b: *test, c: *test}
  want: {a: *prod}
  pinned: [b]
  spent: [inUse b b:spec.forProvider.project]
  findings: [held a spec.forProvider.project, kept a spec.forProvider.member, allowed b spec.forProvider.project]
FollowsANameAndAProject:
  input: *strict
  observed: {net: &net {like: gcp, "@name": net-old, spec.forProvider.project: shop-prod}, c: &link {like: configMap, data.link: projects/shop-prod/networks/net-old}}
  desired: {net: {like: gcp, "@name": net-new, spec.forProvider.project: shop-test}, c: {like: configMap, data.link: projects/shop-test/networks/net-new}}
  want: {net: *net, c: *link}
  findings: [held net @name, held net spec.forProvider.project, kept c data.link, kept c data.link]
AnotherKindInAnotherCluster:
  reason: The kind is a part of the address, and all of the Object waits with it.
  input: *strict
  observed: {o: {like: object, spec.providerConfigRef.name: production}}
  desired: {o: {like: object, spec.providerConfigRef.name: staging, spec.forProvider.manifest.kind: ConfigMap, spec.forProvider.manifest.data: <absent>}}
  want: {o: {like: object, spec.providerConfigRef.name: production, ready: READY_TRUE}}
  findings: [held o spec.providerConfigRef.name, held o spec.forProvider.manifest.kind]
Reverted:
  reason: Holding made the pipeline an owner too, but the provider's value stays without it.
  input: *strict
  observed:
    shared:
      like: gcp
      spec.forProvider.project: shop-prod
      metadata.managedFields:
      - {manager: provider-gcp, fieldsV1: &project {"f:spec": {"f:forProvider": {"f:project": {}}}}}
      - {manager: apiextensions.crossplane.io/composed/0123, fieldsV1: *project}
    initial: {like: gcp, spec.forProvider.project: shop-prod}
  desired: {shared: {like: gcp}, initial: {like: gcp, spec.initProvider.project: shop-prod}}
OrphanIsNeverHeld:
  input: *strict
  xr: {"@allow": "a:spec.managementPolicies=*"}
  observed: {a: {like: import, spec.deletionPolicy: Delete}}
  desired: {a: {like: import, spec.deletionPolicy: Orphan, spec.managementPolicies: ["*"]}}
  pinned: [a]
  spent: [inUse a a:spec.managementPolicies]
  findings: [allowed a spec.managementPolicies]
CatchRemoved:
  input: *strict
  observed: &caught
    import: {like: import}
    orphan: {like: vpc, spec.deletionPolicy: Orphan}
    policies: {like: vpc, spec.managementPolicies: [Observe, Create, Update, LateInitialize]}
    unprotected: {like: rds, spec.forProvider.deletionProtection: true}
    dropped: {like: rds, spec.forProvider.deletionProtection: true}
    pool: {like: vpc, spec.forProvider.deletionProtection: ACTIVE}
  desired:
    import: {like: import, spec.managementPolicies: ["*"]}
    orphan: {like: vpc}
    policies: {like: vpc, spec.managementPolicies: ["*"]}
    unprotected: {like: rds, spec.forProvider.deletionProtection: false}
    dropped: {like: rds}
    pool: {like: vpc, spec.forProvider.deletionProtection: INACTIVE}
  want: *caught
  findings:
  - held import spec.managementPolicies
  - held orphan spec.deletionPolicy
  - held policies spec.managementPolicies
  - held unprotected spec.forProvider.deletionProtection
  - held dropped spec.forProvider.deletionProtection
  - held pool spec.forProvider.deletionProtection
ARuleOverridesIt:
  input: {profile: Strict, rules: [{fields: [{path: "spec.providerConfigRef", policy: Ignore}, {path: spec.forProvider.deletionProtection, policy: Fill}]}]}
  observed: {db: {like: rds, spec.forProvider.deletionProtection: true}}
  desired: {db: {like: rds, spec.providerConfigRef.name: staging, spec.forProvider.deletionProtection: false}}
UnknownProfile:
  input: {profile: strict}
  fatal: 'profile: Unsupported value: "strict"'
HalfATakeover:
  reason: In a takeover even a name that the provider owns waits, so the region must wait with it.
  input: *strict
  xr: {"@allow": "a:region=eu-west-1, a:spec.managementPolicies=*"}
  observed: {a: {like: import, owners: {provider: ["@name"]}}}
  desired: {a: {like: import, "@name": other, spec.forProvider.region: eu-west-1, spec.managementPolicies: ["*"]}}
  want: {a: {metadata.annotations: <absent>, spec.forProvider.region: us-east-1, spec.managementPolicies: [Observe]}}
  findings: [held a @name, held a spec.forProvider.region, kept a spec.managementPolicies]
AnotherSafeValue:
  reason: The catch stays on, as when a new API version spells it differently.
  input: *strict
  observed: {pool: {like: vpc, spec.forProvider.deletionProtection: true}}
  desired: {pool: {like: vpc, spec.forProvider.deletionProtection: ACTIVE}}
UnderAFieldsRule:
  reason: A rule decides on a part of the address in place of the default, so a blank is filled and does not wait.
  input: {rules: [{fields: [{path: "spec.providerConfigRef[*]"}, {path: spec.managementPolicies}, {path: spec.forProvider.manifest.metadata.name}]}]}
  observed: {changed: {like: rds}, dropped: {like: rds}, import: {like: import}, o: {like: object}}
  desired:
    changed: {like: rds, spec.providerConfigRef.name: staging}
    dropped: {like: rds, spec.providerConfigRef: <absent>}
    import: {like: import, spec.managementPolicies: <absent>}
    o: {like: object, spec.forProvider.manifest.metadata.name: other}
  want:
    changed: {spec.providerConfigRef.name: production}
    dropped: {spec.providerConfigRef: {kind: ClusterProviderConfig, name: production}}
    import: {spec.managementPolicies: [Observe]}
    o: {spec.forProvider.manifest.metadata.name: orders}
  findings:
  - held changed spec.providerConfigRef.name
  - filled dropped spec.providerConfigRef.name
  - filled dropped spec.providerConfigRef.kind
  - filled import spec.managementPolicies
  - held o spec.forProvider.manifest.metadata.name
ByReference:
  reason: A project or a resource group is a part of the address by reference too.
  observed: &referring
    subnet: {like: gcp, spec.forProvider.projectRef.name: prod}
    server: {like: azure, spec.forProvider.resourceGroupNameRef.name: prod}
  desired:
    subnet: {like: gcp, spec.forProvider.projectRef.name: test}
    server: {like: azure, spec.forProvider.resourceGroupNameRef.name: test}
  want: *referring
  findings: [held subnet spec.forProvider.projectRef.name, held server spec.forProvider.resourceGroupNameRef.name]
Identifier:
  reason: Another identifier renames a database, and changes its endpoint. The rest of the render applies.
  observed: {db: {like: rds, spec.forProvider.identifier: orders}}
  desired: {db: {like: rds, spec.forProvider.identifier: invoices, spec.forProvider.allocatedStorage: 50}}
  want: {db: {spec.forProvider.identifier: orders}}
  findings: [held db spec.forProvider.identifier]
AnotherChart:
  reason: The values were rendered for the other chart, so all of the Release waits.
  observed: {release: {like: helm}}
  desired: {release: {like: helm, spec.forProvider.chart: {name: mysql, version: 9.0.0}, spec.forProvider.values: {size: 3}}}
  want: {release: {like: helm, ready: READY_TRUE}}
  findings: [held release spec.forProvider.chart.name]
AnotherChartShowsEveryEntry:
  observed: {release: &orphaned {like: helm, spec.deletionPolicy: Orphan}}
  desired: {release: {like: helm, spec.forProvider.chart.name: mysql}}
  want: {release: {<<: *orphaned, ready: READY_TRUE}}
  findings: [held release spec.forProvider.chart.name, held release spec.deletionPolicy]
AnotherKindInAnObject:
  reason: A kind is its name and its API group. Another version is no change.
  observed:
    kind: &volume {like: object, spec.forProvider.manifest.kind: PersistentVolumeClaim}
    group: &postgres {like: object, spec.forProvider.manifest.kind: Cluster, spec.forProvider.manifest.apiVersion: postgresql.cnpg.io/v1}
    version: *postgres
  desired:
    kind: {like: object, spec.forProvider.manifest.kind: ConfigMap}
    group: {like: object, spec.forProvider.manifest.kind: Cluster, spec.forProvider.manifest.apiVersion: apps.kubeblocks.io/v1}
    version: {like: object, spec.forProvider.manifest.kind: Cluster, spec.forProvider.manifest.apiVersion: postgresql.cnpg.io/v2}
  want: {kind: {<<: *volume, ready: READY_TRUE}, group: {<<: *postgres, ready: READY_TRUE}}
  findings: [held kind spec.forProvider.manifest.kind, held group spec.forProvider.manifest.apiVersion]
MigrationJobIsRenamed:
  reason: An Object with disposable content moves freely.
  observed: {job: &job {like: object, spec.forProvider.manifest: {apiVersion: batch/v1, kind: Job, metadata: {name: migrate-1, namespace: apps}}}}
  desired: {job: {<<: *job, spec.forProvider.manifest.metadata.name: migrate-2}}
  findings: [warned job spec.forProvider.manifest.metadata.name]
DisposableContentStaysWithTheRest:
  reason: An app must not leave for a cluster or a namespace that its volume may not go to.
  observed: {volume: &inProd {<<: *volume, spec.providerConfigRef.name: prod}, job: &jobInProd {<<: *job, spec.providerConfigRef.name: prod}}
  desired:
    volume: {<<: *volume, spec.providerConfigRef.name: test, spec.forProvider.manifest.metadata.namespace: other}
    job: {<<: *job, spec.providerConfigRef.name: test, spec.forProvider.manifest.metadata.namespace: other}
  want: {volume: *inProd, job: *jobInProd}
  findings:
  - held volume spec.providerConfigRef.name
  - held volume spec.forProvider.manifest.metadata.namespace
  - held job spec.providerConfigRef.name
  - held job spec.forProvider.manifest.metadata.namespace
DisposableContentMakesNoHalfMove:
  reason: The new Job would be made in the old cluster, and again in the new one.
  observed: {volume: *inProd, job: *jobInProd}
  desired: {volume: {<<: *volume, spec.providerConfigRef.name: test}, job: {<<: *job, spec.providerConfigRef.name: test, spec.forProvider.manifest.metadata.name: migrate-2}}
  want: {volume: *inProd, job: *jobInProd}
  findings: [held volume spec.providerConfigRef.name, held job spec.providerConfigRef.name, held job spec.forProvider.manifest.metadata.name]
FailedCreateIsNotSentToARegionThatWaits:
  observed: {db: {like: rds}, vpc: {like: failing, "@name": <absent>}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1}, vpc: {like: failing, "@name": <absent>, spec.forProvider.region: eu-west-1}}
  want: {db: {spec.forProvider.region: us-east-1}, vpc: {spec.forProvider.region: us-east-1}}
  findings: [held db spec.forProvider.region, held vpc spec.forProvider.region]
HalfAMoveWithNoProfile:
  xr: {"@allow": "db:region=eu-west-1"}
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.providerConfigRef.name: staging}}
  want: {db: {like: rds}}
  findings: [held db spec.forProvider.region, held db spec.providerConfigRef.name]
OwnResourceKeepsItsAddressWhileObserved:
  reason: It gets control back freely, and would then control another resource.
  observed: {db: &observing {like: rds, spec.managementPolicies: [Observe]}}
  desired: {db: {<<: *observing, "@name": theirs, spec.forProvider.region: eu-west-1, spec.providerConfigRef.name: staging}}
  want: {db: *observing}
  findings: [held db @name, held db spec.forProvider.region, held db spec.providerConfigRef.name]
AnotherIDIsAnImport:
  reason: A rendered name with the shape of the provider's ID waits. A readable one is left out, as ever.
  observed:
    hex: &chosen {like: vpc, "@name": vpc-0a1b2c3d, owners: {provider: ["@name"]}}
    zone: {like: vpc, "@name": Z04217381MDEM, owners: {provider: ["@name"]}}
    uuid: {like: vpc, "@name": 6f1c2a90-7be1-4c55-beef-0a1b2c3d4e5f, owners: {provider: ["@name"]}}
    arn: {like: vpc, "@name": "arn:aws:sns:us-east-1:1:orders", owners: {provider: ["@name"]}}
    readable: *chosen
    numbered: {like: vpc, "@name": "4711", owners: {provider: ["@name"]}}
    short: {like: vpc, "@name": "arn:aws:sns:us-east-1:1:orders", owners: {provider: ["@name"]}}
  desired:
    hex: {like: vpc, "@name": vpc-09f8e7d6c5b4a3921}
    zone: {like: vpc, "@name": Z1D633PJN98FT9}
    uuid: {like: vpc, "@name": 11d0c3aa-face-41f2-9c3e-77aa01b2c3d4}
    arn: {like: vpc, "@name": "arn:aws:sns:us-east-1:1:audit"}
    readable: {like: vpc, "@name": vpc-main}
    numbered: {like: vpc, "@name": orders1}
    short: {like: vpc, "@name": orders}
  want: {hex: &leftOut {metadata.annotations: <absent>}, zone: *leftOut, uuid: *leftOut, arn: *leftOut, readable: *leftOut, numbered: *leftOut, short: *leftOut}
  findings: [held hex @name, held zone @name, held uuid @name, held arn @name, kept readable @name, kept numbered @name, kept short @name]
ZoneUnderARuleOfItsOwn:
  input: {rules: [{fields: [{path: spec.forProvider.zone}]}], allow: ["disk:region=europe-west1"]}
  observed: {disk: *disk}
  desired: {disk: *movedDisk}
  want: {disk: *disk}
  findings: [held disk spec.forProvider.region, held disk spec.forProvider.zone]
FillOnAWiderPathLiftsNothing:
  reason: Such a rule is there to fill blanks.
  input: {rules: [{fields: [{path: spec, policy: Fill}]}]}
  observed: {db: &guarded {like: rds, spec.forProvider.backupRetentionPeriod: 7}}
  desired: {db: {like: rds, spec.providerConfigRef.name: staging, spec.forProvider.backupRetentionPeriod: 0}}
  want: {db: *guarded}
  findings: [held db spec.providerConfigRef.name, held db spec.forProvider.backupRetentionPeriod]
ReferenceGivesWayToItsValue:
  observed: {server: {like: azure, spec.forProvider.resourceGroupNameRef.name: group}}
  desired: {server: {like: azure}}
PartWithASecretInIt:
  reason: No message may show it, so none can offer its entry.
  observed: {db: {like: rds}, s: &password {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk)}}
  desired: {db: {like: rds, "@name": db-pw-Lq8vN2xTz5Rk}, s: *password}
  want: {db: {like: rds}}
  findings: [held db @name]
  says: ["Its entry is db:external-name= and the rendered value"]
AnotherParent:
  reason: The provider looks for each of these in its parent, and would make an empty one in the other.
  observed:
    sql: &sql {like: gcp, apiVersion: sql.gcp.m.upbound.io/v1beta1, kind: Database, spec.forProvider: {instance: prod}}
    spanner: &spanner {like: gcp, apiVersion: spanner.gcp.upbound.io/v1beta2, kind: Database, spec.forProvider: {instance: prod}}
    table: &table {like: gcp, apiVersion: bigquery.gcp.upbound.io/v1beta2, kind: Table, spec.forProvider: {datasetId: prod}}
    key: &key {like: gcp, apiVersion: kms.gcp.upbound.io/v1beta2, kind: CryptoKey, spec.forProvider: {keyRing: projects/a/locations/eu/keyRings/main}}
    vm: &vm {like: gcp, kind: Instance, spec.forProvider: {zone: us-central1-a}}
    postgres: &postgres {like: azure, kind: FlexibleServerDatabase, spec.forProvider: {serverId: /resourceGroups/prod/flexibleServers/db}}
    mssql: &mssql {like: azure, apiVersion: sql.azure.upbound.io/v1beta2, kind: MSSQLDatabase, spec.forProvider: {serverId: /resourceGroups/prod/servers/db}}
    mysql: &mysql {like: azure, apiVersion: dbformysql.azure.upbound.io/v1beta1, kind: FlexibleDatabase, spec.forProvider: {serverName: prod}}
    files: &files {like: azure, apiVersion: storage.azure.upbound.io/v1beta1, kind: Container, spec.forProvider: {storageAccountName: prod}}
  desired:
    sql: {<<: *sql, spec.forProvider.instance: dev}
    spanner: {<<: *spanner, spec.forProvider.instance: dev}
    table: {<<: *table, spec.forProvider.datasetId: dev}
    key: {<<: *key, spec.forProvider.keyRing: projects/a/locations/us/keyRings/main}
    vm: {<<: *vm, spec.forProvider.zone: us-central1-b}
    postgres: {<<: *postgres, spec.forProvider.serverId: /resourceGroups/dev/flexibleServers/db}
    mssql: {<<: *mssql, spec.forProvider.serverId: /resourceGroups/dev/servers/db}
    mysql: {<<: *mysql, spec.forProvider.serverName: dev}
    files: {<<: *files, spec.forProvider.storageAccountName: dev}
  want: {sql: *sql, spanner: *spanner, table: *table, key: *key, vm: *vm, postgres: *postgres, mssql: *mssql, mysql: *mysql, files: *files}
  findings:
  - held sql spec.forProvider.instance
  - held spanner spec.forProvider.instance
  - held table spec.forProvider.datasetId
  - held key spec.forProvider.keyRing
  - held vm spec.forProvider.zone
  - held postgres spec.forProvider.serverId
  - held mssql spec.forProvider.serverId
  - held mysql spec.forProvider.serverName
  - held files spec.forProvider.storageAccountName
SameParentInAnotherSpelling:
  observed: {key: *key, postgres: *postgres}
  desired:
    key: {<<: *key, spec.forProvider.keyRing: "//cloudkms.googleapis.com/projects/a/locations/eu/keyRings/main"}
    postgres: {<<: *postgres, spec.forProvider.serverId: /resourcegroups/PROD/flexibleServers/db}
GeneratorInAnObjectKeepsItsName:
  reason: Under another name it would draw another password. One that only reads a store moves freely.
  observed:
    drawn: &drawn
      like: object
      spec.forProvider.manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: db-pw}, spec: {dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: p}}}]}}
    read: &read
      like: object
      spec.forProvider.manifest: {apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: mail}, spec: {dataFrom: [{extract: {key: k}}]}}
  desired:
    drawn: {<<: *drawn, spec.forProvider.manifest.metadata.name: db-login}
    read: {<<: *read, spec.forProvider.manifest.metadata.name: smtp}
  want: {drawn: *drawn}
  findings: [held drawn spec.forProvider.manifest.metadata.name, warned read spec.forProvider.manifest.metadata.name]
