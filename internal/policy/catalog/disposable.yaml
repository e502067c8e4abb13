# The kinds that can be made again from the render with nothing lost. Any other deletion waits.
# A key is an API group, and stands for its namespaced twin too. Keys and kinds may be globs.
# After a change, compare it with ../testdata/providers.txt: a wrong match here costs data.

# These go at once.
links:
  "*": [
    # Access. A key comes back with another value, but revoking it must not wait.
    "*Binding", "*Member", "*Members", "*Membership", "*Memberships", "*Assignment", "*Grant", "*Permission", "*Permissions", "*Privileges",
    "*Roles", "*Collaborator", "*Collaborators", "*ACL", "*AccessControl", "*AccessControlList", "*AccessEntry", "*AccessKey", "*APIKey",
    "*DeployKey", "*ServiceAccountKey", "*SSHKey", "*SSHPublicKey", "*AccessToken", "*FederatedIdentityCredential",
    # Rules, links and settings.
    "*Rule", "*Rules", "*RuleGroup", "*RuleCollection*", "*Policy", "*Attachment", "*Association", "*Record", "*RecordSet", "*Route",
    "*Setting", "*Settings", "*PublicAccessBlock", "*ProviderConfig",
    # Monitoring. The metrics are kept elsewhere.
    "*Alarm", "*Alert", "*Dashboard", "*NotificationChannel", "*ContactPoint", "*HealthCheck"]
  # AWS, Azure and GCP. BucketVersioning is left out, because its deletion suspends versioning.
  "*.aws.*": ["*AllowedPrincipal", "*EventSubscription", "*ListenerCertificate", ClusterAuth, JobDefinition, UsagePlanKey, UserInGroup]
  appautoscaling.aws.*: ["*"]
  cloudwatch*.aws.*: [Target, "*Filter"]
  ec2.aws.*: [Tag, FlowLog, ManagedPrefixListEntry]
  iam.aws.*: [ServiceSpecificCredential, SigningCertificate, UserLoginProfile]
  s3.aws.*: ["Bucket*Configuration", BucketInventory, BucketLogging, BucketMetric, BucketNotification, BucketOwnershipControls]
  scheduler.aws.*: [Schedule]
  sns.*aws*: ["*Subscription"]
  "*.azure.*": ["*ActiveDirectoryAdministrator", "*AADAdmin", "Monitor*Alert*", "*ActionGroup", "*WebTest", "*VirtualNetworkLink", ContainerJob]
  "*.azuread.*": [Password]
  containerregistry.azure.*: [ScopeMap, Token, TokenPassword]
  dbfor*.azure.*: ["*Configuration"]
  "*.gcp.*": [DatasetAccess, HMACKey, Notification, SSLCert, UptimeCheckConfig, V2Job]
  cloudscheduler.*: ["*Job"]
  compute.*: ["*Firewall", "*Autoscaler"]
  # Kubernetes. A Secret also waits while it is referred to, or has a last copy.
  "": [ConfigMap, Endpoints, LimitRange, Pod, ResourceQuota, Secret, Service, ServiceAccount]
  admissionregistration.k8s.io: ["*"]
  apps: [DaemonSet, Deployment, ReplicaSet]
  autoscaling: ["*"]
  autoscaling.k8s.io: ["*"]
  batch: ["*"]
  gateway.networking.k8s.io: ["*"]
  networking.k8s.io: ["Ingress*"]
  policy: ["*"]
  rbac.authorization.k8s.io: ["*"]
  scheduling.k8s.io: ["*"]
  storage.k8s.io: [StorageClass]
  # Crossplane, and common add-ons. PushSecret is left out, because it can delete what it pushed.
  "*.crossplane.io": [Usage, ClusterUsage, EnvironmentConfig, StoreConfig]
  "*.github.*": [TeamRepository]
  "*.istio.io": [EnvoyFilter, Gateway, "*Authentication", ServiceEntry, Sidecar, Telemetry, VirtualService]
  cert-manager.io: ["*"]
  dapr.io: ["*"]
  external-secrets.io: [ExternalSecret, "*SecretStore"]
  keda.sh: ["*"]
  monitoring.coreos.com: ["*Monitor", "*Config", Probe]
  source.toolkit.fluxcd.io: ["*Repository"]
  traefik.io: ["*"]

# These come back with another ID. They go at once too, unless they seem only to have a new key.
parts:
  "*": ["*Role", "*RoleDefinition", "*Subnet", "*Subnetwork", "*SubnetGroup", "*ParameterGroup", "*SecurityGroup", "*RouteTable", "*NATGateway",
    "*InternetGateway", "*VPCEndpoint", "*PrivateEndpoint", "*LaunchTemplate", "*Listener", "*TargetGroup"]
  compute.*: ["*RouterNAT", "*InstanceTemplate", "*BackendService", "*URLMap", "*Target*Proxy"]
  "*.aws.upbound.io": [ClusterInstance] # Its cluster has the data.
  # Nodes of Kubernetes only. A node pool of Kafka or Redpanda has the brokers' disks.
  container*: ["*NodePool", "*AgentPool"]
  eks.*: [NodeGroup, Nodegroup, FargateProfile]
  karpenter.*: [NodePool, "*NodeClass"]
  kubernetes.*: [NodePool]
  # Users that are only a login. One of Cognito, Entra ID, GitLab or Keycloak has a profile, mail or projects.
  "*.aws.*": [UserGroup, PermissionSet]
  "*.azure.*": [AccountLocalUser, MongoUserDefinition, UserAssignedIdentity]
  "*.sql.crossplane.io": [User]
  cloudplatform.gcp.*: [ServiceAccount]
  elasticache.*: [User]
  iam.*: [User, Group, InstanceProfile, OpenIDConnectProvider, "*ServiceAccount"]
  identitystore.aws.*: [User, Group]
  kafka.strimzi.io: [KafkaUser]
  memorydb.*: [User]
  minio.crossplane.io: [User]
  mq.aws.*: [User]
  sql.*: [User, SQLUser]
  transfer.aws.*: [User]

# These match a line above, but are not disposable.
except:
  # They keep data from being lost, or take a disk from a machine that writes to it.
  "*": ["*Backup*", "*Snapshot*Policy", "*SnapshotSchedule*", "*SnapshotCopy*", "*Immutab*", "*Retention*", "*Lock*", "*Replication*",
    "*VolumeAttachment", "*DiskAttachment"]
  "*backup*": ["*"]
  "*.kasten.io": ["*"]
  dlm.*: ["*"]
  organizations.*: ["*"] # A policy may be a backup plan.
  rbin.*: ["*"]
  # They hold an address, a circuit, a snapshot schedule, a license or the membership of a whole account.
  "*.aws*": ["*CidrBlockAssociation", LicenseAssociation, Member]
  compute.*: ["*ForwardingRule", "*InterconnectAttachment", "*ServiceAttachment", "*ResourcePolicy*"]
  gkehub.*: ["*Membership"]
  management.azure.*: ["*"]
  # Their deletion can take along what they contain, made or placed.
  "*.karmada.io": ["*"]
  "*.kcp.io": ["*"]
  "*.open-cluster-management.io": ["*"]
  "*kyverno.io": ["*"]
  accesscontextmanager.*: ["*AccessPolicy"]
  fsx.*: [DataRepositoryAssociation]

# A nested XR lists only the kinds that it composes. One of any other group may be an XR with data in it, whatever its name.
withoutXRs: ["", apps, autoscaling, batch, policy, "*.k8s.io", "*.crossplane.io", "*.aws.upbound.io", "*.azure.upbound.io", "*.azuread.upbound.io",
  "*.gcp.upbound.io", "*.istio.io", cert-manager.io, monitoring.coreos.com]
