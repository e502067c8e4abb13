Audit:
  recipe: Adopt the function in Audit first
  observed: {db: {like: rds}}
  findings: [would_hold db]
ProviderConfig:
  recipe: Pin providerConfigRef
  observed: {changed: {like: rds}, dropped: {like: rds}}
  desired: {changed: {like: rds, spec.providerConfigRef.name: staging}, dropped: {like: rds, spec.providerConfigRef: <absent>}}
  want:
    changed: {spec.providerConfigRef.name: production}
    dropped: {spec.providerConfigRef: {kind: ClusterProviderConfig, name: production}}
  findings: [held changed spec.providerConfigRef.name, filled dropped spec.providerConfigRef.name, filled dropped spec.providerConfigRef.kind]
ObserveOnly:
  recipe: Keep an imported resource observe-only
  observed: {imported-a: &observed {like: rds, spec.managementPolicies: [Observe]}, imported-b: *observed}
  desired: {imported-a: {like: rds}, imported-b: {like: rds, spec.managementPolicies: ["*"]}}
  want: {imported-a: {spec.managementPolicies: [Observe]}, imported-b: {spec.managementPolicies: [Observe]}}
  findings: [filled imported-a spec.managementPolicies, held imported-b spec.managementPolicies]
Object:
  recipe: Hold the name and namespace inside an Object
  observed: {o: {like: object}}
  desired: {o: {like: object, spec.forProvider.manifest.metadata: {name: other}}}
  want: {o: {spec.forProvider.manifest.metadata: {name: orders, namespace: apps}}}
  findings: [held o spec.forProvider.manifest.metadata.name, filled o spec.forProvider.manifest.metadata.namespace]
Autoscaler:
  recipe: Let an autoscaler own a size
  observed:
    waiting: {like: deployment, spec.replicas: 5}
    scaled:
      like: deployment
      spec.replicas: 9
      metadata.managedFields: [{manager: kube-controller-manager, subresource: scale, fieldsV1: {"f:spec": {"f:replicas": {}}}}]
  desired: {waiting: {like: deployment, spec.replicas: <absent>}, scaled: {like: deployment, spec.replicas: <absent>}}
  want: {waiting: {spec.replicas: 5}}
  findings: [filled waiting spec.replicas]
NeverDelete:
  recipe: Forbid a deletion
  xr: {"@allow": "db:delete"}
  observed: {db: {like: rds, metadata.labels.tier: data}}
  findings: [rejected db]
  fatal: db:delete
