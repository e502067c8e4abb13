# A kind of any provider bears data if its name has one of these endings.
endings: [Bucket, BucketClaim, Database, DatabaseCluster, DatabaseInstance, DBCluster, DBInstance, FileSystem, Filesystem, KafkaTopic, Keyspace, KeySpace]

# These only point at data that lives elsewhere.
except:
  cloud.mongodbatlas.crossplane.io: [BackupSnapshotExportBucket]
  cloudplatform.gcp.upbound.io: [ProjectUsageExportBucket]
  compute.cnrm.cloud.google.com: [ComputeBackendBucket]
  compute.gcp.upbound.io: [BackendBucket]
  datafactory.azure.upbound.io: [LinkedServiceAzureSQLDatabase]
  datashare.azure.upbound.io: [DataSetKustoDatabase]
  docdb.aws.crossplane.io: [DBInstance]
  documentdb.services.k8s.aws: [DBInstance]
  federated.mongodbatlas.crossplane.io: [DatabaseInstance]
  firebasestorage.cnrm.cloud.google.com: [FirebaseStorageBucket]
  source.toolkit.fluxcd.io: [Bucket]
