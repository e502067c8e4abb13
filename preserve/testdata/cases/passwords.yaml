Frozen:
  reason: A generated password keeps its live value, in whichever map the render uses.
  observed: &live {s: {like: secret, data: {password: b64(pw-live-0123456), user: b64(app)}}}
  desired: {s: {like: secret, stringData: {password: pw-new-01234567, user: admin}}}
  want: {s: {stringData.password: pw-live-0123456}}
  pinned: [s]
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
  findings: [kept s data.password]
InvalidBase64:
  reason: A password that was not encoded is frozen like any other.
  observed: *live
  desired: {s: {like: secret, data.password: pw-not-base64!}}
  want: {s: {data.password: b64(pw-live-0123456)}}
  pinned: [s]
  findings: [kept s data.password]
Places:
  reason: Inline fields, Helm values, pairs, wrapped Secrets and connection details all count.
  xr: {connectionDetails: {password: pw-live-5}}
  observed:
    db: {like: azure, spec.forProvider.administratorPasswordWo: pw-live-1}
    release: {like: helm, spec.forProvider.values.auth.dbPass: pw-live-2, spec.forProvider.set: [{name: tier, value: a}, {name: auth.password, value: pw-live-3}]}
    object:
      like: object
      spec.forProvider.manifest.data.password: b64(pw-live-4)
      status.atProvider.manifest.data.password: b64(pw-drifted)
  desired:
    composite: {connectionDetails: {password: pw-new-5, host: db}}
    db: {like: azure, spec.forProvider.administratorPasswordWo: pw-new-1}
    release: {like: helm, spec.forProvider.values.auth.dbPass: pw-new-2, spec.forProvider.set: [{name: auth.password, value: pw-new-3}, {name: tier, value: b}]}
    object: {like: object, spec.forProvider.manifest.stringData.password: pw-new-4}
  want:
    composite: {connectionDetails: {password: pw-live-5}}
    db: {spec.forProvider.administratorPasswordWo: pw-live-1}
    release: {spec.forProvider.values.auth.dbPass: pw-live-2, "spec.forProvider.set[0].value": pw-live-3}
    object: {spec.forProvider.manifest.stringData.password: pw-live-4}
  pinned: [db, object, release]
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
  findings: [kept s data.password]
Sourced:
  reason: A value that was copied on purpose passes, raw or base64, and its source is named.
  xr: {spec.nested: [{secret: pw-xr}]}
  request:
    context: {apiextensions.crossplane.io/environment: {a: pw-context}}
    credentials: {vault: {credentialData: {data: {a: b64(pw-credential)}}}}
    requiredResources: {a: {items: [{resource: {data: {a: b64(pw-required)}}}]}}
    extraResources: {a: {items: [{resource: {spec: {a: pw-extra}}}]}}
  observed:
    db: {like: rds, connectionDetails: {a: pw-details}, status.atProvider.a: pw-status}
    source: {like: secret, data.a: b64(pw-secret)}
    s:
      like: secret
      data: {password1: b64(pw-1), password2: b64(pw-2), password3: b64(pw-3), password4: b64(pw-4), password5: b64(pw-5), password6: b64(pw-6), password7: b64(pw-7), password8: b64(pw-8), password9: b64(pw-9), url: "b64(pg://a:pw-1@db)"}
  desired:
    db: {like: rds}
    source: {like: secret, stringData.a: pw-secret}
    s:
      like: secret
      stringData: {password1: pw-xr, password2: pw-context, password3: pw-credential, password4: pw-required, password5: pw-extra, password6: pw-details, password7: pw-status, password8: pw-secret, password9: b64(pw-xr), url: "pg://a:pw-xr@db"}
  findings: [warned s data.password1, warned s data.password2, warned s data.password3, warned s data.password4, warned s data.password5,
    warned s data.password6, warned s data.password7, warned s data.password8, warned s data.password9, warned s data.url]
  says:
  - "password1: the password changes, because its new value is that of the XR's spec.nested[0].secret."
  - the context's [apiextensions.crossplane.io/environment].a
  - credentials vault a
  - required resource a data.a
  - required resource a spec.a
  - db connectionDetails.a
  - db status.atProvider.a
  - source data.a
NotSourced:
  reason: The resource itself, the XR's status, another context key and part of a value are no sources.
  xr: {status.a: pw-new-1, spec.a: "a pw-new-2"}
  request: {context: {example.org/generated: pw-new-3}}
  observed: {s: {like: secret, data: {password1: b64(pw-1), password2: b64(pw-2), password3: b64(pw-3), password4: b64(pw-4), a: b64(pw-new-4)}}}
  desired: {s: {like: secret, stringData: {password1: pw-new-1, password2: pw-new-2, password3: pw-new-3, password4: pw-new-4}}}
  want: {s: {stringData: {password1: pw-1, password2: pw-2, password3: pw-3, password4: pw-4}}}
  pinned: [s]
  findings: [kept s data.password1, kept s data.password2, kept s data.password3, kept s data.password4]
Blank:
  reason: A blank password is refilled, as routine.
  observed:
    s: {like: secret, data: {password1: b64(pw-1), password2: b64(pw-2), password3: b64(pw-3), url: "b64(pg://a:pw-1@db)"}}
    release: {like: helm, spec.forProvider.values.password: pw-4}
  desired:
    s: {like: secret, data: {password1: "", password2: b64(<no value>), password3: <no value>, url: "b64(pg://a:<no value>@other)"}}
    release: {like: helm, spec.forProvider.values.password: null}
  want:
    s: {data: {password1: b64(pw-1), password2: b64(pw-2), password3: b64(pw-3), url: "b64(pg://a:pw-1@other)"}}
    release: {spec.forProvider.values.password: pw-4}
  pinned: [release, s]
  findings: [filled s data.password1, filled s data.password2, filled s data.password3, filled s data.url, filled release spec.forProvider.values.password]
BlankLive:
  reason: A blank live password is never preserved.
  observed: {s: {like: secret, data.password: b64(<no value>)}}
  desired: {s: {like: secret, stringData.password: pw-new}}
Absent:
  reason: A password that the render drops is put back in its place, and waits.
  observed:
    s: {like: secret, data: {password-1: b64(pw-1), user: b64(app)}}
    release: {like: helm, spec.forProvider.values.auth: {password: pw-2, user: app}}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-3}, {name: A, value: a}]}
  desired:
    s: {like: secret}
    release: {like: helm}
    app: {like: deployment, "spec.template.spec.containers[0].env": [{name: A, value: a}]}
  want:
    s: {data.password-1: b64(pw-1)}
    release: {spec.forProvider.values.auth.password: pw-2}
    app: {"spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-3}, {name: A, value: a}]}
  pinned: [app, release, s]
  findings: [held s data.password-1, held release spec.forProvider.values.auth.password, "held app spec.template.spec.containers[0].env[0].value"]
  says: ["s:data.password-1=", "app:spec.template.spec.containers[0].env[name=DB_PASSWORD].value="]
AbsentAppliedAsStringData:
  reason: The API server records the ownership of stringData under that name.
  observed: {s: {like: secret, data.password: b64(pw-1), owners: {kubectl: [data], apiextensions.crossplane.io/composed/4567: [stringData.password]}}}
  desired: {s: {like: secret, stringData.user: app}}
  want: {s: {stringData.password: pw-1}}
  pinned: [s]
  findings: [held s data.password]
AbsentAndNotOurs:
  reason: Another manager's password stays without our help.
  observed: {s: {like: secret, data.password: b64(pw-1), owners: {provider-aws: [data.password]}}}
  desired: {s: {like: secret}}
RemovalAllowed:
  reason: An entry allows a removal, under either name of the map, but never a new value.
  xr: {"@allow": "s:stringData.password1=, s:data.password2=*"}
  observed: {s: {like: secret, data: {password1: b64(pw-1), password2: b64(pw-2)}}}
  desired: {s: {like: secret, stringData.password2: pw-new}}
  want: {s: {stringData.password2: pw-2}}
  pinned: [s]
  findings: [allowed s data.password1, kept s data.password2, warned s data.password2]
MovedToValueFrom:
  reason: An env item cannot have both a value and a source.
  observed: {app: {like: deployment, "spec.template.spec.containers[0].env": [{name: DB_PASSWORD, value: pw-1}]}}
  desired: {app: {like: deployment, "spec.template.spec.containers[0].env": [{name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: s, key: password}}}]}}
DroppedUser:
  reason: Removing a whole item is not removing its password.
  observed: {release: {like: helm, spec.forProvider.values.users: [{name: a, password: pw-a}, {name: b, password: pw-b}]}}
  desired: {release: {like: helm, spec.forProvider.values.users: [{name: b, password: pw-new}]}}
  want: {release: {"spec.forProvider.values.users[0].password": pw-b}}
  pinned: [release]
  findings: ["kept release spec.forProvider.values.users[0].password", "warned release spec.forProvider.values.users[0].password"]
Policies:
  reason: Only Hold freezes, and only Ignore and Warn let a blank pass.
  input:
    rules:
    - {match: {names: [ignore]}, passwords: Ignore}
    - {match: {names: [warn]}, passwords: Warn}
    - {match: {names: [fill]}, passwords: Fill}
  observed:
    ignore: &two {like: secret, data: {password1: b64(pw-1), password2: b64(pw-2)}}
    warn: *two
    fill: *two
  desired:
    ignore: &changed {like: secret, stringData: {password1: pw-new, password2: ""}}
    warn: *changed
    fill: *changed
  want: {fill: {stringData.password2: pw-2}}
  pinned: [fill]
  findings: [warned warn data.password1, warned warn data.password2, filled fill data.password2]
Secrets:
  reason: Listed paths are frozen and copied like passwords, so a key pair stays a pair.
  input: {rules: [{secrets: ["data[tls.key]", stringData.public, "spec.forProvider.tokens[*]"]}]}
  observed:
    s: {like: secret, data: {tls.key: b64(pw-private-live), public: b64(pw-public-live), other: b64(a)}}
    db: {like: rds, spec.forProvider.publicKey: pw-public-live, spec.forProvider.tokens: [pw-token-live]}
  desired:
    s: {like: secret, stringData: {tls.key: pw-private-new, public: pw-public-new, other: b}}
    db: {like: rds, spec.forProvider.publicKey: pw-public-new, spec.forProvider.tokens: [pw-token-new]}
  want:
    s: {stringData: {tls.key: pw-private-live, public: pw-public-live, other: b}}
    db: {spec.forProvider.publicKey: pw-public-live, spec.forProvider.tokens: [pw-token-live]}
  pinned: [db, s]
  findings: ["kept s data[tls.key]", kept s data.public, kept db spec.forProvider.publicKey, "kept db spec.forProvider.tokens[0]", "warned db spec.forProvider.tokens[0]", warned s data.public, "warned s data[tls.key]"]
OnlyInAURL:
  reason: A URL's password is frozen in a Secret, and the rest of it updates.
  observed: {s: {like: secret, data.urls: "b64(pg://a:pw-a%2Flive@old/db?x=a@b redis://:pw-b@old https://old:8080/a@b)"}}
  desired: {s: {like: secret, stringData.urls: "redis://:pw-d@new pg://a:pw-c@new/db?x=a@b https://new:9090/a@b"}}
  want: {s: {stringData.urls: "redis://:pw-b@new pg://a:pw-a%2Flive@new/db?x=a@b https://new:9090/a@b"}}
  pinned: [s]
  findings: [kept s data.urls, warned s data.urls]
OnlyInAURLOutsideASecret:
  reason: Outside a Secret, a URL's password counts only as a copy.
  observed: {c: {like: configMap, data.url: "pg://a:pw-a@db"}}
  desired: {c: {like: configMap, data.url: "pg://a:pw-b@db"}}
OnlyInJSON:
  reason: A document's password keys are frozen, and its layout stays.
  observed: {s: {like: secret, data.config: 'b64({"users":[{"name":"a","password":"pw-\"a"},{"name":"b","password":"pw-b"}],"port":1})'}}
  desired: {s: {like: secret, stringData.config: '{ "port": 2, "users": [{"name": "b", "password": "pw-c"}, {"name": "a", "password": "pw-d"}] }'}}
  want: {s: {stringData.config: '{ "port": 2, "users": [{"name": "b", "password": "pw-b"}, {"name": "a", "password": "pw-\"a"}] }'}}
  pinned: [s]
  findings: [kept s data.config, warned s data.config]
DroppedURL:
  reason: A URL may go, unless it is the only place that has its password.
  observed: {s: {like: secret, data: {password: b64(pw-a), copy: "b64(pg://a:pw-a@db)", only: "b64(pg://b:pw-b@db)"}}}
  desired: {s: {like: secret, stringData.password: pw-a}}
  want: {s: {stringData.only: "pg://b:pw-b@db"}}
  pinned: [s]
  findings: [held s data.only]
Hashes:
  reason: A salted hash beside a frozen password keeps its live value, user by user.
  observed:
    s: {like: secret, data: {password: b64(pw-live), auth: "b64(a:$apr1$live$aaaa)"}}
    alone: {like: secret, data.auth: "b64(a:$apr1$live$aaaa)"}
  desired:
    s: {like: secret, stringData: {password: pw-new, auth: "# users\na:$apr1$new$bbbb"}}
    alone: {like: secret, stringData.auth: "a:$apr1$new$bbbb"}
  want: {s: {stringData: {password: pw-live, auth: "# users\na:$apr1$live$aaaa"}}}
  pinned: [s]
  findings: [kept s data.password, kept s data.auth, warned s data.password]
SourcedWhole:
  reason: A URL that is copied whole passes, password and all.
  observed: {db: {like: rds, connectionDetails: {uri: "pg://a:pw-new@db"}}, s: {like: secret, data.url: "b64(pg://a:pw-old@db)"}}
  desired: {db: {like: rds}, s: {like: secret, stringData.url: "pg://a:pw-new@db"}}
  findings: [warned s data.url]
LiveURLHasAReference:
  reason: A variable in a live URL is not the live password.
  observed: {c: {like: configMap, data.url: "pg://a:$(DB_PASSWORD)@db"}}
  desired: {c: {like: configMap, data.url: "pg://a:pw-new@db"}, s: {like: secret, stringData.password: pw-new}}
DroppedFromInside:
  reason: A URL or document that loses the only copy of its password waits.
  observed: {s: &inside {like: secret, data: {url: "b64(pg://a:pw-a@db)", json: 'b64({"password": "pw-b"})'}}}
  desired: {s: {like: secret, data: {url: "b64(pg://a@db)", json: 'b64({"password": null})'}}}
  want: {s: *inside}
  pinned: [s]
  findings: [held s data.url, held s data.json]
PairsGoBackLast:
  reason: Putting back one item does not shift another's password.
  observed: {r: {like: helm, spec.forProvider.set: &set [{name: aPassword, value: pw-a}, {name: bPassword, value: pw-b}, {name: cPassword, value: pw-c}]}}
  desired: {r: {like: helm, spec.forProvider.set: [{name: bPassword, value: pw-b}, {name: cPassword}]}}
  want: {r: {spec.forProvider.set: *set}}
  pinned: [r]
  findings: ["held r spec.forProvider.set[0].value", "held r spec.forProvider.set[1].value"]
UsersPairByUsername:
  reason: Removing a user does not give the next one their password.
  observed: {r: {like: helm, spec.forProvider.values.users: [{username: a, password: pw-a}, {username: b, password: pw-b}]}}
  desired: {r: {like: helm, spec.forProvider.values.users: [{username: b, password: pw-new}]}}
  want: {r: {"spec.forProvider.values.users[0].password": pw-b}}
  pinned: [r]
  findings: ["kept r spec.forProvider.values.users[0].password", "warned r spec.forProvider.values.users[0].password"]
OutOfItsObject:
  reason: It is the same Secret, with or without the Object around it.
  xr: {"@rotate": old}
  observed: {s: {like: object, "@name": orders-object, "@rotated": old, spec.forProvider.manifest.data.password: b64(pw-live)}}
  desired: {s: {like: secret, stringData.password: pw-new}}
  want: {s: {stringData.password: pw-live, "@rotated": old}}
  findings: [warned s, kept s data.password, warned s data.password]
IntoAnObject:
  observed: {s: {like: secret, data.password: b64(pw-live)}}
  desired: {s: {like: object, spec.forProvider.manifest.data.password: b64(pw-new)}}
  want: {s: {spec.forProvider.manifest.data.password: b64(pw-live)}}
  findings: [warned s, kept s spec.forProvider.manifest.data.password, warned s spec.forProvider.manifest.data.password]
UnquotedDigits:
  reason: YAML makes a number of a password of digits. A field that was a number is none.
  observed: {r: {like: helm, spec.forProvider.values: {password: pw-live, numPass: 1}}}
  desired: {r: {like: helm, spec.forProvider.values: {password: 12345678, numPass: 2}}}
  want: {r: {spec.forProvider.values.password: pw-live}}
  pinned: [r]
  findings: [kept r spec.forProvider.values.password, warned r spec.forProvider.values.password]
SourcedByChance:
  reason: A plain word may be a template's fallback, and equal its source by chance.
  observed: {s: {like: secret, data.password: b64(pw-live)}, db: {like: rds, status.atProvider.engine: postgres}}
  desired: {s: {like: secret, stringData.password: postgres}, db: {like: rds}}
  findings: [warned s data.password]
SourcedInItselfAndAnother:
  reason: A resource is no source for itself, but another with the same value is.
  observed:
    a: {like: secret, data.next: b64(pw-next)}
    b: {like: secret, data: {password: b64(pw-live), next: b64(pw-next)}}
  desired: {a: {like: secret, data.next: b64(pw-next)}, b: {like: secret, data: {password: b64(pw-next), next: b64(pw-next)}}}
  findings: [warned b data.password]
NotInMetadata:
  observed: {db: {like: rds, metadata.labels.password: old, spec.template.metadata.labels.password: old}}
  desired: {db: {like: rds, metadata.labels.password: new, spec.template.metadata.labels.password: new}}
ReferenceBecomesRandom:
  reason: Only two references are no password.
  observed: {s: {like: secret, data.password: "b64(arn:pw-live)"}}
  desired: {s: {like: secret, stringData.password: pw-new}}
  want: {s: {stringData.password: "arn:pw-live"}}
  pinned: [s]
  findings: [kept s data.password, warned s data.password]
DroppedFromStringData:
  reason: A saved manifest may still have stringData.
  observed: {s: {like: secret, stringData.password: pw-live}}
  desired: {s: {like: secret}}
  want: {s: {data.password: b64(pw-live)}}
  pinned: [s]
  findings: [held s data.password]
IntoAnObjectWithoutOthersKeys:
  reason: Only passwords carry over, and not those that another manager added.
  input: {rules: [{fields: [{path: spec.forProvider.manifest}]}]}
  observed:
    s: {like: secret, data: {password: b64(pw-edited), admin-password: b64(pw-theirs)}, owners: {other: [data.password, data.admin-password]}}
  desired: {s: {like: object, spec.forProvider.manifest.data.password: b64(pw-new)}}
  want: {s: {spec.forProvider.manifest.data.password: b64(pw-edited)}}
  findings: [warned s, kept s spec.forProvider.manifest.data.password, warned s spec.forProvider.manifest.data.password]
MovesToAnotherKey:
  reason: The value lives on, so nothing waits.
  observed: {s: {like: secret, data.password: b64(pw-live)}, t: {like: secret, data: {password: b64(pw-kept), copy-password: b64(pw-kept)}}}
  desired: {s: {like: secret, stringData.secret: pw-live}, t: {like: secret, stringData.password: pw-new}}
  want: {t: {stringData.password: pw-kept}}
  pinned: [t]
  findings: [kept t data.password, warned t data.password]
GoesWithItsIssuer:
  xr: {"@allow": "db:delete"}
  observed: &issued {db: {like: rds, connectionDetails: {password: pw-live}}, s: {like: secret, metadata.name: app, data.password: b64(pw-live)}}
  desired: {s: {like: secret, metadata.name: app}}
  findings: [allowed db]
WaitsWithItsIssuer:
  observed: *issued
  desired: {s: {like: secret, metadata.name: app}}
  want: {db: {like: rds, ready: READY_TRUE}, s: {data.password: b64(pw-live)}}
  pinned: [s]
  findings: [held db, held s data.password]
DroppedWithItsOtherCopy:
  reason: A Secret that goes too is no issuer.
  observed: {s: {like: secret, data.password: b64(pw-live)}, t: {like: secret, metadata.name: t, data.password: b64(pw-live)}}
  desired: {s: {like: secret}}
  want: {s: {data.password: b64(pw-live)}}
  pinned: [s]
  findings: [held s data.password, warned t]
SteadyPasswordKeepsItsHash:
  observed: {s: {like: secret, data: {password: b64(pw-live), auth: "b64(a:$apr1$live$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password: pw-live, auth: "a:$apr1$new$bbbb"}}}
  want: {s: {stringData.auth: "a:$apr1$live$aaaa"}}
  pinned: [s]
  findings: [kept s data.auth]
UncheckedHashHoldsItsPassword:
  reason: The hash may belong to either password, so the one that would change stays with it.
  xr: {spec.password: pw-next}
  observed: {s: {like: secret, data: {password1: b64(pw-1), password2: b64(pw-2), auth: "b64(a:$apr1$live$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password1: pw-new, password2: pw-next, auth: "a:$apr1$new$bbbb"}}}
  want: {s: {stringData: {password1: pw-1, password2: pw-2, auth: "a:$apr1$live$aaaa"}}}
  pinned: [s]
  findings: [held s data.password2, kept s data.password1, kept s data.password2, kept s data.auth, warned s data.password1, warned s data.password2]
ListOfTokensGrows:
  input: {rules: [{secrets: ["spec.hosts[*].token", spec.tokens]}]}
  observed: {r: {like: helm, spec.hosts: [{host: a, token: pw-a}], spec.tokens: [pw-b]}}
  desired: {r: {like: helm, spec.hosts: [{host: b, token: pw-1}, {host: a, token: pw-2}], spec.tokens: [pw-3, pw-4]}}
  want: {r: {"spec.hosts[1].token": pw-a, "spec.tokens[0]": pw-b}}
  pinned: [r]
  findings: ["kept r spec.hosts[1].token", "kept r spec.tokens[0]", "warned r spec.hosts[1].token", "warned r spec.tokens[0]"]
NoItemIsClearlyItsOwn:
  observed: {r: {like: helm, spec.hosts: [{host: a, password: pw-a}]}}
  desired: {r: {like: helm, spec.hosts: [{host: b, password: pw-1}, {host: c, password: pw-2}]}}
  findings: ["warned r spec.hosts[0].password"]
EntryCannotBeToldApart:
  observed:
    r: {like: helm, spec.users: [{name: app, db: a, password: pw-a}]}
    s: {like: secret, data.file: "b64(password=pw-b)"}
  desired:
    r: {like: helm, spec.users: [{name: app, db: a, size: 2, password: pw-1}, {name: app, db: b, password: pw-2}]}
    s: {like: secret, stringData.file: "password=pw-Hd4sB9cYf6Jp1\npassword=pw-i0VpEBOWfbZA2"}
  findings: ["warned r spec.users[0].password", warned s data.file]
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
  reason: The password is dropped, and the rest of the document is not its rendered twin.
  observed: {s: {like: secret, data.doc: 'b64({"password":"pw-Lq8vN2xTz5Rk","db":0,"ip":"10.0.0.1"})'}}
  desired: {s: {like: secret, stringData.doc: '{"password":null,"db":1,"ip":"10.0.0.2"}'}}
  want: {s: {stringData.doc: '{"password":"pw-Lq8vN2xTz5Rk","db":0,"ip":"10.0.0.1"}'}}
  pinned: [s]
  findings: [held s data.doc]
NumberInJSON:
  reason: It ends with its digits, and no string can take its place without quotes.
  observed: {s: {like: secret, data: {a: 'b64({"password":481516234211,"db":0})', b: 'b64({"password":"pw-Lq8vN2xTz5Rk","db":0})'}}}
  desired: {s: {like: secret, stringData: {a: '{"password":902105551234,"db":1}', b: '{"password":902105551,"db":1}'}}}
  want: {s: {stringData: {a: '{"password":481516234211,"db":1}', b: '{"password":"pw-Lq8vN2xTz5Rk","db":0}'}}}
  pinned: [s]
  findings: [kept s data.a, held s data.b]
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
  reason: A key with others below it is not blank, and a blank gets no other user's password.
  observed: {s: {like: secret, data: {a: "b64(password: pw-Lq8vN2xTz5Rk\n)", b: "b64([a]\npassword=pw-Hd4sB9cYf6Jp\n)"}}}
  desired: {s: {like: secret, stringData: {a: "password:\n  file: a\n", b: "[b]\npassword=\n[a]\npassword=pw-Hd4sB9cYf6Jp\n"}}}
EmptiedValues:
  reason: An object that is rendered empty drops its password.
  observed: {r: &values {like: helm, spec.forProvider.values: {password: pw-Lq8vN2xTz5Rk}}}
  desired: {r: {like: helm, spec.forProvider.values: {}}}
  want: {r: *values}
  pinned: [r]
  findings: [held r spec.forProvider.values.password]
FlowYAML:
  reason: A value in braces ends at the comma or the brace.
  observed: {s: {like: secret, data: {a: "b64(db: {password: pw-Lq8vN2xTz5Rk, port: 1})", b: "b64(db: {port: 1, password: pw-x7Kq2LmZ9wTb})"}}}
  desired: {s: {like: secret, stringData: {a: "db: {password: pw-Hd4sB9cYf6Jp, port: 2}", b: "db: {password: pw-i0VpEBOWfbZA, port: 2}"}}}
  want: {s: {stringData: {a: "db: {password: pw-Lq8vN2xTz5Rk, port: 2}", b: "db: {password: pw-x7Kq2LmZ9wTb, port: 2}"}}}
  pinned: [s]
  findings: [kept s data.a, kept s data.b]
MetadataIsNoObject:
  reason: There is nowhere to put a pin. Crossplane refuses such a resource itself, with a clearer error than an internal one.
  observed: *live
  desired: {s: {like: secret, metadata: oops, stringData.password: pw-new-01234567}}
  want: {s: {stringData.password: pw-live-0123456}}
  findings: [kept s data.password]
