UnknownField: {input: {rules: [{}, {regoin: Hold}]}, fatal: 'unknown field "rules[1].regoin"'}
WrongCase: {input: {Mode: Audit}, fatal: unknown field "Mode"}
WrongKind: {input: {kind: Resources}, fatal: "kind: Unsupported"}
WrongType: {input: {rules: [{}, {match: {names: db}}]}, fatal: "rules[1].match.names: must be a list"}
WrongItem: {input: {rules: [{secrets: [a, {b: c}]}]}, fatal: "rules[0].secrets[1]: must be a string"}
WrongList: {input: {moved: {from: a, to: b}}, fatal: "moved: must be a list"}
WrongNumber: {input: {generate: [{length: 8.5}]}, fatal: "generate[0].length: must be a whole number"}
Mode: {input: {mode: audit}, fatal: "mode: Unsupported"}
Policy: {input: {rules: [{region: Keep}]}, fatal: "rules[0].region: Unsupported"}
FieldPolicy: {input: {rules: [{fields: [{path: a, policy: Keep}]}]}, fatal: "rules[0].fields[0].policy"}
RejectPasswords: {input: {rules: [{passwords: Reject}]}, fatal: "rules[0].passwords"}
FillDeletion: {input: {rules: [{deletion: Fill}]}, fatal: "rules[0].deletion"}
Glob: {input: {rules: [{match: {names: ["db-["]}}]}, fatal: "rules[0].match.names[0]"}
Path: {input: {rules: [{fields: [{path: "spec..a"}]}]}, fatal: "rules[0].fields[0].path"}
NoPath: {input: {rules: [{fields: [{policy: Hold}]}]}, fatal: "rules[0].fields[0].path: Required"}
StatusPath: {input: {rules: [{fields: [{path: status.id}]}]}, fatal: "rules[0].fields[0].path"}
MetadataPath: {input: {rules: [{fields: [{path: metadata}]}]}, fatal: "rules[0].fields[0].path"}
FromWildcard: {input: {rules: [{fields: [{path: spec.a, from: "status.a[*]"}]}]}, fatal: "rules[0].fields[0].from"}
SecretsPath: {input: {rules: [{secrets: ["data[x"]}]}, fatal: "rules[0].secrets[0]"}
NameFromPath: {input: {rules: [{externalNameFrom: ".id"}]}, fatal: "rules[0].externalNameFrom"}
Allow: {input: {allow: ["db:delete", "db=pw-typed-here"]}, fatal: "allow[1]"}
EmptyAllow: {input: {allow: [""]}, fatal: "allow[0]"}
MoveCycle: {input: {moved: [{from: a, to: b}, {from: b, to: c}, {from: c, to: a}]}, fatal: "moved[2].to"}
MoveToItself: {input: {moved: [{from: a, to: a}]}, fatal: "moved[0].to"}
MovesToOneKey: {input: {moved: [{from: a, to: c}, {from: b, to: c}]}, fatal: "moved[1].to"}
MovesFromOneKey: {input: {moved: [{from: a, to: b}, {from: a, to: c}]}, fatal: "moved[1].from"}
MoveToNowhere: {input: {moved: [{from: a}]}, fatal: "moved[0].to: Required"}
TooShort: {input: {generate: [{name: a, resource: s, key: k, length: 7}]}, fatal: "generate[0].length"}
ZeroLength: {input: {generate: [{name: a, resource: s, key: k, length: 0}]}, fatal: "generate[0].length"}
TooLong: {input: {generate: [{name: a, resource: s, key: k, length: 1025}]}, fatal: "generate[0].length"}
Minimums: {input: {generate: [{name: a, resource: s, key: k, length: 8, minUpper: 5, minNumeric: 4}]}, fatal: "generate[0].length"}
NegativeMinimum: {input: {generate: [{name: a, resource: s, key: k, minLower: -1}]}, fatal: "generate[0].minLower"}
MinimumOfNoClass: {input: {generate: [{name: a, resource: s, key: k, special: false, minSpecial: 1}]}, fatal: "generate[0].minSpecial"}
NoClass: {input: {generate: [{name: a, resource: s, key: k, upper: false, lower: false, numeric: false}]}, fatal: "generate[0]: Required"}
Symbols: {input: {generate: [{name: a, resource: s, key: k, overrideSpecial: "é"}]}, fatal: "generate[0].overrideSpecial"}
SecretKey: {input: {generate: [{name: a, resource: s, key: "a b"}]}, fatal: "generate[0].key"}
RepeatedName: {input: {generate: [{name: a, resource: s, key: k}, {name: a, resource: s, key: l}]}, fatal: "generate[1].name"}
RepeatedTarget: {input: {generate: [{name: a, resource: s, key: k}, {name: b, resource: s, key: k}]}, fatal: "generate[1].key"}
Nothing:
  reason: A request with no desired state is answered.
OddShapes:
  reason: Values of the wrong shape are left alone.
  input: {rules: [{fields: [{path: "spec.forProvider.tags.a"}]}]}
  observed:
    a: {like: rds, spec.forProvider.tags.a: b}
    b: {like: rds, metadata.annotations: text, status: [1], spec.forProvider: 7}
    c: {like: secret, data: {token: "%%%"}}
    d: {}
  desired:
    a: {like: rds, spec.forProvider: text}
    b: {like: rds, metadata: text}
    c: {like: secret, data: {token: "***"}, stringData: [a]}
    d: {}
  findings: [filled a spec.forProvider.region]
KindPath:
  input: {rules: [{fields: [{path: kind}]}]}
  fatal: rules[0].fields[0].path
MoveFromNowhere:
  input: {moved: [{to: a}]}
  fatal: "moved[0].from: Required"
PasswordName:
  input: {generate: [{name: "a b", resource: s, key: password}]}
  fatal: generate[0].name
NoResource:
  input: {generate: [{name: a, key: password}]}
  fatal: "generate[0].resource: Required"
GeneratedPolicy:
  input: {rules: [{generated: Warn}]}
  fatal: 'rules[0].generated: Unsupported value: "Warn"'
