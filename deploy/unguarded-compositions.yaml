# Warns whoever applies a Composition that lacks the step. It refuses nothing.
# Put the API groups of your XRs in place of example.org.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: function-preserve-unguarded-compositions
spec:
  matchConstraints:
    resourceRules:
    - apiGroups: [apiextensions.crossplane.io]
      apiVersions: ["*"]
      resources: [compositions]
      operations: [CREATE, UPDATE]
  matchConditions:
  - name: composes-a-listed-group
    expression: object.spec.compositeTypeRef.apiVersion.split('/')[0] in ['example.org']
  variables:
  # The names of your own functions that wrap the guards.
  - name: wrappers
    expression: "['function-with-the-guards']"
  validations:
  - expression: >-
      object.spec.?pipeline.orValue([]).exists(step,
      step.functionRef.name.endsWith('function-preserve') || step.functionRef.name in variables.wrappers ||
      step.?input.?apiVersion.orValue('').startsWith('preserve.fn.crossplane.io/'))
    message: this Composition has no function-preserve step, so a render can replace or delete its XRs' resources
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: function-preserve-unguarded-compositions
spec:
  policyName: function-preserve-unguarded-compositions
  validationActions: [Warn]
