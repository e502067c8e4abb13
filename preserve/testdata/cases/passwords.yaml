Frozen:
  reason: A generated password keeps its live value, in whichever map the render uses.
  observed: &live {s: {like: secret, data: {password: b64(pw-live-0123456), host: b64(old)}}}
  desired: {s: {like: secret, stringData: {password: pw-new-01234567, host: new}}}
  want: {s: {stringData.password: pw-live-0123456}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
  says: ["preserve.fn.crossplane.io/rotate: s=NEW-TOKEN"]
First:
  reason: The first password passes.
  desired: {s: {like: secret, stringData.password: pw-new-01234567}}
Binary:
  reason: A live password that is not text moves to data.
  observed: {s: {like: secret, data.password: /w==}}
  desired: {s: {like: secret, stringData.password: pw-new-01234567}}
  want: {s: {stringData: {}, data.password: /w==}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
InvalidBase64:
  reason: A password that was not encoded is frozen like any other.
  observed: *live
  desired: {s: {like: secret, data.password: pw-not-base64!}}
  want: {s: {data.password: b64(pw-live-0123456)}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
Places:
  reason: Inline fields, Helm values, pairs, wrapped Secrets and connection details all count.
  xr: {connectionDetails: {password: pw-live-5-BMVn4h3z}}
  observed:
    db: {like: azure, spec.forProvider.administratorPasswordWo: pw-live-1-8Xmfd6bC}
    release: {like: helm, spec.forProvider.values.auth.dbPass: pw-live-2-LPn3xtz9, spec.forProvider.set: [{name: tier, value: a}, {name: auth.password, value: pw-live-3-k94RpXx2}]}
    object:
      like: object
      spec.forProvider.manifest.data.password: b64(pw-live-4-hhdC8kH4)
      status.atProvider.manifest.data.password: b64(pw-drifted-s29VQ87M)
  desired:
    composite: {connectionDetails: {password: pw-new-5-RGc496dC, host: db}}
    db: {like: azure, spec.forProvider.administratorPasswordWo: pw-new-1-Txv27RPR}
    release: {like: helm, spec.forProvider.values.auth.dbPass: pw-new-2-8wV8KxgZ, spec.forProvider.set: [{name: auth.password, value: pw-new-3-r5K2hCBv}, {name: tier, value: b}]}
    object: {like: object, spec.forProvider.manifest.stringData.password: pw-new-4-4jJtkhL4}
  want:
    composite: {connectionDetails: {password: pw-live-5-BMVn4h3z}}
    db: {spec.forProvider.administratorPasswordWo: pw-live-1-8Xmfd6bC}
    release: {spec.forProvider.values.auth.dbPass: pw-live-2-LPn3xtz9, "spec.forProvider.set[0].value": pw-live-3-k94RpXx2}
    object: {spec.forProvider.manifest.stringData.password: pw-live-4-hhdC8kH4}
  pinned: [db, object, release]
  seen:
  - asked db spec.forProvider.administratorPasswordWo
  - asked object spec.forProvider.manifest.data.password
  - asked release spec.forProvider.set[0].value
  - asked release spec.forProvider.values.auth.dbPass
  findings:
  - kept composite connectionDetails.password
  - kept db spec.forProvider.administratorPasswordWo
  - kept release spec.forProvider.values.auth.dbPass
  - kept release spec.forProvider.set[0].value
  - kept object spec.forProvider.manifest.data.password
NotPasswords:
  reason: References, switches, metadata and look-alike names change freely.
  observed:
    app:
      like: deployment
      metadata.annotations.password: a
      spec.template.metadata.annotations[checksum/password]: a
      spec.values: {bypass: a, passwordPolicy: a, a_password: "arn:aws:ssm:a", b_password: /prod/db, c_password: "{{ .a }}", d_password: "vault://a", e_password: "true", f_password: projects/p/secrets/dbA/versions/1, g_password: /MyApp/db-1, h_password: "@Microsoft.KeyVault(a)", gone_password: "yes"}
  desired:
    app:
      like: deployment
      metadata.annotations.password: b
      spec.template.metadata.annotations[checksum/password]: b
      spec.values: {bypass: b, passwordPolicy: b, a_password: "arn:aws:ssm:b", b_password: projects/p/secrets/s, c_password: "${b}", d_password: "vault://b", e_password: "false", f_password: projects/p/secrets/dbA/versions/2, g_password: /MyApp/db-2, h_password: "@Microsoft.KeyVault(b)"}
Base64LooksLikeAPath:
  reason: Two random values that start with a slash are not references.
  observed: {s: {like: secret, data.password: b64(/abc/Q7xk2Lm9ZZ)}}
  desired: {s: {like: secret, stringData.password: /def/P1aa8Rt3YY}}
  want: {s: {stringData.password: /abc/Q7xk2Lm9ZZ}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
Sourced:
  reason: "Law 2: a strong value that was copied on purpose arrives at once, raw or base64. One from the context is asked about first."
  xr: {spec.nested: [{secret: pw-xr-49DwbrHz}]}
  request:
    context: {apiextensions.crossplane.io/environment: {a: pw-context-w39XzP73}}
    credentials: {vault: {credentialData: {data: {a: b64(pw-credential-98hSkFMc)}}}}
    requiredResources: {a: {items: [{resource: {data: {a: b64(pw-required-8R59SG4W)}}}]}}
    extraResources: {a: {items: [{resource: {spec: {a: pw-extra-Xb7DTc6B}}}]}}
  observed:
    db: {like: rds, connectionDetails: {a: pw-details-W2dMGvW9}, status.atProvider.a: pw-status-2grJb8K2}
    source: {like: secret, data.a: b64(pw-secret-W4Ks29LX)}
    s:
      like: secret
      data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7), password3: b64(pw-3-4M3W6DKS), password4: b64(pw-4-TL289gqp), password5: b64(pw-5-qG8d3Bpr), password6: b64(pw-6-DTR75Bsd), password7: b64(pw-7-RPnr3b9w), password8: b64(pw-8-tXD9zZ5d), password9: b64(pw-9-pbH9dgR8), url: "b64(pg://a:pw-1-xM7xCt3X@db)"}
  desired:
    db: {like: rds}
    source: {like: secret, stringData.a: pw-secret-W4Ks29LX}
    s:
      like: secret
      stringData: {password1: pw-xr-49DwbrHz, password2: pw-context-w39XzP73, password3: pw-credential-98hSkFMc, password4: pw-required-8R59SG4W, password5: pw-extra-Xb7DTc6B, password6: pw-details-W2dMGvW9, password7: pw-status-2grJb8K2, password8: pw-secret-W4Ks29LX, password9: b64(pw-xr-49DwbrHz), url: "pg://a:pw-xr-49DwbrHz@db"}
  want: {s: {stringData.password2: pw-2-WJ2qDcK7}}
  pinned: [s]
  seen: [asked s data.password2]
  findings:
  - warned s data.password1
  - warned s data.password3
  - warned s data.password4
  - warned s data.password5
  - warned s data.password6
  - warned s data.password7
  - warned s data.password8
  - warned s data.password9
  - warned s data.url
  - kept s data.password2
  says:
  - "password1: the password changes, because its new value is that of the XR's spec.nested[0].secret."
  - credentials vault a
  - required resource a data.a
  - required resource a spec.a
  - db connectionDetails.a
  - db status.atProvider.a
  - source data.a
NotSourced:
  reason: "Law 2: the XR's status and part of a value are no sources, nor is the context at first sight."
  xr: {status.a: pw-new-1-Txv27RPR, spec.a: "a pw-new-2"}
  request: {context: {example.org/generated: pw-new-3-r5K2hCBv}}
  observed: {s: {like: secret, data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7), password3: b64(pw-3-4M3W6DKS)}}}
  desired: {s: {like: secret, stringData: {password1: pw-new-1-Txv27RPR, password2: pw-new-2-8wV8KxgZ, password3: pw-new-3-r5K2hCBv}}}
  want: {s: {stringData: {password1: pw-1-xM7xCt3X, password2: pw-2-WJ2qDcK7, password3: pw-3-4M3W6DKS}}}
  pinned: [s]
  seen: [asked s data.password1, asked s data.password2, asked s data.password3]
  findings: [kept s data.password1, kept s data.password2, kept s data.password3]
Blank:
  reason: A blank password is refilled, as routine.
  observed:
    s: {like: secret, data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7), password3: b64(pw-3-4M3W6DKS), url: "b64(pg://a:pw-1-xM7xCt3X@db)"}}
    release: {like: helm, spec.forProvider.values.password: pw-4-TL289gqp}
  desired:
    s: {like: secret, data: {password1: "", password2: b64(<no value>), password3: <no value>, url: "b64(pg://a:<no value>@other)"}}
    release: {like: helm, spec.forProvider.values.password: null}
  want:
    s: {data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7), password3: b64(pw-3-4M3W6DKS), url: "b64(pg://a:pw-1-xM7xCt3X@other)"}}
    release: {spec.forProvider.values.password: pw-4-TL289gqp}
  pinned: [release, s]
  findings: [filled s data.password1, filled s data.password2, filled s data.password3, filled s data.url, filled release spec.forProvider.values.password]
BlankLive:
  reason: A blank live password is never preserved.
  observed: {s: {like: secret, data.password: b64(<no value>)}}
  desired: {s: {like: secret, stringData.password: pw-new-47KJpxcD}}
Absent:
  reason: A password that the render drops is put back in its place, and waits.
  observed:
    s: {like: secret, data: {password-1: b64(pw-1-xM7xCt3X), user: b64(app)}}
    release: {like: helm, spec.forProvider.values.auth: {password: pw-2-WJ2qDcK7, user: app}}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-3-4M3W6DKS}, {name: A, value: a}]}
  desired:
    s: {like: secret}
    release: {like: helm}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: A, value: a}]}
  want:
    s: {data.password-1: b64(pw-1-xM7xCt3X)}
    release: {spec.forProvider.values.auth.password: pw-2-WJ2qDcK7}
    app: {"spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-3-4M3W6DKS}, {name: A, value: a}]}
  pinned: [app, release, s]
  findings: [held s data.password-1, held release spec.forProvider.values.auth.password, "held app spec.template.spec.containers[0].env[0].value"]
  says: ["s:data.password-1=", "app:spec.template.spec.containers[0].env[name=DB_PASSWORD].value="]
AbsentAppliedAsStringData:
  reason: The API server records the ownership of stringData under that name.
  observed: {s: {like: secret, data.password: b64(pw-1-xM7xCt3X), owners: {kubectl: [data], apiextensions.crossplane.io/composed/4567: [stringData.password]}}}
  desired: {s: {like: secret, stringData.user: app}}
  want: {s: {stringData.password: pw-1-xM7xCt3X}}
  pinned: [s]
  findings: [held s data.password]
AbsentAndNotOurs:
  reason: Another manager's password stays without our help.
  observed: {s: {like: secret, data.password: b64(pw-1-xM7xCt3X), owners: {provider-aws: [data.password]}}}
  desired: {s: {like: secret}}
RemovalAllowed:
  reason: An entry allows a removal, under either name of the map, but never a new value.
  xr: {"@allow": "s:stringData.password1=, s:data.password2=*"}
  observed: {s: {like: secret, data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7)}}}
  desired: {s: {like: secret, stringData.password2: pw-new-47KJpxcD}}
  want: {s: {stringData.password2: pw-2-WJ2qDcK7}}
  pinned: [s]
  seen: [asked s data.password2]
  spent: [inUse s s:data.password1]
  findings: [allowed s data.password1, kept s data.password2]
MovedToValueFrom:
  reason: By law 3 the last copy of a password waits. An env item cannot have both a value and a source, so all of it stays.
  observed: {app: {like: deployment, "spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-1-xM7xCt3X}]}}
  desired: {app: {like: deployment, "spec.template.spec.containers[0].env": [{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: s, key: password}}}]}}
  want: {app: {"spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-1-xM7xCt3X}]}}
  pinned: [app]
  findings: ["held app spec.template.spec.containers[0].env[0].value"]
DroppedUser:
  reason: Removing a whole item is not removing its password.
  observed: {release: {like: helm, spec.forProvider.values.users: [{name: a, password: pw-a-wbS5BH9M}, {name: b, password: pw-b-6Z8DrdCs}]}}
  desired: {release: {like: helm, spec.forProvider.values.users: [{name: b, password: pw-new-47KJpxcD}]}}
  want: {release: {"spec.forProvider.values.users[0].password": pw-b-6Z8DrdCs}}
  pinned: [release]
  seen: ["asked release spec.forProvider.values.users[0].password"]
  findings: ["kept release spec.forProvider.values.users[0].password"]
Policies:
  reason: Only Hold freezes, and only Ignore and Warn let a blank pass.
  input:
    rules:
    - {match: {names: [ignore]}, passwords: Ignore}
    - {match: {names: [warn]}, passwords: Warn}
    - {match: {names: [fill]}, passwords: Fill}
  observed:
    ignore: &two {like: secret, data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7)}}
    warn: *two
    fill: *two
  desired:
    ignore: &changed {like: secret, stringData: {password1: pw-new-47KJpxcD, password2: ""}}
    warn: *changed
    fill: *changed
  want: {fill: {stringData.password2: pw-2-WJ2qDcK7}}
  pinned: [fill]
  findings: [warned warn data.password1, warned warn data.password2, filled fill data.password2]
Secrets:
  reason: Listed paths are frozen and copied like passwords, so a key pair stays a pair.
  input: {rules: [{secrets: ["data[tls.key]", stringData.public, "spec.forProvider.tokens[*]"]}]}
  observed:
    s: {like: secret, data: {tls.key: b64(pw-private-live-L7W5kgLL), public: b64(pw-public-live-TSr9vxN4), other: b64(a)}}
    db: {like: rds, spec.forProvider.publicKey: pw-public-live-TSr9vxN4, spec.forProvider.tokens: [pw-token-live-NsTRsC25]}
  desired:
    s: {like: secret, stringData: {tls.key: pw-private-new-J5mKWR28, public: pw-public-new-fkRd372F, other: b}}
    db: {like: rds, spec.forProvider.publicKey: pw-public-new-fkRd372F, spec.forProvider.tokens: [pw-token-new-2Kqsw7Th]}
  want:
    s: {stringData: {tls.key: pw-private-live-L7W5kgLL, public: pw-public-live-TSr9vxN4, other: b}}
    db: {spec.forProvider.publicKey: pw-public-live-TSr9vxN4, spec.forProvider.tokens: [pw-token-live-NsTRsC25]}
  pinned: [db, s]
  seen: [asked db spec.forProvider.publicKey, "asked db spec.forProvider.tokens[0]", asked s data.public, "asked s data[tls.key]"]
  findings: ["kept s data[tls.key]", kept s data.public, kept db spec.forProvider.publicKey, "kept db spec.forProvider.tokens[0]"]
OnlyInAURL:
  reason: A URL's password is frozen in a Secret, and the rest of it updates.
  observed: {s: {like: secret, data.urls: "b64(pg://a:pw-a%2FLq8vN2xT@old/db?x=a@b redis://:pw-b-6Z8DrdCs@old https://old:8080/a@b)"}}
  desired: {s: {like: secret, stringData.urls: "redis://:pw-d-L8MG9HgJ@new pg://a:pw-c-g4pTDfS8@old/db?x=a@b https://new:9090/a@b"}}
  want: {s: {stringData.urls: "redis://:pw-b-6Z8DrdCs@new pg://a:pw-a%2FLq8vN2xT@old/db?x=a@b https://new:9090/a@b"}}
  pinned: [s]
  seen: [asked s data.urls]
  findings: [kept s data.urls]
OnlyInAURLOutsideASecret:
  reason: A URL's password is a credential wherever it is.
  observed: {c: {like: configMap, data.url: "pg://a:pw-a-wbS5BH9M@db"}}
  desired: {c: {like: configMap, data.url: "pg://a:pw-b-6Z8DrdCs@db"}}
  want: {c: {data.url: "pg://a:pw-a-wbS5BH9M@db"}}
  pinned: [c]
  seen: [asked c data.url]
  findings: [kept c data.url]
OnlyInJSON:
  reason: A document's password keys are frozen, and its layout stays.
  observed: {s: {like: secret, data.config: 'b64({"users":[{"name":"a","password":"pw-\"Lq8vN2xT"},{"name":"b","password":"pw-i0VpEBOWf"}],"port":1})'}}
  desired: {s: {like: secret, stringData.config: '{ "port": 2, "users": [{"name": "b", "password": "pw-Hd4sB9cYf"}, {"name": "a", "password": "pw-u7KdQ3mXs"}] }'}}
  want: {s: {stringData.config: '{ "port": 2, "users": [{"name": "b", "password": "pw-i0VpEBOWf"}, {"name": "a", "password": "pw-\"Lq8vN2xT"}] }'}}
  pinned: [s]
  seen: [asked s data.config]
  findings: [kept s data.config]
DroppedURL:
  reason: A URL may go, unless it is the only place that has its password.
  observed: {s: {like: secret, data: {password: b64(pw-a-wbS5BH9M), copy: "b64(pg://a:pw-a-wbS5BH9M@db)", only: "b64(pg://b:pw-b-6Z8DrdCs@db)"}}}
  desired: {s: {like: secret, stringData.password: pw-a-wbS5BH9M}}
  want: {s: {stringData.only: "pg://b:pw-b-6Z8DrdCs@db"}}
  pinned: [s]
  findings: [held s data.only]
Hashes:
  reason: "Law 4: a salted hash keeps its live value, user by user. One with no password beside it is asked about."
  observed:
    s: {like: secret, data: {password: b64(pw-live-252NqmJD), auth: "b64(a:$apr1$live$aaaa)"}}
    alone: {like: secret, data.auth: "b64(a:$apr1$live$aaaa)"}
  desired:
    s: {like: secret, stringData: {password: pw-new-47KJpxcD, auth: "# users\na:$apr1$new$bbbb"}}
    alone: {like: secret, stringData.auth: "a:$apr1$new$bbbb"}
  want: {alone: {stringData.auth: "a:$apr1$live$aaaa"}, s: {stringData: {password: pw-live-252NqmJD, auth: "# users\na:$apr1$live$aaaa"}}}
  pinned: [alone, s]
  seen: [asked alone data.auth, asked s data.auth, asked s data.password]
  findings: [kept s data.password, kept s data.auth, kept alone data.auth]
SourcedWhole:
  reason: A URL that is copied whole passes, password and all.
  observed: {db: {like: rds, connectionDetails: {uri: "pg://a:pw-new-47KJpxcD@db"}}, s: {like: secret, data.url: "b64(pg://a:pw-old-56V3PKGW@db)"}}
  desired: {db: {like: rds}, s: {like: secret, stringData.url: "pg://a:pw-new-47KJpxcD@db"}}
  findings: [warned s data.url]
LiveURLHasAReference:
  reason: A variable in a live URL is not the live password.
  observed: {c: {like: configMap, data.url: "pg://a:$(DB_PASSWORD)@db"}}
  desired: {c: {like: configMap, data.url: "pg://a:pw-new-47KJpxcD@db"}, s: {like: secret, stringData.password: pw-new-47KJpxcD}}
DroppedFromInside:
  reason: "Law 3: a URL that loses the only copy of its password waits. A null is a blank."
  observed: {s: &inside {like: secret, data: {url: "b64(pg://a:pw-a-wbS5BH9M@db)", json: 'b64({"password": "pw-b"})'}}}
  desired: {s: {like: secret, data: {url: "b64(pg://a@db)", json: 'b64({"password": null})'}}}
  want: {s: *inside}
  pinned: [s]
  findings: [held s data.url, filled s data.json]
PairsGoBackLast:
  reason: Putting back one item does not shift another's password.
  observed: {r: {like: helm, spec.forProvider.set: &set [{name: aPassword, value: pw-a-wbS5BH9M}, {name: bPassword, value: pw-b-6Z8DrdCs}, {name: cPassword, value: pw-c-g4pTDfS8}]}}
  desired: {r: {like: helm, spec.forProvider.set: [{name: bPassword, value: pw-b-6Z8DrdCs}, {name: cPassword}]}}
  want: {r: {spec.forProvider.set: *set}}
  pinned: [r]
  findings: ["held r spec.forProvider.set[0].value", "held r spec.forProvider.set[1].value"]
UsersPairByUsername:
  reason: Removing a user does not give the next one their password.
  observed: {r: {like: helm, spec.forProvider.values.users: [{username: a, password: pw-a-wbS5BH9M}, {username: b, password: pw-b-6Z8DrdCs}]}}
  desired: {r: {like: helm, spec.forProvider.values.users: [{username: b, password: pw-new-47KJpxcD}]}}
  want: {r: {"spec.forProvider.values.users[0].password": pw-b-6Z8DrdCs}}
  pinned: [r]
  seen: ["asked r spec.forProvider.values.users[0].password"]
  findings: ["kept r spec.forProvider.values.users[0].password"]
OutOfItsObject:
  reason: It is the same Secret, with or without the Object around it.
  xr: {"@rotate": old}
  observed: {s: {like: object, "@name": orders-object, "@rotated": old, spec.forProvider.manifest.data.password: b64(pw-live-252NqmJD)}}
  desired: {s: {like: secret, stringData.password: pw-new-47KJpxcD}}
  want: {s: {stringData.password: pw-live-252NqmJD, "@rotated": old}}
  seen: [asked s data.password]
  findings: [warned s, kept s data.password]
IntoAnObject:
  observed: {s: {like: secret, data.password: b64(pw-live-252NqmJD)}}
  desired: {s: {like: object, spec.forProvider.manifest.data.password: b64(pw-new-47KJpxcD)}}
  want: {s: {spec.forProvider.manifest.data.password: b64(pw-live-252NqmJD)}}
  seen: [asked s spec.forProvider.manifest.data.password]
  findings: [warned s, kept s spec.forProvider.manifest.data.password]
UnquotedDigits:
  reason: "YAML makes a number of a password of digits, which by law 2 is weak here. A small number is a setting."
  observed: {r: {like: helm, spec.forProvider.values: {password: pw-live-252NqmJD, numPass: 1}}}
  desired: {r: {like: helm, spec.forProvider.values: {password: 12345678, numPass: 2}}}
  want: {r: {spec.forProvider.values.password: pw-live-252NqmJD}}
  pinned: [r]
  seen: [asked r spec.forProvider.values.password]
  findings: [held r spec.forProvider.values.password]
SourcedByChance:
  reason: "Law 2: a plain word may be a template's fallback, and equal a source by chance."
  observed: {s: {like: secret, data.password: b64(pw-live-252NqmJD)}, db: {like: rds, status.atProvider.engine: postgres}}
  desired: {s: {like: secret, stringData.password: postgres}, db: {like: rds}}
  want: {s: {stringData.password: pw-live-252NqmJD}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [held s data.password]
SourcedInItselfAndAnother:
  reason: A resource is no source for itself, but another with the same value is.
  observed:
    a: {like: secret, data.next: b64(pw-next-q5xKb2mX)}
    b: {like: secret, data: {password: b64(pw-live-252NqmJD), next: b64(pw-next-q5xKb2mX)}}
  desired: {a: {like: secret, data.next: b64(pw-next-q5xKb2mX)}, b: {like: secret, data: {password: b64(pw-next-q5xKb2mX), next: b64(pw-next-q5xKb2mX)}}}
  findings: [warned b data.password]
NotInMetadata:
  observed: {db: {like: rds, metadata.labels.password: old, spec.template.metadata.labels.password: old}}
  desired: {db: {like: rds, metadata.labels.password: new, spec.template.metadata.labels.password: new}}
ReferenceBecomesRandom:
  reason: Only two references are no password.
  observed: {s: {like: secret, data.password: "b64(arn:pw-live-252NqmJD)"}}
  desired: {s: {like: secret, stringData.password: pw-new-47KJpxcD}}
  want: {s: {stringData.password: "arn:pw-live-252NqmJD"}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
DroppedFromStringData:
  reason: A saved manifest may still have stringData.
  observed: {s: {like: secret, stringData.password: pw-live-252NqmJD}}
  desired: {s: {like: secret}}
  want: {s: {data.password: b64(pw-live-252NqmJD)}}
  pinned: [s]
  findings: [held s data.password]
IntoAnObjectWithoutOthersKeys:
  reason: "Only passwords carry over, and not those that another manager added. By law 3, losing those takes an entry."
  input: {rules: [{fields: [{path: spec.forProvider.manifest}]}]}
  xr: {"@allow": "s:delete"}
  observed:
    s: {like: secret, data: {password: b64(pw-edited-Fh7fGX2G), admin-password: b64(pw-theirs-S6kttS7J)}, owners: {other: [data.password, data.admin-password]}}
  desired: {s: {like: object, spec.forProvider.manifest.data.password: b64(pw-new-47KJpxcD)}}
  want: {s: {spec.forProvider.manifest.data.password: b64(pw-edited-Fh7fGX2G)}}
  seen: [asked s spec.forProvider.manifest.data.password]
  spent: [inUse s s:delete]
  findings: [kept s spec.forProvider.manifest.data.password, allowed s]
MovesToAnotherKey:
  reason: The value lives on, so nothing waits.
  observed: {s: {like: secret, data.password: b64(pw-live-252NqmJD)}, t: {like: secret, data: {password: b64(pw-kept-F8LR6Dk6), copy-password: b64(pw-kept-F8LR6Dk6)}}}
  desired: {s: {like: secret, stringData.secret: pw-live-252NqmJD}, t: {like: secret, stringData.password: pw-new-47KJpxcD}}
  want: {t: {stringData.password: pw-kept-F8LR6Dk6}}
  pinned: [t]
  seen: [asked t data.password]
  findings: [kept t data.password]
GoesWithItsIssuer:
  xr: {"@allow": "db:delete"}
  observed: &issued {db: {like: rds, connectionDetails: {password: pw-live-252NqmJD}}, s: {like: secret, metadata.name: app, data.password: b64(pw-live-252NqmJD)}}
  desired: {s: {like: secret, metadata.name: app}}
  findings: [allowed db]
WaitsWithItsIssuer:
  observed: *issued
  desired: {s: {like: secret, metadata.name: app}}
  want: {db: {like: rds, ready: READY_TRUE}, s: {data.password: b64(pw-live-252NqmJD)}}
  pinned: [s]
  findings: [held db, held s data.password]
DroppedWithItsOtherCopy:
  reason: "Law 3: a Secret that is dropped too is no copy, so both wait."
  observed: {s: {like: secret, data.password: b64(pw-live-252NqmJD)}, t: {like: secret, metadata.name: t, data.password: b64(pw-live-252NqmJD)}}
  desired: {s: {like: secret}}
  want: {t: {like: secret, metadata.name: t, data.password: b64(pw-live-252NqmJD), ready: READY_TRUE}, s: {data.password: b64(pw-live-252NqmJD)}}
  pinned: [s, t]
  findings: [held s data.password, held t]
SteadyPasswordKeepsItsHash:
  observed: {s: {like: secret, data: {password: b64(pw-live-252NqmJD), auth: "b64(a:$apr1$live$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password: pw-live-252NqmJD, auth: "a:$apr1$new$bbbb"}}}
  want: {s: {stringData.auth: "a:$apr1$live$aaaa"}}
  pinned: [s]
  seen: [asked s data.auth]
  findings: [kept s data.auth]
UncheckedHashHoldsItsPassword:
  reason: The hash may belong to either password, so the one that would change stays with it.
  xr: {spec.password: pw-next-q5xKb2mX}
  observed: {s: {like: secret, data: {password1: b64(pw-1-xM7xCt3X), password2: b64(pw-2-WJ2qDcK7), auth: "b64(a:$apr1$live$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password1: pw-new-47KJpxcD, password2: pw-next-q5xKb2mX, auth: "a:$apr1$new$bbbb"}}}
  want: {s: {stringData: {password1: pw-1-xM7xCt3X, password2: pw-2-WJ2qDcK7, auth: "a:$apr1$live$aaaa"}}}
  pinned: [s]
  seen: [asked s data.auth, asked s data.password1, asked s data.password2]
  findings: [held s data.password2, kept s data.password1, kept s data.auth]
ListOfTokensGrows:
  input: {rules: [{secrets: ["spec.hosts[*].token", spec.tokens]}]}
  observed: {r: {like: helm, spec.hosts: [{host: a, token: pw-a-wbS5BH9M}], spec.tokens: [pw-b-6Z8DrdCs]}}
  desired: {r: {like: helm, spec.hosts: [{host: b, token: pw-1-xM7xCt3X}, {host: a, token: pw-2-WJ2qDcK7}], spec.tokens: [pw-3-4M3W6DKS, pw-4-TL289gqp]}}
  want: {r: {"spec.hosts[1].token": pw-a-wbS5BH9M, "spec.tokens[0]": pw-b-6Z8DrdCs}}
  pinned: [r]
  seen: ["asked r spec.hosts[1].token", "asked r spec.tokens[0]"]
  findings: ["kept r spec.hosts[1].token", "kept r spec.tokens[0]"]
NoItemIsClearlyItsOwn:
  reason: "Law 3: either new item may be the old one, so the list stays."
  observed: {r: &oneHost {like: helm, spec.hosts: [{host: a, password: pw-a-wbS5BH9M}]}}
  desired: {r: {like: helm, spec.hosts: [{host: b, password: pw-1-xM7xCt3X}, {host: c, password: pw-2-WJ2qDcK7}]}}
  want: {r: *oneHost}
  pinned: [r]
  findings: ["held r spec.hosts[0].password"]
EntryCannotBeToldApart:
  reason: "Law 3: a password that no rendered entry clearly has keeps its list or its file as it is."
  observed:
    r: &unclear {like: helm, spec.users: [{name: app, db: a, password: pw-a-wbS5BH9M}]}
    s: {like: secret, data.file: "b64(password=pw-b-6Z8DrdCs)"}
  desired:
    r: {like: helm, spec.users: [{name: app, db: a, size: 2, password: pw-1-xM7xCt3X}, {name: app, db: b, password: pw-2-WJ2qDcK7}]}
    s: {like: secret, stringData.file: "password=pw-Hd4sB9cYf6Jp1\npassword=pw-i0VpEBOWfbZA2"}
  want: {r: *unclear, s: {stringData.file: password=pw-b-6Z8DrdCs}}
  pinned: [r, s]
  findings: ["held r spec.users[0].password", held s data.file]
JSONSyntaxIsNoPassword:
  reason: What follows it in a document with no spaces is none either, so an edit of that arrives.
  observed:
    s:
      like: secret
      data:
        a: 'b64({"password":null,"port":5432,"ttl":30})'
        b: 'b64({"requirePassword":true,"port":5432,"ttl":30})'
        c: 'b64({"password":{"min":8,"max":64}})'
  desired:
    s:
      like: secret
      stringData:
        a: '{"password":null,"port":6543,"ttl":60}'
        b: '{"requirePassword":true,"port":6543,"ttl":60}'
        c: '{"password":{"min":12,"max":128}}'
NullInJSON:
  reason: "Law 3: a null is a blank, so it is filled and the rest arrives."
  observed: {s: {like: secret, data.doc: 'b64({"password":"pw-Lq8vN2xTz5Rk","db":0,"ip":"10.0.0.1"})'}}
  desired: {s: {like: secret, stringData.doc: '{"password":null,"db":1,"ip":"10.0.0.2"}'}}
  want: {s: {stringData.doc: '{"password":"pw-Lq8vN2xTz5Rk","db":1,"ip":"10.0.0.2"}'}}
  pinned: [s]
  findings: [filled s data.doc]
NumberInJSON:
  reason: "Law 4: a kept value is the live text, so a number stays one and a string keeps its quotes."
  observed: {s: {like: secret, data: {a: 'b64({"password":481516234211,"db":0})', b: 'b64({"password":"pw-Lq8vN2xTz5Rk7","db":0})'}}}
  desired: {s: {like: secret, stringData: {a: '{"password":902105551234,"db":1}', b: '{"password":9021055512345678,"db":1}'}}}
  want: {s: {stringData: {a: '{"password":481516234211,"db":1}', b: '{"password":"pw-Lq8vN2xTz5Rk7","db":1}'}}}
  pinned: [s]
  seen: [asked s data.a, asked s data.b]
  findings: [kept s data.a, kept s data.b]
BlankInAMySQLDSN:
  observed: {s: {like: secret, data.dsn: YXBwOnB3LUxxOHZOMnhUejVSa0B0Y3AoZGIpL2E=}}
  desired: {s: {like: secret, stringData.dsn: "app:<no value>@tcp(db)/a"}}
  want: {s: {stringData.dsn: "app:pw-Lq8vN2xTz5Rk@tcp(db)/a"}}
  pinned: [s]
  findings: [filled s data.dsn]
BlankInADSN:
  reason: No other copy shows what the blank stands for.
  observed:
    s:
      like: secret
      data:
        a: b64(host=db password=pw-Lq8vN2xTz5Rk)
        b: b64(host=old password=pw-Hd4sB9cYf6Jp port=1)
        c: "b64(user: app\npassword: 'pw-i0VpEBOWfbZA'\n)"
  desired:
    s:
      like: secret
      stringData:
        a: host=db password=<no value>
        b: host=new password= port=2
        c: "user: app\npassword: ''\n"
  want:
    s:
      stringData:
        a: host=db password=pw-Lq8vN2xTz5Rk
        b: host=new password=pw-Hd4sB9cYf6Jp port=2
        c: "user: app\npassword: 'pw-i0VpEBOWfbZA'\n"
  pinned: [s]
  findings: [filled s data.a, filled s data.b, filled s data.c]
NoBlankInADSN:
  reason: "Law 3: a key with others below it is not blank, so the last copy waits. A blank gets no other user's password."
  observed: {s: {like: secret, data: {a: "b64(password: pw-Lq8vN2xTz5Rk\n)", b: "b64([a]\npassword=pw-Hd4sB9cYf6Jp\n)"}}}
  desired: {s: {like: secret, stringData: {a: "password:\n  file: a\n", b: "[b]\npassword=\n[a]\npassword=pw-Hd4sB9cYf6Jp\n"}}}
  want: {s: {stringData.a: "password: pw-Lq8vN2xTz5Rk\n"}}
  pinned: [s]
  findings: [held s data.a]
EmptiedValues:
  reason: An object that is rendered empty drops its password.
  observed: {r: &values {like: helm, spec.forProvider.values: {password: pw-Lq8vN2xTz5Rk}}}
  desired: {r: {like: helm, spec.forProvider.values: {}}}
  want: {r: *values}
  pinned: [r]
  findings: [held r spec.forProvider.values.password]
FlowYAML:
  reason: "A value in braces ends at the comma or the brace. If that changes, the string is asked about, by law 2."
  observed: {s: {like: secret, data: {a: "b64(db: {password: pw-Lq8vN2xTz5Rk, port: 1})", b: "b64(db: {port: 1, password: pw-x7Kq2LmZ9wTb})"}}}
  desired: {s: {like: secret, stringData: {a: "db: {password: pw-Hd4sB9cYf6Jp, port: 2}", b: "db: {password: pw-i0VpEBOWfbZA, port: 2}"}}}
  want: {s: {stringData: {a: "db: {password: pw-Lq8vN2xTz5Rk, port: 2}", b: "db: {port: 1, password: pw-x7Kq2LmZ9wTb}"}}}
  pinned: [s]
  seen: [asked s data.a, asked s data.b]
  findings: [kept s data.a, first_sight s data.b]
MetadataIsNoObject:
  reason: There is nowhere to put a pin. Crossplane refuses such a resource itself, with a clearer error than an internal one.
  observed: *live
  desired: {s: {like: secret, metadata: oops, stringData.password: pw-new-01234567}}
  want: {s: {stringData.password: pw-live-0123456}}
  findings: [kept s data.password]
