---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.0
  name: inputs.preserve.fn.crossplane.io
spec:
  group: preserve.fn.crossplane.io
  names:
    categories:
    - crossplane
    kind: Input
    listKind: InputList
    plural: inputs
    singular: input
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          Input configures the step. With no input it keeps each resource's address and
          safety catches, freezes generated passwords, tokens and keys, and holds the
          deletion of whatever cannot be made again from the render.
        properties:
          adopt:
            description: |-
              Adopt lets a new resource take the external name, region and secrets of one
              in another XR, or of one in a lost cluster.
            properties:
              from:
                description: From lists the kinds of XR that may hand over to this
                  Composition's XRs.
                items:
                  description: A TypeReference names a kind of XR.
                  properties:
                    apiVersion:
                      description: APIVersion is the group, and the version in which
                        to read the XR.
                      type: string
                    kind:
                      description: Kind is that of the XR, not of its claim.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  type: object
                type: array
              snapshots:
                description: |-
                  Snapshots is the namespace with the output of the snapshot command. Tenants
                  must not be able to write there. Nothing is created while it has no snapshot.
                type: string
              to:
                description: To lists the kinds of XR that this Composition's XRs
                  may hand over to.
                items:
                  description: A TypeReference names a kind of XR.
                  properties:
                    apiVersion:
                      description: APIVersion is the group, and the version in which
                        to read the XR.
                      type: string
                    kind:
                      description: Kind is that of the XR, not of its claim.
                      type: string
                  required:
                  - apiVersion
                  - kind
                  type: object
                type: array
            type: object
          allow:
            description: |-
              Allow lets changes through for every XR, even under Reject. Each entry is
              RESOURCE:FIELD=VALUE or RESOURCE:delete, and acts once for each resource.
              To approve again, number it, as in RESOURCE:delete#2.
            items:
              type: string
            type: array
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          generate:
            description: Generate makes passwords, once each.
            items:
              description: A Password is generated once and kept in a composed Secret.
              properties:
                alsoIn:
                  description: AlsoIn names the other resources in which the placeholder
                    is replaced.
                  items:
                    type: string
                  type: array
                key:
                  description: Key of the Secret that holds the password.
                  type: string
                length:
                  default: 32
                  description: Length of a new password.
                  maximum: 1024
                  minimum: 8
                  type: integer
                lower:
                  description: Lower includes a to z. The default is true.
                  type: boolean
                minLower:
                  description: MinLower is the least number of lower-case letters.
                  type: integer
                minNumeric:
                  description: MinNumeric is the least number of digits.
                  type: integer
                minSpecial:
                  description: MinSpecial is the least number of symbols.
                  type: integer
                minUpper:
                  description: MinUpper is the least number of upper-case letters.
                  type: integer
                name:
                  description: Name is what the placeholder $(preserve.NAME) calls
                    the password.
                  type: string
                numeric:
                  description: Numeric includes 0 to 9. The default is true.
                  type: boolean
                overrideSpecial:
                  description: OverrideSpecial replaces the default symbols, !@#$%&*()-_=+[]{}<>:?
                  type: string
                resource:
                  description: |-
                    Resource is the composition resource name of the Secret. The Secret is
                    created if the render has none.
                  type: string
                special:
                  description: |-
                    Special includes symbols. The default is false, unless minSpecial or
                    overrideSpecial is set.
                  type: boolean
                upper:
                  description: Upper includes A to Z. The default is true.
                  type: boolean
              required:
              - key
              - name
              - resource
              type: object
            type: array
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          mode:
            default: Enforce
            description: |-
              Mode says whether the guards act or only report. Moved, adopt and generate
              run in both modes.
            enum:
            - Enforce
            - Audit
            type: string
          moved:
            description: Moved keeps live objects whose composition resource name
              has changed.
            items:
              description: A Move renames a composed resource.
              properties:
                from:
                  description: From is the old composition resource name.
                  type: string
                to:
                  description: To is the new composition resource name.
                  type: string
              required:
              - from
              - to
              type: object
            type: array
          profile:
            description: |-
              Profile also holds what loses nothing by itself: a safety catch that is set
              to off, the address of an Object with disposable content, dropping most of an
              XR that has only disposable resources, and an edited password. Rules override it.
            enum:
            - Strict
            type: string
          protect:
            description: |-
              Protect composes a Usage of the XR and of its claim, while the XR has a
              resource whose deletion would be held. The entry composite:delete removes it.
            type: boolean
          rules:
            description: Rules apply in order. A later rule overrides what it names.
            items:
              description: A Rule configures the guards of the resources that it matches.
              properties:
                deletion:
                  description: |-
                    Deletion is the policy for a live resource that the render drops. The
                    default is Hold, or Warn for a disposable resource. Fill is invalid.
                  enum:
                  - Ignore
                  - Warn
                  - Fill
                  - Hold
                  - Reject
                  - Ratchet
                  type: string
                externalName:
                  description: |-
                    ExternalName is the policy for the crossplane.io/external-name annotation.
                    The default is Hold.
                  enum:
                  - Ignore
                  - Warn
                  - Fill
                  - Hold
                  - Reject
                  - Ratchet
                  type: string
                externalNameFrom:
                  description: |-
                    ExternalNameFrom is the live path whose value becomes the external name of
                    a resource that has none. The default is status.atProvider.id.
                  type: string
                fields:
                  description: Fields guards other paths.
                  items:
                    description: A Field applies a policy to a path.
                    properties:
                      from:
                        description: |-
                          From is the live path to use when path is blank in the live resource or,
                          under Ratchet, lower.
                        type: string
                      path:
                        description: Path is a field path, in which [*] stands for
                          every item or key.
                        type: string
                      policy:
                        default: Hold
                        description: Policy for the path.
                        enum:
                        - Ignore
                        - Warn
                        - Fill
                        - Hold
                        - Reject
                        - Ratchet
                        type: string
                    required:
                    - path
                    type: object
                  type: array
                generated:
                  description: |-
                    Generated is Hold, the default, to guard tokens, keys, certificates and
                    checksums as well as passwords, or Ignore.
                  enum:
                  - Ignore
                  - Warn
                  - Fill
                  - Hold
                  - Reject
                  - Ratchet
                  type: string
                match:
                  description: Match selects resources. If omitted, the rule applies
                    to every resource.
                  properties:
                    apiGroups:
                      description: APIGroups are globs of API groups. The core group
                        is "".
                      items:
                        type: string
                      type: array
                    kinds:
                      description: Kinds are exact kinds.
                      items:
                        type: string
                      type: array
                    labels:
                      additionalProperties:
                        type: string
                      description: |-
                        Labels must all be on the resource. A label that the render leaves out is
                        read from the live resource.
                      type: object
                    names:
                      description: Names are globs of composition resource names.
                      items:
                        type: string
                      type: array
                  type: object
                passwords:
                  description: |-
                    Passwords is the policy for passwords and other credentials. The default is Hold.
                    Reject is invalid, because a random password differs on every render.
                  enum:
                  - Ignore
                  - Warn
                  - Fill
                  - Hold
                  - Reject
                  - Ratchet
                  type: string
                region:
                  description: Region is the policy for the region or location. The
                    default is Hold.
                  enum:
                  - Ignore
                  - Warn
                  - Fill
                  - Hold
                  - Reject
                  - Ratchet
                  type: string
                regionFrom:
                  description: |-
                    RegionFrom is the composition resource name of the live resource whose
                    region is given to a resource that has none.
                  type: string
                secrets:
                  description: |-
                    Secrets lists more paths to treat as passwords. An edit of one waits for a
                    rotation token, unless it has a source.
                  items:
                    type: string
                  type: array
              type: object
            maxItems: 1000
            type: array
        type: object
    served: true
    storage: true
