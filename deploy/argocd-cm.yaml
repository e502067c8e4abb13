# Merge this into Argo CD's argocd-cm, with your XRs' API group for example.org.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  resource.customizations: |
    "example.org/*":
      health.lua: |
        local conditions = {}
        for _, c in ipairs(obj.status and obj.status.conditions or {}) do
          conditions[c.type] = c
        end
        local seen = conditions.Synced and conditions.Synced.observedGeneration
        if seen and seen ~= obj.metadata.generation then
          return {status = "Progressing", message = "Waiting for Crossplane to see the change"}
        end
        for _, name in ipairs({"ChangesAccepted", "Synced"}) do
          local c = conditions[name]
          if c and c.status == "False" then
            return {status = "Degraded", message = c.message or c.reason}
          end
        end
        if conditions.Ready and conditions.Ready.status == "True" then
          return {status = "Healthy"}
        end
        return {status = "Progressing", message = "Waiting for the resource to be ready"}
