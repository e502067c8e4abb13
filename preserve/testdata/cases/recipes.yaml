Audit:
  recipe: Adopt the function in Audit first
  observed: {db: {like: rds}}
  findings: [would_hold db]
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
