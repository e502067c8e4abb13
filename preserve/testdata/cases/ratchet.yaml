Highest:
  recipe: &storage Follow a size that the cloud raises
  observed:
    raised: {like: rds}
    lowered: {like: rds, spec.forProvider.allocatedStorage: 100}
    grown: &grown {like: rds, status.atProvider.allocatedStorage: 35}
    overtaken: *grown
    caughtUp: *grown
    blank: {like: rds}
    quoted: {like: rds, status.atProvider.allocatedStorage: "35"}
  desired:
    raised: {like: rds, spec.forProvider.allocatedStorage: 100}
    lowered: {like: rds}
    grown: {like: rds}
    overtaken: {like: rds, spec.forProvider.allocatedStorage: 50}
    caughtUp: {like: rds, spec.forProvider.allocatedStorage: 35}
    blank: {like: rds, spec.forProvider.allocatedStorage: <absent>}
    quoted: {like: rds}
    new: {like: rds}
  want:
    lowered: {spec.forProvider.allocatedStorage: 100}
    grown: {spec.forProvider.allocatedStorage: 35}
    blank: {spec.forProvider.allocatedStorage: 20}
    quoted: {spec.forProvider.allocatedStorage: 35}
  findings: [kept lowered spec.forProvider.allocatedStorage, kept grown spec.forProvider.allocatedStorage, filled blank spec.forProvider.allocatedStorage, kept quoted spec.forProvider.allocatedStorage]
LowerIsAllowed:
  recipe: *storage
  xr: {"@allow": "db:spec.forProvider.allocatedStorage=10"}
  observed: {db: {like: rds}}
  desired: {db: {like: rds, spec.forProvider.allocatedStorage: 10}}
  pinned: [db]
  spent: [inUse db db:spec.forProvider.allocatedStorage]
  findings: [allowed db spec.forProvider.allocatedStorage]
QuantitiesAndVersions:
  input: {rules: [{fields: [{path: "data[*]", policy: Ratchet}]}]}
  observed: {c: {like: configMap, data: {size: 1Gi, bigger: 900Mi, engineVersion: "15.10", release: 1.10.0}}}
  desired: {c: {like: configMap, data: {size: 900Mi, bigger: 1Gi, engineVersion: "15.9", release: 1.9.7}}}
  want: {c: {data: {size: 1Gi, bigger: 1Gi, engineVersion: "15.10", release: 1.10.0}}}
  findings: [kept c data.size, kept c data.engineVersion, kept c data.release]
NoOrder:
  reason: A class has no order, and 1.9 is above 1.10 only as a number.
  input: {rules: [{fields: [{path: "data[*]", policy: Ratchet}]}]}
  observed: {c: &unordered {like: configMap, data: {class: db.t3.small, factor: "1.9", same: small}}}
  desired: {c: {like: configMap, data: {class: db.t3.large, factor: "1.10", same: small}}}
  want: {c: *unordered}
  findings: [held c data.class, held c data.factor]
OnlyForFields:
  input: {rules: [{region: Ratchet}]}
  fatal: 'rules[0].region: Unsupported value: "Ratchet"'
NotFromAList:
  reason: It would give a disk the size of another, for good.
  input: {rules: [{fields: [{path: "spec.forProvider.disks[*].size", policy: Ratchet, from: "status.atProvider.disks[*].size"}]}]}
  fatal: must have no [*] under Ratchet
