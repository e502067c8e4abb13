# Law 1: pairing.
NewUserTakesNothing:
  reason: An item with another user name is another item, wherever it stands.
  observed: {r: {like: helm, spec.forProvider.values: {a: [{login: admin, password: pw-admin}], b: [{login: ann, password: pw-ann}]}}}
  desired: {r: {like: helm, spec.forProvider.values: {a: [{login: aaron, password: pw-1}, {login: admin, password: pw-2}], b: [{login: bob, password: pw-3}]}}}
  want: {r: {"spec.forProvider.values.a[1].password": pw-admin}}
  pinned: [r]
  findings: ["kept r spec.forProvider.values.a[1].password", "warned r spec.forProvider.values.a[1].password"]
UsersWithNoKnownName:
  reason: They pair by what is equal apart from their secrets.
  observed: {r: {like: helm, spec.forProvider.values.users: [{mail: ann, password: pw-ann}, {mail: bob, password: pw-bob}]}}
  desired: {r: {like: helm, spec.forProvider.values.users: [{mail: eve, password: pw-1}, {mail: bob, password: pw-2}, {mail: ann, password: pw-3}]}}
  want: {r: {"spec.forProvider.values.users[1].password": pw-bob, "spec.forProvider.values.users[2].password": pw-ann}}
  pinned: [r]
  findings: ["kept r spec.forProvider.values.users[1].password", "kept r spec.forProvider.values.users[2].password", "warned r spec.forProvider.values.users[1].password", "warned r spec.forProvider.values.users[2].password"]
RuleOnAPositionSwapsNothing:
  reason: A rule that names a position does not make a new user the old one.
  input: {rules: [{fields: [{path: "spec.users[0].role"}]}]}
  observed: {r: {like: helm, spec.users: [{name: ann, role: a, password: pw-ann}]}}
  desired: {r: {like: helm, spec.users: [{name: bob, role: a, password: pw-bob}]}}
RuleThatHoldsTheNameKeepsThePassword:
  input: {rules: [{fields: [{path: "spec.users[0].name"}]}]}
  observed: {r: &ann {like: helm, spec.users: [{name: ann, password: pw-ann}]}}
  desired: {r: {like: helm, spec.users: [{name: bob, password: pw-bob}]}}
  want: {r: *ann}
  pinned: [r]
  findings: ["held r spec.users[0].name", "kept r spec.users[0].password", "warned r spec.users[0].password"]
UserNamedForAHeldRegion:
  reason: The name stays with the region, so the password stays too.
  observed: {db: {like: rds, spec.users: &east [{name: app-us-east-1, password: pw-live}]}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.users: [{name: app-eu-west-1, password: pw-new}]}}
  want: {db: {spec.forProvider.region: us-east-1, spec.users: *east}}
  pinned: [db]
  findings: [held db spec.forProvider.region, "kept db spec.users[0].name", "kept db spec.users[0].password", "warned db spec.users[0].password"]
ManifestOfAnotherKind:
  reason: A ConfigMap gets nothing of the Secret that was in its Object, even under Fill.
  input: {rules: [{fields: [{path: spec.forProvider.manifest, policy: Fill}]}]}
  observed: {o: &wrapped {like: object, spec.forProvider.manifest.data: {password: b64(pw-live), token: b64(pw-token)}}}
  desired: &map {o: {like: object, spec.forProvider.manifest.kind: ConfigMap, spec.forProvider.manifest.data: {password: pw-new}}}
ManifestOfAnotherKindIsHeldWhole:
  input: {rules: [{fields: [{path: spec.forProvider.manifest}]}]}
  observed: {o: *wrapped}
  desired: *map
  want: {o: *wrapped}
  findings: [held o spec.forProvider.manifest]
ValueFromUnderFill:
  reason: A value is not filled in beside its source, nor a source beside its value.
  input: {rules: [{fields: [{path: spec.env, policy: Fill}]}]}
  observed: {app: {like: deployment, spec.env: &env [{name: DB_PASSWORD, value: pw-live}, {name: A, valueFrom: {a: b}}]}}
  desired: &swapped {app: {like: deployment, spec.env: [{name: DB_PASSWORD, valueFrom: {a: b}}, {name: A, value: a}]}}
ValueFromUnderHold:
  input: {rules: [{fields: [{path: "spec.env[*]"}]}]}
  observed: {app: {like: deployment, spec.env: *env}}
  desired: *swapped
  want: {app: {spec.env: *env}}
  findings: ["held app spec.env[0]", "held app spec.env[1]"]
ReorderedListLendsNothing:
  input: {rules: [{fields: [{path: spec.ingress, policy: Fill}]}]}
  observed: {db: {like: rds, spec.ingress: [{port: 443, cidr: 0.0.0.0/0, id: a}, {port: 5432, group: app, id: b}]}}
  desired: {db: {like: rds, spec.ingress: [{port: 5432, group: app}, {port: 443, cidr: 0.0.0.0/0}]}}
  want: {db: {"spec.ingress[0].id": b, "spec.ingress[1].id": a}}
  findings: ["filled db spec.ingress[0].id", "filled db spec.ingress[1].id"]
DroppedScalarIsNotDoubled:
  input: {rules: [{fields: [{path: "spec.ids[*]", policy: Fill}]}]}
  observed: {db: {like: rds, spec.ids: [a, b, c]}}
  desired: {db: {like: rds, spec.ids: [b, c]}}
  want: {db: {spec.ids: [a, b, c]}}
  findings: ["filled db spec.ids[0]"]
OneRuleDoesNotChangeAnother:
  input: {rules: [{fields: [{path: spec.values, policy: Reject}, {path: spec.otherPassword, policy: Ignore}]}]}
  observed: {r: {like: helm, spec.values.password: pw-live}}
  desired: {r: {like: helm, spec.values.password: pw-new}}
  want: {r: {spec.values.password: pw-live}}
  pinned: [r]
  findings: [kept r spec.values.password, warned r spec.values.password]
HashStaysWithItsUser:
  observed: {s: {like: secret, data: {password: b64(pw-live), auth: "b64(ann:$apr1$live$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password: pw-new, auth: "bob:$apr1$new$bbbb"}}}
  want: {s: {stringData.password: pw-live}}
  pinned: [s]
  findings: [kept s data.password, risk s data.auth, warned s data.password]
UserIsAddedToAPasswordFieldOfHashes:
  observed: {s: {like: secret, data.htpasswd: "b64(ann:$apr1$live$aaaa)"}}
  desired: {s: {like: secret, stringData.htpasswd: "bob:$apr1$new$bbbb\nann:$apr1$new$cccc\n"}}
  want: {s: {stringData.htpasswd: "bob:$apr1$new$bbbb\nann:$apr1$live$aaaa\n"}}
  pinned: [s]
  findings: [kept s data.htpasswd]

# Law 2: learning.
PortIsNoPassword:
  input: &generate {generate: [{name: app, resource: s, key: password, alsoIn: [app]}]}
  request: &seed {credentials: {seed: {credentialData: {data: {seed: b64(0123456789abcdef0123456789abcdef)}}}}}
  observed: {app: {like: deployment, spec.a: [--port, "6379"], spec.b: [--port, "6379"], spec.c: "port 6379"}}
  desired: {s: {like: secret}, app: {like: deployment, spec.a: [--requirepass, $(preserve.app), --port, "6379"], spec.b: [--requirepass, $(preserve.app)], spec.c: port $(preserve.app)}}
  want:
    s: {data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL)}
    app: {"spec.a[1]": &drawn P00VzieLP3aPchd9w0FcpVbw2qvqu0LL, "spec.b[1]": *drawn, spec.c: port P00VzieLP3aPchd9w0FcpVbw2qvqu0LL}
  pinned: [app]
  findings: [applied s data.password, "applied app spec.a[1]", "applied app spec.b[1]", applied app spec.c]
LearntFromAFlag:
  input: *generate
  observed: {app: {like: deployment, spec.args: [--requirepass, pw-live]}}
  desired: {s: {like: secret}, app: {like: deployment, spec.args: [--port, "6379", --requirepass, $(preserve.app)]}}
  want: {s: {data.password: b64(pw-live)}, app: {"spec.args[3]": pw-live}}
  pinned: [app]
  findings: [applied s data.password, "applied app spec.args[3]"]
HeldSecretIsALiveCopy:
  reason: Its copies stay while it does, though nothing is rendered to compare them with.
  observed:
    db: {like: rds}
    s: &live {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk7)}
    c: &copies {like: configMap, data: {dsn: host=db password=pw-Lq8vN2xTz5Rk7, note: key pw-Lq8vN2xTz5Rk7}}
  desired: {c: {like: configMap, data: {dsn: host=db password=pw-Hd4sB9cYf6Jp1, note: key pw-Hd4sB9cYf6Jp1}}}
  want: {db: {like: rds, ready: READY_TRUE}, s: {<<: *live, ready: READY_TRUE}, c: *copies}
  pinned: [c, s]
  findings: [held db, held s, kept c data.dsn, kept c data.note]
OnlyInADSN:
  reason: In a Secret, a generated value is frozen there, and an edited word passes.
  observed: {s: {like: secret, data: {a: b64(host=a password=pw-Lq8vN2xTz5Rk7), b: b64(host=a password=first)}}}
  desired: {s: {like: secret, stringData: {a: host=b password=pw-Hd4sB9cYf6Jp1, b: host=a password=second}}}
  want: {s: {stringData.a: host=b password=pw-Lq8vN2xTz5Rk7}}
  pinned: [s]
  findings: [kept s data.a]

# Law 3: writing.
FallbackSpreadsNothing:
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk7), apiKey: b64(key-0001), host: b64(db.example.org)}}}
  desired: {s: {like: secret, stringData: {password: not-known-yet, apiKey: not-known-yet, host: not-known-yet, new: not-known-yet}}}
  want: &frozen {s: {stringData.password: pw-Lq8vN2xTz5Rk7}}
  pinned: [s]
  findings: [kept s data.password, warned s data.apiKey, warned s data.host, warned s data.new, warned s data.password]
FallbackIsNoSourceForItself:
  reason: The text that stayed in host does not let the copy in another Secret change.
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk7), host: b64(not-known-yet)}}, t: *live}
  desired: {s: {like: secret, stringData: {password: not-known-yet, host: not-known-yet}}, t: {like: secret, stringData.password: not-known-yet}}
  want: {<<: *frozen, t: {stringData.password: pw-Lq8vN2xTz5Rk7}}
  pinned: [s, t]
  findings: [kept s data.password, kept t data.password, warned s data.password]
OwnValueIsNotReplaced:
  reason: Even a generated value reaches no key that has another live value.
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk7), host: b64(db.example.org)}}}
  desired: {s: {like: secret, stringData: {password: pw-Hd4sB9cYf6Jp1, host: pw-Hd4sB9cYf6Jp1}}}
  want: *frozen
  pinned: [s]
  findings: [kept s data.password, risk s data.host]
TenantKnowsTheLiteral:
  reason: A value that the XR has may stand wherever its author likes.
  xr: {metadata.annotations.note: is pw-Hd4sB9cYf6Jp1}
  observed: {s: *live}
  desired:
    s: {like: secret, stringData: {password: pw-Hd4sB9cYf6Jp1, note: pw-Hd4sB9cYf6Jp1}}
    db: {like: azure, spec.forProvider.tags: {password: pw-Hd4sB9cYf6Jp1, link: "https://a:pw-Hd4sB9cYf6Jp1@example.org"}}
  want: *frozen
  pinned: [s]
  findings: [kept s data.password, warned s data.note, warned db spec.forProvider.tags.password, warned db spec.forProvider.tags.link]
TokenPublishesNoLiteral:
  reason: A place that has the rendered text as its own live value missed no rotation.
  xr: {"@rotate": "1"}
  observed: {s: {<<: *live, "@rotated": "1"}, c: &grafana {like: configMap, data.url: "http://admin:admin@grafana"}}
  desired: {s: {like: secret, stringData.password: admin}, c: *grafana}
  want: {s: {"@rotated": "1", stringData.password: pw-Lq8vN2xTz5Rk7}, c: {"@rotated": "1"}}
  pinned: [c, s]
  findings: [kept s data.password, warned s data.password]
PlaceholderInTheSpec:
  input: *generate
  xr: {spec.tags: [{team: a $(preserve.app)}]}
  fatal: the XR's spec.tags[0].team has a placeholder
PlaceholderInALabel:
  input: *generate
  xr: {metadata.labels.team: $(preserve.app)}
  fatal: the XR's metadata.labels.team has a placeholder
PlaceholderInAnAnnotationAsBase64:
  input: *generate
  xr: {metadata.annotations.script: b64(echo $(preserve.app))}
  fatal: the XR's metadata.annotations.script has a placeholder
PlaceholderIsTextWithoutGenerate:
  xr: {spec.team: $(preserve.app)}

# Law 4: printing.
DroppedPairIsNotPrinted:
  input: {rules: [{passwords: Ignore, fields: [{path: "spec.env[*].value"}, {path: "spec.args[*]"}]}]}
  observed: {app: &both {like: deployment, spec.env: [{name: DB_PASSWORD, value: pw-1}], spec.args: [--password, pw-2]}}
  desired: {app: {like: deployment, spec.env: [{name: DB_PASSWORD}], spec.args: [--password, pw-3]}}
  want: {app: *both}
  findings: ["filled app spec.env[0].value", "held app spec.args[1]"]
OutsideSecretsAreNotPrinted:
  reason: Nor is the live value in their place, which may be the old secret.
  input: {rules: [{fields: [{path: "spec.a[*]"}]}]}
  xr: {spec: {password: pw-from-xr, apiToken: pw-x7Kq2LmZ9}}
  request: {requiredResources: {a: {items: [{resource: {apiVersion: v1, kind: Secret, data: {any: b64(pw-required)}}}]}}}
  observed: {db: &old {like: rds, spec.a: {flag: -p pw-old, token: t, required: r, hex: h}}}
  desired: {db: {like: rds, spec.a: {flag: -p pw-from-xr, token: -t pw-x7Kq2LmZ9, required: -r pw-required, hex: 70772d66726f6d2d7872}}}
  want: {db: *old}
  findings: [held db spec.a.flag, held db spec.a.token, held db spec.a.required, held db spec.a.hex]
  says: ["db:spec.a.hex=*"]
JSONIsNotPrinted:
  reason: A document's password is one however it is laid out or escaped, and is known if the XR has it.
  input: {rules: [{fields: [{path: "data[*]"}]}]}
  xr: {spec.config: '{"password" : "pw-from-xr"}'}
  observed: {c: &plainText {like: configMap, data: {spaced: a, escaped: b, pair: c, copy: d}}}
  desired:
    c:
      like: configMap
      data:
        spaced: '{"password" : "pw-1"}'
        escaped: '{"a":"{\"password\":\"pw-2\"}"}'
        pair: '[{"name":"DB_PASSWORD","value":"pw-3"}]'
        copy: -p pw-from-xr
  want: {c: *plainText}
  findings: [held c data.spaced, held c data.escaped, held c data.pair, held c data.copy]
TrimmedSecretIsNotPrinted:
  reason: A Secret that was made from a file ends in a line end, which a template trims.
  input: {rules: [{fields: [{path: "data[*]"}]}]}
  request: {requiredResources: {a: {items: [{resource: {apiVersion: v1, kind: Secret, data: {any: "b64(pw-required\n)"}}}]}}}
  observed: {c: &untrimmed {like: configMap, data: {a: a, b: b}}}
  desired: {c: {like: configMap, data: {a: -p pw-required, b: -p pw-composed}}, s: {like: secret, stringData.password: "pw-composed\n"}}
  want: {c: *untrimmed}
  findings: [held c data.a, held c data.b]
SecretNameOfAnItem:
  reason: The entry that is offered names a dropped item by its position if its name is a secret.
  input: {rules: [{secrets: ["spec.apiKeys[*].key", "spec.apiKeys[*].value"]}]}
  observed: {a: &apiKeys {like: vpc, spec.apiKeys: [{key: pw-Lq8vN2xT, value: pw-Hd4sB9cY}, {key: other, value: x}]}}
  desired: {a: {like: vpc, spec.apiKeys: [{key: other, value: x}]}}
  want: {a: *apiKeys}
  pinned: [a]
  findings: ["held a spec.apiKeys[0].value"]
  says: ["a:spec.apiKeys[0].value="]
SpacedColonIsNotPrinted:
  input: {rules: [{fields: [{path: "data[*]"}]}]}
  observed: {c: &spaced {like: configMap, data.a: "password : pw-1"}}
  desired: {c: {like: configMap, data.a: "password : pw-2"}}
  want: {c: *spaced}
  findings: [held c data.a]
NumberIsNotPrinted:
  reason: YAML makes a number of an unquoted password of digits.
  input: {rules: [{fields: [{path: "data[*]"}]}]}
  xr: {spec.password: 481516234211}
  observed: {c: &digits {like: configMap, data: {a: a, b: b}}}
  desired: {c: {like: configMap, data: {a: -p 481516234211, b: -p 902105551234}}, r: {like: helm, spec.forProvider.values.password: 902105551234}}
  want: {c: *digits}
  findings: [held c data.a, held c data.b]
  says: ["c:data.a=*", "c:data.b=*"]

# Law 5 is in passwords.yaml.
