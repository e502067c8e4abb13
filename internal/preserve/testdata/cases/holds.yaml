DataOfAnyProvider:
  reason: A kind bears data by the list or by its name, also inside an Object.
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
  reason: Deleting a nested XR deletes what it composes.
  desired: *rest
  observed:
    <<: *rest
    store: {like: nested, owners: &machinery {crossplane: [spec.crossplane]}}
    network: &network {like: nested, apiVersion: net.example.org/v1, spec.crossplane.resourceRefs: [{apiVersion: ec2.aws.m.upbound.io/v1beta1, kind: VPC, name: a}], owners: *machinery}
  want: {store: {like: nested, ready: READY_TRUE}}
  findings: [held store, warned network]
  says: [the resource is deleted with its Instance.rds.aws.m.upbound.io, "and it may hold data. Such a change waits under profile: Strict"]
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
  observed: {<<: *rest, db: &orphan {like: rds, spec.deletionPolicy: Orphan}, vpc: {like: vpc, spec.managementPolicies: [Observe, Create, Update, LateInitialize]}}
  want: {db: {<<: *orphan, ready: READY_TRUE}}
  findings: [held db, warned vpc]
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
CoreKindsAreNoGroup:
  desired: *rest
  observed: {<<: *rest, volume: {like: pvc, spec.volumeName: <absent>}, settings: {like: configMap}}
  want: {volume: {like: pvc, ready: READY_TRUE}}
  findings: [held volume, warned settings]
EmptyRender:
  reason: With data in it, an XR that loses more than half stays usable.
  observed: {db: {like: rds}, vpc: {like: vpc}, app: *app}
  want: &whole {db: {like: rds, ready: READY_TRUE}, vpc: {like: vpc, ready: READY_TRUE}, app: {like: deployment, ready: READY_TRUE}}
  findings: [held db, held vpc, held app]
  says: ["what waits with it: app, vpc. Allow with db:delete"]
JustHalf:
  desired: {app1: *app, app2: *app}
  observed: {app1: *app, app2: *app, db: {like: rds}, vpc: {like: vpc}}
  want: {db: {like: rds, ready: READY_TRUE}}
  findings: [held db, warned vpc]
MostWithNoData:
  reason: A release let this pass, so it only gets a warning.
  desired: {app: *app}
  observed: &subnets {app: *app, a: &subnet {like: gcp}, b: *subnet, c: *subnet, d: {like: vpc}}
  findings: [warned a, warned b, warned c, warned d]
  says: ["a, b, c, d: warned: the render drops each of these (Subnetwork.compute.gcp.upbound.io, VPC.ec2.aws.upbound.io), so the resource is deleted, along with most of the XR. Such a change waits under profile: Strict."]
MostUnderStrict:
  input: {profile: Strict}
  desired: {app: *app}
  observed: *subnets
  want: {a: &heldSubnet {like: gcp, ready: READY_TRUE}, b: *heldSubnet, c: *heldSubnet, d: {like: vpc, ready: READY_TRUE}}
  findings: [held a, held b, held c, held d]
  says: ["Allow with *:delete"]
AFewUnderStrict:
  reason: Removing a few stateless resources is ordinary work.
  input: {profile: Strict}
  observed: {a: *subnet, b: *subnet, c: *subnet}
  findings: [warned a, warned b, warned c]
MayHoldData:
  input: {profile: Strict}
  desired: *rest
  observed:
    <<: *rest
    release: {like: helm}
    workspace: {like: workspace}
    network: *network
    set: &set {like: object, spec.forProvider.manifest.apiVersion: apps/v1, spec.forProvider.manifest.kind: StatefulSet}
    vpc: {like: vpc}
  want:
    release: {like: helm, ready: READY_TRUE}
    workspace: {like: workspace, ready: READY_TRUE}
    network: {like: nested, apiVersion: net.example.org/v1, ready: READY_TRUE}
    set: {<<: *set, ready: READY_TRUE}
  findings: [held release, held workspace, held network, held set, warned vpc]
ARuleOverridesStrict:
  input: {profile: Strict, rules: [{match: {kinds: [Release]}, deletion: Ignore}]}
  observed: {release: {like: helm}}
MovedIsSuggested:
  observed: {old: {like: bucket}}
  desired: {new: &other {like: bucket, metadata.name: other}}
  want: {old: *heldBucket}
  findings: [held old, warned new]
  says: ['If it was only renamed, add moved: [{from: "old", to: "new"}]', "an empty one is created beside old. Such a change waits under profile: Strict"]
MovedIsSuggestedWithNoGuess:
  observed: {old: {like: bucket}}
  desired: {new: *other, newer: {like: bucket, metadata.name: third}}
  want: {old: *heldBucket}
  findings: [held old, warned new, warned newer]
  says: [add its old and new key to moved]
NoSecondCopy:
  input: {profile: Strict}
  observed: {old: {like: bucket}}
  desired: {new: *other, db: {like: rds}}
  want: {old: *heldBucket, new: null}
  findings: [held old, held new]
  says: ["To have both, render both. Allow with old:delete"]
ReplacementIsAllowed:
  input: {profile: Strict}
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
