# With the region and the external name, these fields are the address of a managed resource.
# Given another value in one, the provider does not find its resource, and makes a second.
#
#   groups    a part of the API group, which stands for its namespaced twin too
#   kind      the only kind that has the field
#   default   what the API server fills in
#   quoted    other strings are made from the value, and wait with it
#   inRegion  it stays or goes with the region, and needs no entry of its own then
#   content   the rest of the resource was rendered for something else, so all of it waits

- {path: spec.providerConfigRef.name, default: default}
- {path: spec.providerConfigRef.kind, default: ClusterProviderConfig}

- {path: spec.forProvider.project, groups: .gcp., quoted: true}
- {path: spec.forProvider.projectRef.name, groups: .gcp.}
- {path: spec.forProvider.resourceGroupName, groups: .azure., quoted: true}
- {path: spec.forProvider.resourceGroupNameRef.name, groups: .azure.}

- {path: spec.forProvider.identifier, groups: rds.aws., kind: Instance, quoted: true}

- {path: spec.forProvider.availabilityZone, groups: ec2.aws., kind: EBSVolume, inRegion: true}
- {path: spec.forProvider.zone, groups: compute.azure., kind: ManagedDisk, inRegion: true}
- {path: spec.forProvider.zone, groups: compute.gcp., kind: Disk, inRegion: true}
- {path: spec.forProvider.zone, groups: compute.gcp., kind: Instance}

# The parents of common kinds with data.
- {path: spec.forProvider.datasetId, groups: bigquery.gcp., kind: Table}
- {path: spec.forProvider.instance, groups: spanner.gcp., kind: Database}
- {path: spec.forProvider.instance, groups: sql.gcp., kind: Database}
- {path: spec.forProvider.keyRing, groups: kms.gcp., kind: CryptoKey}
- {path: spec.forProvider.serverId, groups: dbforpostgresql.azure., kind: FlexibleServerDatabase}
- {path: spec.forProvider.serverId, groups: sql.azure., kind: MSSQLDatabase}
- {path: spec.forProvider.serverName, groups: dbformysql.azure., kind: FlexibleDatabase}
- {path: spec.forProvider.storageAccountName, groups: storage.azure., kind: Container}

- {path: spec.forProvider.namespace, groups: helm.crossplane.io, kind: Release, quoted: true}
- {path: spec.forProvider.chart.name, groups: helm.crossplane.io, kind: Release, content: true}

# Of the apiVersion, only the group counts.
- {path: spec.forProvider.manifest.apiVersion, groups: kubernetes.crossplane.io, kind: Object, content: true}
- {path: spec.forProvider.manifest.kind, groups: kubernetes.crossplane.io, kind: Object, content: true}
- {path: spec.forProvider.manifest.metadata.name, groups: kubernetes.crossplane.io, kind: Object, quoted: true}
- {path: spec.forProvider.manifest.metadata.namespace, groups: kubernetes.crossplane.io, kind: Object, quoted: true}
