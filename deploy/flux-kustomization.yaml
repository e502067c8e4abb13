# Add healthCheckExprs to the Kustomization that applies your XRs, once per kind.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: databases
  namespace: flux-system
spec:
  interval: 10m
  path: ./databases
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  wait: true
  healthCheckExprs:
  - apiVersion: example.org/v1
    kind: Database
    # Flux waits for status.observedGeneration, which an XR has only on Synced and Ready.
    failed: >-
      status.conditions.exists(c, c.type == 'ChangesAccepted' && c.status == 'False') &&
      status.conditions.exists(c, c.type in ['Synced', 'Ready'] &&
      (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
    current: >-
      !status.conditions.exists(c, c.type == 'ChangesAccepted' && c.status == 'False') &&
      status.conditions.exists(c, c.type == 'Ready' && c.status == 'True' &&
      (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))
