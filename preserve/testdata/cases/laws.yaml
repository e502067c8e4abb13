# Law 1: pair.
NewUserTakesNothing:
  reason: An item with another user name is another item, wherever it stands.
  observed: {r: {like: helm, spec.forProvider.values: {a: [{login: admin, password: pw-admin-VB9hc4tr}], b: [{login: ann, password: pw-ann-N76rJstB}]}}}
  desired: {r: {like: helm, spec.forProvider.values: {a: [{login: aaron, password: pw-1-xM7xCt3X}, {login: admin, password: pw-2-WJ2qDcK7}], b: [{login: bob, password: pw-3-4M3W6DKS}]}}}
  want: {r: {"spec.forProvider.values.a[1].password": pw-admin-VB9hc4tr}}
  pinned: [r]
  seen: ["asked r spec.forProvider.values.a[1].password"]
  findings: ["kept r spec.forProvider.values.a[1].password"]
UsersWithNoKnownName:
  reason: They pair by what is equal apart from their secrets.
  observed: {r: {like: helm, spec.forProvider.values.users: [{mail: ann, password: pw-ann-N76rJstB}, {mail: bob, password: pw-bob-S28R95tG}]}}
  desired: {r: {like: helm, spec.forProvider.values.users: [{mail: eve, password: pw-1-xM7xCt3X}, {mail: bob, password: pw-2-WJ2qDcK7}, {mail: ann, password: pw-3-4M3W6DKS}]}}
  want: {r: {"spec.forProvider.values.users[1].password": pw-bob-S28R95tG, "spec.forProvider.values.users[2].password": pw-ann-N76rJstB}}
  pinned: [r]
  seen: ["asked r spec.forProvider.values.users[1].password", "asked r spec.forProvider.values.users[2].password"]
  findings: ["kept r spec.forProvider.values.users[1].password", "kept r spec.forProvider.values.users[2].password"]
RuleOnAPositionSwapsNothing:
  reason: A rule that names a position does not make a new user the old one.
  input: {rules: [{fields: [{path: "spec.users[0].role"}]}]}
  observed: {r: {like: helm, spec.users: [{name: ann, role: a, password: pw-ann-N76rJstB}]}}
  desired: {r: {like: helm, spec.users: [{name: bob, role: a, password: pw-bob-S28R95tG}]}}
RuleThatHoldsTheNameKeepsThePassword:
  input: {rules: [{fields: [{path: "spec.users[0].name"}]}]}
  observed: {r: &ann {like: helm, spec.users: [{name: ann, password: pw-ann-N76rJstB}]}}
  desired: {r: {like: helm, spec.users: [{name: bob, password: pw-bob-S28R95tG}]}}
  want: {r: *ann}
  pinned: [r]
  seen: ["asked r spec.users[0].password"]
  findings: ["held r spec.users[0].name", "kept r spec.users[0].password"]
UserNamedForAHeldRegion:
  reason: The name stays with the region, so the password stays too.
  observed: {db: {like: rds, spec.users: &east [{name: app-us-east-1, password: pw-live-252NqmJD}]}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.users: [{name: app-eu-west-1, password: pw-new-47KJpxcD}]}}
  want: {db: {spec.forProvider.region: us-east-1, spec.users: *east}}
  pinned: [db]
  seen: ["asked db spec.users[0].password"]
  findings: [held db spec.forProvider.region, "kept db spec.users[0].name", "kept db spec.users[0].password"]
ManifestOfAnotherKind:
  reason: A ConfigMap gets nothing of the Secret that was in its Object, even under Fill. Its last copies go only with entries, by law 3. Fill on a wider path does not lift the guard of the address.
  input: {rules: [{fields: [{path: spec.forProvider.manifest, policy: Fill}]}]}
  xr: {"@allow": "o:spec.forProvider.manifest.data.password=, o:spec.forProvider.manifest.data.token="}
  observed: {o: &wrapped {like: object, spec.forProvider.manifest.data: {password: b64(pw-live-252NqmJD), token: b64(pw-token-838tLJcn)}}}
  desired: &map {o: {like: object, spec.forProvider.manifest.kind: ConfigMap, spec.forProvider.manifest.data: {password: pw-new-47KJpxcD}}}
  pinned: [o]
  spent: [inUse o o:spec.forProvider.manifest.data.password, inUse o o:spec.forProvider.manifest.data.token]
  findings: [allowed o spec.forProvider.manifest.data.password, allowed o spec.forProvider.manifest.data.token, warned o spec.forProvider.manifest.kind]
ManifestOfAnotherKindIsHeldWhole:
  input: {rules: [{fields: [{path: spec.forProvider.manifest}]}]}
  observed: {o: *wrapped}
  desired: *map
  want: {o: *wrapped}
  findings: [held o spec.forProvider.manifest]
ValueFromUnderFill:
  reason: A value is not filled in beside its source, nor a source beside its value. The last copy of a password goes only with an entry, by law 3.
  input: {rules: [{fields: [{path: spec.env, policy: Fill}]}]}
  xr: {"@allow": "app:spec.env[0].value="}
  observed: {app: {like: deployment, spec.env: &env [{name: DB_PASSWORD, value: pw-live-252NqmJD}, {name: A, valueFrom: {a: b}}]}}
  desired: &swapped {app: {like: deployment, spec.env: [{name: DB_PASSWORD, valueFrom: {a: b}}, {name: A, value: a}]}}
  pinned: [app]
  spent: ["inUse app app:spec.env[0].value"]
  findings: ["allowed app spec.env[0].value"]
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
  observed: {r: {like: helm, spec.values.password: pw-live-252NqmJD}}
  desired: {r: {like: helm, spec.values.password: pw-new-47KJpxcD}}
  want: {r: {spec.values.password: pw-live-252NqmJD}}
  pinned: [r]
  seen: [asked r spec.values.password]
  findings: [kept r spec.values.password]
HashStaysWithItsUser:
  observed: {s: {like: secret, data: {password: b64(pw-live-252NqmJD), auth: "b64(ann:$apr1$live$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password: pw-new-47KJpxcD, auth: "bob:$apr1$new$bbbb"}}}
  want: {s: {stringData.password: pw-live-252NqmJD}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, risk s data.auth]
UserIsAddedToAPasswordFieldOfHashes:
  observed: {s: {like: secret, data.htpasswd: "b64(ann:$apr1$live$aaaa)"}}
  desired: {s: {like: secret, stringData.htpasswd: "bob:$apr1$new$bbbb\nann:$apr1$new$cccc\n"}}
  want: {s: {stringData.htpasswd: "bob:$apr1$new$bbbb\nann:$apr1$live$aaaa\n"}}
  pinned: [s]
  seen: [asked s data.htpasswd]
  findings: [kept s data.htpasswd]

# Law 2: ask twice.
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
  observed: {app: {like: deployment, spec.args: [--requirepass, pw-live-252NqmJD]}}
  desired: {s: {like: secret}, app: {like: deployment, spec.args: [--port, "6379", --requirepass, $(preserve.app)]}}
  want: {s: {data.password: b64(pw-live-252NqmJD)}, app: {"spec.args[3]": pw-live-252NqmJD}}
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
  seen: [asked c data.dsn, copy c data.note]
  findings: [held db, held s, kept c data.dsn, kept c data.note]
OnlyInADSN:
  reason: "Law 2: a password inside a string is asked about like any other, and the rest applies. A weak one of another length waits."
  observed: {s: {like: secret, data.a: b64(host=a password=pw-Lq8vN2xTz5Rk7)}, t: {like: secret, data.b: b64(host=a password=first)}}
  desired: {s: {like: secret, stringData.a: host=b password=pw-Hd4sB9cYf6Jp1}, t: {like: secret, stringData.b: host=a password=second}}
  want: {s: {stringData.a: host=b password=pw-Lq8vN2xTz5Rk7}, t: {stringData.b: host=a password=first}}
  pinned: [s, t]
  seen: [asked s data.a, asked t data.b]
  findings: [kept s data.a, held t data.b]

# Law 4: a kept value is the live text.
FallbackSpreadsNothing:
  reason: "Laws 1, 2 and 4: the fallback waits with the edits of its Secret, and in a new key its text is no copy."
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk7), apiKey: b64(key-0001), host: b64(db.example.org)}}}
  desired: {s: {like: secret, stringData: {password: not-known-yet, apiKey: not-known-yet, host: not-known-yet, new: not-known-yet}}}
  want: {s: {stringData.password: pw-Lq8vN2xTz5Rk7, stringData.apiKey: key-0001, stringData.host: db.example.org}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [held s data.apiKey, held s data.host, held s data.password]
FallbackIsNoSourceForItself:
  reason: The text that stayed in host does not let the copy in another Secret change.
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk7), host: b64(not-known-yet)}}, t: *live}
  desired: {s: {like: secret, stringData: {password: not-known-yet, host: not-known-yet}}, t: {like: secret, stringData.password: not-known-yet}}
  want: {<<: &frozen {s: {stringData.password: pw-Lq8vN2xTz5Rk7}}, t: {stringData.password: pw-Lq8vN2xTz5Rk7}}
  pinned: [s, t]
  seen: [asked s data.password, asked t data.password]
  findings: [kept t data.password, held s data.password]
OwnValueIsNotReplaced:
  reason: "Law 4: a key that has another live value waits until the password is known to be random."
  observed: {s: {like: secret, data: {password: b64(pw-Lq8vN2xTz5Rk7), host: b64(db.example.org)}}}
  desired: {s: {like: secret, stringData: {password: pw-Hd4sB9cYf6Jp1, host: pw-Hd4sB9cYf6Jp1}}}
  want: {s: {stringData: {password: pw-Lq8vN2xTz5Rk7, host: db.example.org}}}
  pinned: [s]
  seen: [asked s data.host, asked s data.password]
  findings: [kept s data.password, first_sight s data.host]
TenantKnowsTheLiteral:
  reason: A value that the XR has may stand wherever its author likes.
  xr: {metadata.annotations.note: is pw-Hd4sB9cYf6Jp1}
  observed: {s: *live}
  desired:
    s: {like: secret, stringData: {password: pw-Hd4sB9cYf6Jp1, note: pw-Hd4sB9cYf6Jp1}}
    db: {like: azure, spec.forProvider.tags: {password: pw-Hd4sB9cYf6Jp1, link: "https://a:pw-Hd4sB9cYf6Jp1@example.org"}}
  want: *frozen
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
TokenPublishesNoLiteral:
  reason: "Law 4: weak text that is live as it is rendered is no copy, and has missed no rotation."
  xr: {"@rotate": "1"}
  observed: {s: {<<: *live, "@rotated": "1"}, c: &grafana {like: configMap, data.url: "http://admin:admin@grafana"}}
  desired: {s: {like: secret, stringData.password: admin}, c: *grafana}
  want: {s: {"@rotated": "1", stringData.password: pw-Lq8vN2xTz5Rk7}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [held s data.password]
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

# Law 6: print none.
DroppedPairIsNotPrinted:
  input: {rules: [{passwords: Ignore, fields: [{path: "spec.env[*].value"}, {path: "spec.args[*]"}]}]}
  observed: {app: &both {like: deployment, spec.env: [{name: DB_PASSWORD, value: pw-1-xM7xCt3X}], spec.args: [--password, pw-2-WJ2qDcK7]}}
  desired: {app: {like: deployment, spec.env: [{name: DB_PASSWORD}], spec.args: [--password, pw-3-4M3W6DKS]}}
  want: {app: *both}
  findings: ["filled app spec.env[0].value", "held app spec.args[1]"]
OutsideSecretsAreNotPrinted:
  reason: Nor is the live value in their place, which may be the old secret.
  input: {rules: [{fields: [{path: "spec.a[*]"}]}]}
  xr: {spec: {password: pw-from-xr, apiToken: pw-x7Kq2LmZ9}}
  request: {requiredResources: {a: {items: [{resource: {apiVersion: v1, kind: Secret, data: {any: b64(pw-required-8R59SG4W)}}}]}}}
  observed: {db: &old {like: rds, spec.a: {flag: -p pw-old-56V3PKGW, token: t, required: r, hex: h}}}
  desired: {db: {like: rds, spec.a: {flag: -p pw-from-xr, token: -t pw-x7Kq2LmZ9, required: -r pw-required-8R59SG4W, hex: 70772d66726f6d2d7872}}}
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
  desired: {c: {like: configMap, data: {a: -p pw-required-8R59SG4W, b: -p pw-composed}}, s: {like: secret, stringData.password: "pw-composed\n"}}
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

