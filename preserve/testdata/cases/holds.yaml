DataOfAnyProvider:
  reason: A kind that is not known to be disposable waits, also inside an Object.
  desired: &rest {app1: &app {like: deployment}, app2: *app, app3: *app, app4: *app, app5: *app, app6: *app}
  observed:
    <<: *rest
    sql: &sql {like: azure, apiVersion: postgresql.sql.m.crossplane.io/v1alpha1, kind: Database}
    named: &named {like: azure, apiVersion: storage.example.org/v1, kind: MediaBucket}
    operator: &operator {like: object, spec.forProvider.manifest.apiVersion: postgresql.cnpg.io/v1, spec.forProvider.manifest.kind: Cluster}
    policy: {like: bucket, kind: BucketPolicy}
    routes: {like: vpc, kind: RouteTable}
  want: {sql: {<<: *sql, ready: READY_TRUE}, named: {<<: *named, ready: READY_TRUE}, operator: {<<: *operator, ready: READY_TRUE}}
  findings: [held sql, held named, held operator, warned policy, warned routes]
  says: [the render drops this Cluster.postgresql.cnpg.io apps/orders in an Object]
NestedDatabase:
  reason: A nested XR is disposable only if all that it composes is.
  desired: *rest
  observed:
    <<: *rest
    store: {like: nested, owners: &machinery {crossplane: [spec.crossplane]}}
    network: &network {like: nested, apiVersion: net.example.org/v1, spec.crossplane.resourceRefs: [{apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: Subnet, name: a}], owners: *machinery}
  want: {store: {like: nested, ready: READY_TRUE}}
  findings: [held store, warned network]
  says: [the resource is deleted with its Instance.rds.aws.m.upbound.io]
LegacyNestedDatabase:
  observed:
    store: {like: nested, spec.crossplane: <absent>, spec.resourceRefs: [{apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, name: a}], owners: {crossplane: [spec.resourceRefs]}}
  want: {store: {like: nested, ready: READY_TRUE}}
  findings: [held store]
ObserveOnly:
  reason: An import deletes nothing, even under Strict.
  input: {profile: Strict}
  observed: {shared: {like: import}}
  findings: [warned shared]
  says: ["it is no longer observed, and nothing is deleted"]
Orphaned:
  reason: Data that is left behind is no longer managed, so it waits too.
  desired: *rest
  observed: {<<: *rest, db: &orphan {like: rds, spec.deletionPolicy: Orphan}, subnet: {like: gcp, spec.managementPolicies: [Observe, Create, Update, LateInitialize]}}
  want: {db: {<<: *orphan, ready: READY_TRUE}}
  findings: [held db, warned subnet]
  says: ["If allowed, the resource is left behind, and no longer managed", "so the resource is left behind"]
ItsOwnGroup:
  reason: A bucket keeps its access block and a cluster its instance. A revoked key still goes.
  desired: *rest
  observed: &storage
    <<: *rest
    bucket: {like: bucket}
    block: &block {like: bucket, kind: BucketPublicAccessBlock}
    cluster: &cluster {like: rds, kind: Cluster}
    writer: &writer {like: rds, kind: ClusterInstance}
    key: {like: vpc, apiVersion: iam.aws.m.upbound.io/v1beta1, kind: AccessKey}
  want: {bucket: &heldBucket {like: bucket, ready: READY_TRUE}, block: &heldBlock {<<: *block, ready: READY_TRUE}, cluster: {<<: *cluster, ready: READY_TRUE}, writer: {<<: *writer, ready: READY_TRUE}}
  findings: [held bucket, held block, held cluster, held writer, warned key]
  says: ["The same goes for what waits with it: block. Allow with bucket:delete", "The same goes for what waits with it: writer. Allow with cluster:delete"]
ReleasedWithIt:
  xr: {"@allow": "cluster:delete"}
  desired: *rest
  observed: *storage
  want: {bucket: *heldBucket, block: *heldBlock}
  findings: [held bucket, held block, allowed cluster, warned writer, warned key]
ItsOwnEntryOrPolicyComesFirst:
  input: {rules: [{match: {kinds: [ClusterInstance]}, deletion: Warn}]}
  xr: {"@allow": "block:delete"}
  desired: *rest
  observed: *storage
  want: {bucket: *heldBucket, cluster: {<<: *cluster, ready: READY_TRUE}}
  findings: [held bucket, allowed block, held cluster, warned writer, warned key]
AGroupIsNotEnough:
  reason: A ConfigMap shares a volume claim's API group, but its kind does not start with that one's.
  desired: *rest
  observed: {<<: *rest, volume: {like: pvc, spec.volumeName: <absent>}, settings: {like: configMap}}
  want: {volume: {like: pvc, ready: READY_TRUE}}
  findings: [held volume, warned settings]
EmptyRender:
  reason: With data in it, an XR that loses more than half stays usable. That needs no record.
  observed: {db: {like: rds}, net: {like: gcp}, app: *app}
  want: {db: &heldDB {like: rds, ready: READY_TRUE}, net: {like: gcp, ready: READY_TRUE}, app: {like: deployment, ready: READY_TRUE}}
  findings: [held db, held net, held app]
  says: ["what waits with it: app, net. Allow with db:delete"]
StillWaits:
  reason: A live record still says that a drop has waited with most of the XR. A later drop is no part of that.
  desired: *rest
  observed: &diluted {<<: *rest, db: {like: rds}, net: {like: gcp, "@with": db}, key: {like: gcp, metadata.name: key}}
  want: {db: *heldDB, net: {like: gcp, "@with": db, ready: READY_TRUE}}
  findings: [held db, held net, warned key]
GoesWithItsLeader:
  input: {profile: Strict}
  xr: {"@allow": "db:delete"}
  desired: *rest
  observed: *diluted
  findings: [allowed db, warned net, warned key]
GoesAfterItsLeader:
  input: {profile: Strict}
  xr: {"@allow": "db:delete"}
  observed: {net: {like: gcp, "@with": db}}
  findings: [warned net]
GeneratedSecretsAreNoRender:
  input: {generate: [{name: a, resource: s1, key: password}, {name: b, resource: s2, key: password}]}
  observed:
    db: {like: rds}
    net: {like: gcp}
    s1: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(pw-one-0123456)}
    s2: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(pw-two-0123456)}
  want:
    db: *heldDB
    net: {like: gcp, ready: READY_TRUE}
    s1: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(pw-one-0123456), ready: READY_TRUE}
    s2: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(pw-two-0123456), ready: READY_TRUE}
  findings: [held db, held net]
RuleGoesBesideASubnetThatWaitsForItsRegion:
  reason: Neither names the other, and most of the XR is still rendered.
  observed: {<<: *rest, vpc: {like: vpc}, subnet-us-east-1: {like: vpc, kind: Subnet}, ssh: {like: vpc, kind: SecurityGroupRule}}
  desired: {<<: *rest, vpc: {like: vpc, spec.forProvider.region: eu-west-1}, subnet-eu-west-1: {like: vpc, kind: Subnet, metadata.name: new}}
  want: {vpc: {spec.forProvider.region: us-east-1}, subnet-us-east-1: {like: vpc, kind: Subnet, ready: READY_TRUE}, subnet-eu-west-1: null}
  findings: [held vpc spec.forProvider.region, held subnet-us-east-1, held subnet-eu-west-1, warned ssh]
TwinGroups:
  desired: *rest
  observed: {<<: *rest, bucket: {like: bucket}, block: &legacyBlock {like: bucket, apiVersion: s3.aws.upbound.io/v1beta1, kind: BucketPublicAccessBlock}}
  want: {bucket: *heldBucket, block: {<<: *legacyBlock, ready: READY_TRUE}}
  findings: [held bucket, held block]
PoliciesOfAnXR:
  reason: They are its author's own API, and Crossplane deletes what it composes all the same.
  observed: {store: {like: nested, spec.managementPolicies: [Observe], owners: *machinery}}
  want: {store: {like: nested, spec.managementPolicies: [Observe], ready: READY_TRUE}}
  findings: [held store]
  says: [the resource is deleted with its Instance]
NamedAfterAPassword:
  observed: {s: &kept {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk7)}, o: {like: object, spec.forProvider.manifest: {apiVersion: v1, kind: ConfigMap, metadata: {name: pw-Lq8vN2xTz5Rk7}}}}
  desired: {s: *kept}
  findings: [warned o]
JustHalf:
  desired: {app1: *app, app2: *app}
  observed: {app1: *app, app2: *app, db: {like: rds}, net: {like: gcp}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db, warned net]
MostWithNoData:
  reason: With only disposable resources, this waits only under Strict.
  desired: {app: *app}
  observed: &subnets {app: *app, a: &subnet {like: gcp}, b: *subnet, c: *subnet, d: {like: gcp}}
  findings: [warned a, warned b, warned c, warned d]
  says: ["a, b, c, d: warned: the render drops each of these (Subnetwork.compute.gcp.upbound.io), so the resource is deleted. It was dropped with most of the XR. Such a change waits under profile: Strict."]
MostUnderStrict:
  input: {profile: Strict}
  desired: {app: *app}
  observed: *subnets
  want: {a: &heldSubnet {like: gcp, ready: READY_TRUE}, b: *heldSubnet, c: *heldSubnet, d: *heldSubnet}
  findings: [held a, held b, held c, held d]
  says: ["what waits with it: b, c, d. Allow with a:delete"]
OneOfMostIsLetGo:
  reason: Three are too few to be held, but they have waited as most of the XR. The entry of the one that has gone is idle.
  input: {profile: Strict}
  xr: {"@allow": "c:delete"}
  desired: *rest
  observed: {<<: *rest, a: &waiting {like: gcp, "@with": a}, b: *waiting, d: {like: gcp, "@with": a}}
  want: {a: &stillWaiting {like: gcp, "@with": a, ready: READY_TRUE}, b: *stillWaiting, d: *stillWaiting}
  findings: [held a, held b, held d, idle composite]
OnlyTheirLeaderReleasesThem:
  input: {profile: Strict}
  xr: {"@allow": "cache:delete"}
  observed: {cache: {like: helm}, a: *waiting, b: *waiting}
  want: {a: *stillWaiting, b: *stillWaiting}
  findings: [allowed cache, held a, held b]
AFollowerReleasesNobody:
  input: {profile: Strict}
  xr: {"@allow": "0:delete"}
  desired: {db: {like: rds}}
  observed: {db: {like: rds}, "0": &ofDB {like: gcp, "@with": db}, a: *ofDB}
  want: {a: {<<: *ofDB, ready: READY_TRUE}}
  findings: [allowed 0, held a]
TheirNewLeaderReleasesThem:
  input: {profile: Strict}
  xr: {"@allow": "a:delete"}
  observed: {a: *waiting, b: *waiting}
  findings: [allowed a, warned b]
NoRuleKeepsTheRecord:
  input: {rules: [{fields: [{path: metadata.annotations, policy: Fill}]}]}
  observed: {net: {like: gcp, "@with": db}}
  desired: {net: {like: gcp}}
MostGoWithTheirData:
  input: {profile: Strict}
  xr: {"@allow": "z:delete"}
  observed: {<<: *subnets, z: {like: rds}}
  findings: [allowed z, warned a, warned app, warned b, warned c, warned d]
AGlobReleasesNobody:
  reason: A glob never deletes.
  input: {profile: Strict, allow: ["ap*:delete", "z*:delete"]}
  observed: {<<: *subnets, z: {like: rds}}
  want: {a: *heldSubnet, b: *heldSubnet, c: *heldSubnet, d: *heldSubnet, app: {like: deployment, ready: READY_TRUE}, z: {like: rds, ready: READY_TRUE}}
  findings: [held z, held app, held a, held b, held c, held d, idle composite, idle composite]
AFewUnderStrict:
  reason: Removing a few stateless resources is ordinary work.
  input: {profile: Strict}
  observed: {a: *subnet, b: *subnet, c: *subnet}
  findings: [warned a, warned b, warned c]
MayHoldData:
  reason: None of these is known to be disposable, so they wait with no profile.
  desired: *rest
  observed:
    <<: *rest
    release: {like: helm}
    workspace: {like: workspace}
    set: &set {like: object, spec.forProvider.manifest.apiVersion: apps/v1, spec.forProvider.manifest.kind: StatefulSet}
    vpc: {like: vpc}
  want:
    release: {like: helm, ready: READY_TRUE}
    workspace: {like: workspace, ready: READY_TRUE}
    vpc: {like: vpc, ready: READY_TRUE}
    set: {<<: *set, ready: READY_TRUE}
  findings: [held release, held workspace, held set, held vpc]
ARuleOverridesIt:
  input: {rules: [{match: {kinds: [Release]}, deletion: Ignore}]}
  observed: {release: {like: helm}}
MovedIsSuggested:
  reason: No new resource of its kind is created while a deletion waits.
  observed: {old: {like: bucket}}
  desired: {new: &other {like: bucket, metadata.name: other}}
  want: {old: *heldBucket, new: null}
  findings: [held old, held new]
  says: ['If it was only renamed, add moved: [{from: "old", to: "new"}]', "new: held: it is not created while the deletion of old waits"]
MovedIsSuggestedWithNoGuess:
  observed: {old: {like: bucket}}
  desired: {new: *other, newer: {like: bucket, metadata.name: third}}
  want: {old: *heldBucket, new: null, newer: null}
  findings: [held old, held new, held newer]
  says: [add its old and new key to moved]
MovedIsStillSuggested:
  observed: {old: {like: bucket, metadata.creationTimestamp: "2026-01-01T00:00:00Z"}, new: {<<: *other, metadata.creationTimestamp: "2026-02-01T00:00:00Z"}}
  desired: {new: *other}
  want: {old: *heldBucket}
  findings: [held old]
  says: [must go before an entry in moved can apply]
OtherKindsAreCreated:
  observed: {<<: *rest, old: {like: bucket}}
  desired: {<<: *rest, new: *other, db: {like: rds}}
  want: {old: *heldBucket, new: null}
  findings: [held old, held new]
ReplacementIsAllowed:
  xr: {"@allow": "old:delete"}
  observed: {old: {like: bucket}}
  desired: {new: *other}
  findings: [allowed old]
ReplacedUnderTheSameName:
  reason: An entry for the very key asks for a new object, so this is no rename.
  xr: {"@allow": "route-a:delete"}
  observed: {route-a: {like: vpc}}
  desired: {route-b: {like: vpc}}
  findings: [allowed route-a]
AGlobReplacesNothing:
  xr: {"@allow": "route-*:delete"}
  observed: {route-a: {like: vpc}}
  desired: {route-b: {like: vpc}}
  want: {route-a: &moved {like: vpc, "@pin": "42", ready: READY_TRUE}, route-b: *moved}
  findings: [applied route-b]
RestoredNestedXR:
  reason: An XR that composes only XRs is restored too, and they have lost their status.
  observed: {store: {like: nested, status: <absent>}, settings: {like: configMap}}
  desired: {store: {like: nested}}
  want: &settings {settings: {like: configMap, ready: READY_TRUE}}
  findings: [held settings]
  says: [coming back from a backup]
RestoredNestedXRNotReadyYet:
  observed: {store: {like: nested, metadata.generation: 1, "status.conditions[0].status": "False"}, settings: {like: configMap}}
  desired: {store: {like: nested}}
  want: *settings
  findings: [held settings]
StatusCatchesUpWithANestedXR:
  observed: {store: {like: nested}, settings: {like: configMap}}
  desired: {composite: {status.host: db.example.org}, store: {like: nested}}
  want: *settings
  findings: [held settings]
NestedXRThatIsOnlyUnready:
  observed: {store: {like: nested, "status.conditions[0].status": "False"}, settings: {like: configMap}}
  desired: {store: {like: nested}}
  findings: [warned settings]
OneLineForOneChange:
  observed: {db: {like: rds}, vpc: {like: vpc}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1}, vpc: {like: vpc, spec.forProvider.region: eu-west-1}}
  want: {db: {spec.forProvider.region: us-east-1}, vpc: {spec.forProvider.region: us-east-1}}
  findings: [held db spec.forProvider.region, held vpc spec.forProvider.region]
  says: ["db, vpc: spec.forProvider.region: held", "Allow with *:region=eu-west-1"]
NoEntryForAllThatAllowsMore:
  observed: {a: {like: vpc}, b: {like: vpc}, db: {like: rds, spec.forProvider.region: us-west-2}}
  desired: {a: &west {like: vpc, spec.forProvider.region: eu-west-1}, b: *west, db: {like: rds, spec.forProvider.region: eu-west-1}}
  want: {a: {like: vpc}, b: {like: vpc}, db: {spec.forProvider.region: us-west-2}}
  findings: [held a spec.forProvider.region, held b spec.forProvider.region, held db spec.forProvider.region]
  says: [Allow with a:region=eu-west-1, Allow with b:region=eu-west-1]
