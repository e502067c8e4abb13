apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-preserve
spec:
  # Where you pushed the packages.
  package: registry.example.org/function-preserve:v0.1.0
  runtimeConfigRef:
    name: function-preserve
---
apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: function-preserve
spec:
  deploymentTemplate:
    spec:
      # No XR that has the step reconciles while the function is down.
      replicas: 2
      selector: {}
      template:
        spec:
          containers:
          - name: package-runtime
            resources:
              requests: {cpu: 100m, memory: 192Mi}
              limits: {memory: 1Gi}
