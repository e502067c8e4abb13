# Only those with the verb approve may approve a change of an XR. docs/security.md explains it.
# Put the API groups of your XRs and claims in place of example.org. If a group has other kinds too,
# list those under excludeResourceRules.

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
  # To remove one counts too: a spent entry would count again once GitOps has put it back.
  # The last makes an XR look nested, and protect leaves those to their parent.
  - name: annotations
    expression: >-
      (['allow', 'rotate', 'adopt-from', 'hand-over-to', 'start-afresh'].map(name, 'preserve.fn.crossplane.io/' + name) +
      ['crossplane.io/composition-resource-name'])
      .filter(key, oldObject == null ? object.metadata.?annotations[?key].hasValue() :
      object.metadata.?annotations[?key] != oldObject.metadata.?annotations[?key])
  # These say what a claim or an XR has. A new one with them could take what exists to an older revision.
  - name: bindings
    expression: "['resourceRef', 'resourceRefs']"
  # Another Composition or revision may lack the step.
  - name: choices
    expression: "['compositionRef', 'compositionSelector', 'compositionRevisionRef', 'compositionRevisionSelector', 'compositionUpdatePolicy']"
  # Legacy XRs and claims have those fields in spec, and others in spec.crossplane.
  - name: fields
    expression: >-
      oldObject == null ?
      variables.bindings.filter(name, object.?spec[?name].hasValue() || object.?spec.?crossplane[?name].hasValue()) :
      (variables.choices + variables.bindings).filter(name,
      object.?spec[?name] != oldObject.?spec[?name] || object.?spec.?crossplane[?name] != oldObject.?spec.?crossplane[?name])
  - name: changed
    expression: variables.annotations + variables.fields
  validations:
  # Crossplane's edit roles have every verb on an XR, so this one is asked for in another API group.
  - expression: >-
      size(variables.changed) == 0 ||
      authorizer.group('preserve.fn.crossplane.io').resource(request.resource.resource)
      .namespace(request.?namespace.orValue('')).name(request.?name.orValue('')).check('approve').allowed()
    messageExpression: >-
      'only an approver may set, change or remove ' + variables.changed.join(', ') + '. That takes the verb approve on ' +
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
