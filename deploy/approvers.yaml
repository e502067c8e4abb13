# Only those with the verb approve may approve a change of an XR. docs/security.md explains it.
# Put the API groups of your XRs and claims in place of example.org.
#
# Bind this to your approvers. A RoleBinding limits them to the XRs and claims of one namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: function-preserve-approver
rules:
- apiGroups: [preserve.fn.crossplane.io]
  resources: ["*"]
  verbs: [approve]
---
# Crossplane chooses revisions, lists resources, and copies a claim's annotations to its XR. Without this
# binding no XR reconciles, so change the subject if your Crossplane has another service account.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: function-preserve-approver-crossplane
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: function-preserve-approver}
subjects:
- {kind: ServiceAccount, namespace: crossplane-system, name: crossplane}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-preserve-approvers
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
    - apiGroups: [example.org]
      apiVersions: ["*"]
      resources: ["*"]
      operations: [CREATE, UPDATE]
  variables:
  # Anybody may remove one of these.
  - name: annotations
    expression: >-
      ['allow', 'rotate', 'adopt-from', 'hand-over-to', 'start-afresh']
      .map(name, 'preserve.fn.crossplane.io/' + name)
      .filter(key, object.metadata.?annotations[?key].hasValue() &&
      (oldObject == null || object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key]))
  # Another Composition or revision may lack the step, and the step does not see a resource that its XR
  # no longer lists. Legacy XRs and claims have these fields in spec, and others in spec.crossplane.
  - name: fields
    expression: >-
      oldObject == null ? [] :
      ['compositionRef', 'compositionSelector', 'compositionRevisionRef', 'compositionRevisionSelector', 'compositionUpdatePolicy', 'resourceRefs']
      .filter(name, object.?spec[?name] != oldObject.?spec[?name] ||
      object.?spec.?crossplane[?name] != oldObject.?spec.?crossplane[?name])
  - name: changed
    expression: variables.annotations + variables.fields
  validations:
  # Crossplane's edit roles have every verb on an XR, so this one is asked for in another API group.
  - expression: >-
      size(variables.changed) == 0 ||
      authorizer.group('preserve.fn.crossplane.io').resource(request.resource.resource)
      .namespace(request.?namespace.orValue('')).name(request.?name.orValue('')).check('approve').allowed()
    messageExpression: >-
      'only an approver may set ' + variables.changed.join(', ') + '. That takes the verb approve on ' +
      request.resource.resource + ' in the API group preserve.fn.crossplane.io'
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-preserve-approvers
spec:
  policyName: function-preserve-approvers
  validationActions: [Deny]
