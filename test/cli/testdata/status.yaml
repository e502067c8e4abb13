- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: databases.example.org}
  spec: {group: example.org, names: {kind: Database}}
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: xdatabases.example.org}
  spec: {group: example.org, names: {kind: XDatabase}, claimNames: {kind: DatabaseClaim}}
- apiVersion: apiextensions.crossplane.io/v1
  kind: CompositeResourceDefinition
  metadata: {name: queues.example.org}
  spec: {group: example.org, names: {kind: NotServedYet}}

- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: shop, name: orders, labels: {tier: gold}}
  spec: {claimRef: the tenant's own field}
  status:
    conditions:
    - {type: Ready, status: "False", message: Creating}
    - &held
      type: ChangesAccepted
      status: "False"
      reason: Held
      message: |-
        backups: held: the render drops this Bucket.s3.aws.m.upbound.io. If allowed, the resource is deleted. Allow with backups:delete
        db: spec.note: warned: live "a: held: b", rendered "c", so the rendered value is applied.
        db: kept 2 live values.
        Revert each held change, or add its entry to the annotation preserve.fn.crossplane.io/allow.
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: billing, name: invoices}
  status:
    conditions:
    - *held
    - {type: ResourcesSafe, status: "False", reason: AtRisk, message: "db: the provider no longer finds it."}
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: billing, name: healthy}
  status:
    conditions:
    - {type: ChangesAccepted, status: "True", reason: Accepted, message: "db: kept 1 live value."}
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: quiet, name: new}
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: quiet, name: failing}
  status:
    conditions:
    - {type: ChangesAccepted, status: Unknown, reason: FatalError}
    - {type: ResourcesSafe, status: Unknown, reason: FatalError}
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: lab, name: mistyped}
  status:
    conditions:
    - type: ChangesAccepted
      status: "False"
      reason: Held
      message: "db: spec.zone: held: differs on every render (mark 3/9f2c41)\ncomposite: idle: the entry \e[2Jbd:delete matches no resource.\n... and 2 more left out. Allow with a:delete, b:delete"
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: lab, name: bad-input}
  status:
    conditions:
    - {type: ChangesAccepted, status: "False", reason: Rejected, message: 'invalid input: unknown field "moode"'}
- apiVersion: example.org/v1
  kind: Database
  metadata: {namespace: lab, name: strict}
  status:
    conditions:
    - {type: ChangesAccepted, status: "False", reason: Rejected, message: "db: rejected: the render drops this Instance. Allow with db:delete"}
- apiVersion: example.org/v1
  kind: XDatabase
  metadata: {name: stock-x7k2p, labels: {crossplane.io/claim-namespace: shop}}
  spec:
    claimRef: {apiVersion: example.org/v1, kind: DatabaseClaim, namespace: shop, name: stock}
  status: {conditions: [*held]}
