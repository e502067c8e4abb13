# As Crossplane's RBAC manager does, this gives every verb on XRs and claims to Crossplane and to those who edit them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: edit-xrs
rules:
- {apiGroups: [example.org], resources: ["*"], verbs: ["*"]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: edit-xrs
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit-xrs}
subjects:
- {kind: ServiceAccount, namespace: crossplane-system, name: crossplane}
- {kind: User, name: tenant}
- {kind: User, name: approver}
- {kind: User, name: approver-elsewhere}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: approvers
  namespace: NAMESPACE
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: function-preserve-approver}
subjects:
- {kind: User, name: approver}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: approvers
  namespace: crossplane-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: function-preserve-approver}
subjects:
- {kind: User, name: approver-elsewhere}
