# What profile: Strict holds. Each API group also stands for its namespaced twin.

# Another value here means another resource. While one that is quoted waits, so do
# the strings that differ only by it. One in a region stays or goes with that.
addresses:
- {path: spec.providerConfigRef.name, default: default}
- {path: spec.providerConfigRef.kind, default: ClusterProviderConfig}
- {path: spec.forProvider.project, groups: .gcp., quoted: true}
- {path: spec.forProvider.resourceGroupName, groups: .azure., quoted: true}
- path: spec.forProvider.zone
  inRegion: true
  kinds:
    compute.azure.upbound.io: [ManagedDisk]
    compute.gcp.upbound.io: [Disk]
- {path: spec.forProvider.availabilityZone, inRegion: true, kinds: {ec2.aws.upbound.io: [EBSVolume]}}
- {path: spec.forProvider.namespace, kinds: {helm.crossplane.io: [Release]}, quoted: true}
- {path: spec.forProvider.manifest.metadata.name, kinds: {kubernetes.crossplane.io: [Object]}, quoted: true}
- {path: spec.forProvider.manifest.metadata.namespace, kinds: {kubernetes.crossplane.io: [Object]}, quoted: true}

# These wait if, between them, they let the provider change a resource that it only
# observed, or delete one that it would have left behind.
control:
- {path: spec.managementPolicies}
- {path: spec.deletionPolicy, safe: [Orphan]}

# These wait when they leave their safe values.
catches:
- {path: spec.forProvider.deleteProtection, safe: ["true"]}
- {path: spec.forProvider.deleteProtectionState, safe: [DELETE_PROTECTION_ENABLED]}
- {path: spec.forProvider.deletionProtection, safe: ["true", ACTIVE, PROTECTED]}
- {path: spec.forProvider.deletionProtectionEnabled, safe: ["true"]}
- {path: spec.forProvider.disableApiTermination, safe: ["true"]}
- {path: spec.forProvider.enableDeletionProtection, safe: ["true"]}
- {path: spec.forProvider.enableDropProtection, safe: ["true"]}
- {path: spec.forProvider.purgeProtectionEnabled, safe: ["true"]}
- {path: spec.forProvider.settings.deletionProtectionEnabled, safe: ["true"]}
- {path: spec.forProvider.terminationProtectionEnabled, safe: ["true"]}

# The deletion of these waits, as does that of any nested XR.
mayHoldData:
  "": [Namespace]
  apps: [StatefulSet]
  azure.upbound.io: [ResourceGroup]
  cloudformation.aws.upbound.io: [Stack]
  cloudplatform.gcp.upbound.io: [Project]
  helm.crossplane.io: [Release]
  helm.toolkit.fluxcd.io: [HelmRelease]
  opentofu.upbound.io: [Workspace]
  organizations.aws.upbound.io: [Account]
  resourcemanager.cnrm.cloud.google.com: [Project]
  resources.azure.com: [ResourceGroup]
  tf.upbound.io: [Workspace]

# So does that of more than half of an XR, from this many resources on.
fewestDrops: 4
