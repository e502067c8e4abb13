LiveWins:
  reason: The live value fills the key and each placeholder, but only where the entry says.
  input: &input {generate: [{name: app, resource: s, key: password, alsoIn: [release]}]}
  observed: {s: {like: secret, data.password: 'b64(pw-live/"-012345)'}}
  desired:
    s:
      like: secret
      metadata.annotations.note: $(preserve.app)
      data: {password: b64(dummy), url: "b64(pg://a:$(preserve.app|url)@db)"}
    release: {like: helm, spec.forProvider.values: {password: $(preserve.app), json: '{"a": "$(preserve.app|json)"}', shell: "$(date) $(preserve.app"}}
    other: {like: configMap, data.note: $(preserve.app) $(preserve.unknown)}
  want:
    s: {data: {password: 'b64(pw-live/"-012345)', url: "b64(pg://a:pw-live%2F%22-012345@db)"}}
    release: {spec.forProvider.values: {password: 'pw-live/"-012345', json: '{"a": "pw-live/\"-012345"}', shell: "$(date) $(preserve.app"}}
  pinned: [s]
  findings: [applied release spec.forProvider.values.json]
  says: ["has the password app, outside a Secret or password field"]
OwnResourcesOnly:
  reason: One entry's resource does not get another entry's password.
  input: {generate: [{name: a, resource: s, key: a}, {name: b, resource: t, key: b}]}
  observed: {s: {like: secret, data.a: b64(pw-a)}, t: {like: secret, data.b: b64(pw-b)}}
  desired: {s: {like: secret, stringData.both: $(preserve.a) $(preserve.b)}, t: {like: secret}}
  want: {s: {stringData: {a: pw-a, both: pw-a $(preserve.b)}}, t: {data.b: b64(pw-b)}}
  pinned: [s, t]
CreatesTheSecret:
  reason: The Secret is made, ready, and not taken for a dropped one.
  input: *input
  observed: {s: &live {like: secret, data.password: b64(pw-live), "@rotated": "1"}}
  want:
    s: {apiVersion: v1, kind: Secret, metadata.namespace: shop, "@rotated": "1", data.password: b64(pw-live), ready: READY_TRUE}
  pinned: [s]
CopyFollowsTheSecret:
  reason: A copy is not frozen against its source.
  input: *input
  observed: {s: *live, release: {like: helm, spec.forProvider.values.password: pw-before}}
  desired: {s: {like: secret}, release: &release {like: helm, spec.forProvider.values.password: $(preserve.app)}}
  want: {s: {"@rotated": "1", data.password: b64(pw-live)}, release: {spec.forProvider.values.password: pw-live}}
  pinned: [release, s]
RecalledFromACopy:
  reason: A deleted Secret comes back with the password of a live copy.
  input: *input
  observed: {release: {like: helm, spec.forProvider.values.url: "pg://a:pw-live%2F@db"}}
  desired: {s: {like: secret}, release: {like: helm, spec.forProvider.values.url: "pg://a:$(preserve.app|url)@db"}}
  want: {s: {data.password: b64(pw-live/)}, release: {spec.forProvider.values.url: "pg://a:pw-live%2F@db"}}
  pinned: [release]
  findings: [applied s data.password, applied release spec.forProvider.values.url]
RecalledFromACopyThatChanges:
  reason: It does so even if the rest of the URL changes at the same time.
  input: *input
  observed: {release: {like: helm, spec.forProvider.values.url: "pg://a:pw-live%2F@old"}}
  desired: {s: {like: secret}, release: {like: helm, spec.forProvider.values.url: "pg://a:$(preserve.app|url)@new"}}
  want: {s: {data.password: b64(pw-live/)}, release: {spec.forProvider.values.url: "pg://a:pw-live%2F@new"}}
  pinned: [release]
  findings: [applied s data.password, applied release spec.forProvider.values.url]
UnderAudit:
  reason: Generation runs in both modes.
  input: {<<: *input, mode: Audit}
  observed: {s: *live}
  desired: {s: {like: secret}, release: *release}
  want: {s: {"@rotated": "1", data.password: b64(pw-live)}, release: {spec.forProvider.values.password: pw-live}}
  pinned: [s]
RotationHalfWay:
  reason: The Secret follows a copy that the rotation has reached.
  input: *input
  xr: {"@rotate": "2"}
  observed: {s: *live, release: {like: helm, "@rotated": "2", spec.forProvider.values.password: pw-mid}}
  desired: {s: {like: secret}, release: *release}
  want:
    s: {"@rotated": "2", "@pin": "42", data.password: b64(pw-mid)}
    release: {"@rotated": "2", "@pin": "42", spec.forProvider.values.password: pw-mid}
  findings: [applied s data.password]
Immutable:
  reason: An immutable Secret is not rotated.
  input: *input
  xr: {"@rotate": "2"}
  observed: {s: {<<: *live, immutable: true}}
  desired: {s: {like: secret}}
  want: {s: {"@rotated": "1", data.password: b64(pw-live)}}
  pinned: [s]
  findings: [held s]
Seeded:
  reason: The password comes from the seed and the XR. See the vectors in docs/contributing/stored-formats.md.
  input: *input
  request: &seed {credentials: {seed: {credentialData: {data: {any: b64(0123456789abcdef0123456789abcdef)}}}}}
  xr: {"metadata.labels[crossplane.io/claim-name]": ignored, spec.claimRef: {name: ignored}}
  desired: {s: {like: secret}}
  want: {s: {data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL)}}
  findings: [applied s data.password]
SeededClaim:
  reason: A legacy XR's name is random, so its claim's counts.
  input: *input
  request: *seed
  xr:
    kind: XDatabase
    metadata: {name: orders-x7k2p}
    spec.claimRef: {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}
  want: {s: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL), ready: READY_TRUE}}
  findings: [applied s, applied s data.password]
  says: [Crossplane 1.x cannot compose a bare Secret]
ClaimOnCrossplane2:
  reason: Only Crossplane 2 lists its capabilities, so there is no remark about 1.x.
  input: *input
  request: {<<: *seed, meta: {capabilities: [CAPABILITY_CAPABILITIES]}}
  xr: {metadata.namespace: <absent>, spec.claimRef: {apiVersion: example.org/v1, kind: Database, namespace: shop, name: orders}}
  want: {s: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL), ready: READY_TRUE}}
  findings: [applied s data.password]
SeededRotation:
  reason: The token is part of the derivation.
  input: *input
  request: *seed
  xr: {"@rotate": "s=2"}
  observed: {s: *live}
  desired: {s: {like: secret}}
  want: {s: {"@rotated": "2", "@pin": "42", data.password: b64(jb5Pmf0vw9XspzowRblEvlpN4Q9xB219)}}
  findings: [applied s data.password]
ShortSeed:
  input: *input
  request: {credentials: {seed: {credentialData: {data: {seed: b64(pw-3456789abcdef0123456789abcde)}}}}}
  fatal: "credentials[seed]: Invalid value: the seed must be at least 32 bytes"
AmbiguousSeed:
  input: *input
  request: {credentials: {seed: {credentialData: {data: {a: b64(pw-a), b: b64(pw-b)}}}}}
  fatal: "credentials[seed]: Required"
NotASecret:
  input: *input
  desired: {s: {like: configMap}}
  fatal: "generate[0].resource"
UnknownName:
  input: *input
  desired: {release: {like: helm, spec.forProvider.values.a: $(preserve.admin)}}
  fatal: 'release: spec.forProvider.values.a: the placeholder''s name "admin"'
UnknownFilter:
  input: *input
  desired: {s: {like: secret, stringData.a: $(preserve.app|sha1)}}
  fatal: 's: data.a: the placeholder''s filter "sha1"'
TooLongForBcrypt:
  input: {generate: [{name: app, resource: s, key: password, length: 73}]}
  desired: {s: {like: secret, stringData.a: $(preserve.app|bcrypt)}}
  fatal: "s: data.a: cannot apply the filter bcrypt"
DroppedWithOtherKeys:
  reason: A dropped Secret that had more than the generated keys falls under deletion.
  input: {<<: *input, rules: [{deletion: Hold}]}
  observed: {s: &both {like: secret, data: {password: b64(pw-live), tls.key: b64(pw-key)}}}
  want: {s: {<<: *both, metadata.namespace: shop, ready: READY_TRUE}}
  pinned: [s]
  findings: [held s]
DroppedObject:
  reason: A Secret inside an Object stays there, with its password.
  input: *input
  observed: {s: &wrapped {like: object, spec.forProvider.manifest.data.password: b64(pw-live)}}
  desired: {release: *release}
  want: {s: {<<: *wrapped, ready: READY_TRUE}, release: {spec.forProvider.values.password: pw-live}}
  pinned: [s]
ReferenceIsNotRecalled:
  reason: What stood for a password in a live copy is not the password.
  input: *input
  request: *seed
  observed: {release: {like: helm, spec.forProvider.values: {a: "pg://a:$(DB_PASSWORD)@db", b: "key=<no value>"}}}
  desired: {s: {like: secret}, release: {like: helm, spec.forProvider.values: {a: "pg://a:$(preserve.app|url)@db", b: "key=$(preserve.app)"}}}
  want:
    s: {data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL)}
    release: {spec.forProvider.values: {a: "pg://a:P00VzieLP3aPchd9w0FcpVbw2qvqu0LL@db", b: key=P00VzieLP3aPchd9w0FcpVbw2qvqu0LL}}
  pinned: [release]
  findings: [applied s data.password, applied release spec.forProvider.values.a, applied release spec.forProvider.values.b]
KeysOfAHeldResource:
  reason: The keys that a held resource may read stay, beside the one that is rotated.
  input: {generate: [{name: app, resource: s, key: password}]}
  request: {credentials: {seed: {credentialData: {data: {seed: b64(0123456789abcdef0123456789abcdef)}}}}}
  xr: {"@rotate": "2"}
  observed:
    db: {like: rds, metadata.namespace: shop}
    s: {like: secret, metadata.namespace: shop, data: {password: b64(pw-live-0123456), token: b64(pw-token), dsn: b64(key pw-live-0123456)}}
  want:
    db: {like: rds, metadata.namespace: shop, ready: READY_TRUE}
    s:
      {like: secret, metadata.namespace: shop, "@rotated": "2", "@pin": "42", ready: READY_TRUE,
       data: {password: b64(jb5Pmf0vw9XspzowRblEvlpN4Q9xB219), token: b64(pw-token), dsn: b64(key jb5Pmf0vw9XspzowRblEvlpN4Q9xB219)}}
  findings: [held db, held s, applied s data.password]
FirstValueIsPinned:
  reason: Another reconcile may have filled the key since it was observed.
  input: {generate: [{name: app, resource: s, key: password}]}
  request: {credentials: {seed: {credentialData: {data: {seed: b64(0123456789abcdef0123456789abcdef)}}}}}
  observed: {s: {like: secret}}
  desired: {s: {like: secret}}
  want: {s: {data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL), "@pin": "42"}}
  findings: [applied s data.password]
  says: ["generated; to change it"]
CommandsAndHashesAreNotLearnt:
  input: *input
  request: *seed
  observed: {release: {like: helm, spec.forProvider.values: {run: mysql --password=$(cat /run/a) -h db, password: $apr1$a$b}}}
  desired: {s: {like: secret}, release: {like: helm, spec.forProvider.values: {run: mysql --password=$(preserve.app) -h db, password: $(preserve.app)}}}
  want:
    s: {data.password: b64(P00VzieLP3aPchd9w0FcpVbw2qvqu0LL)}
    release: {spec.forProvider.values: {run: mysql --password=P00VzieLP3aPchd9w0FcpVbw2qvqu0LL -h db, password: P00VzieLP3aPchd9w0FcpVbw2qvqu0LL}}
  pinned: [release]
  findings: [applied s data.password, applied release spec.forProvider.values.run]
AuditStopsNoRotation:
  input: {<<: *input, mode: Audit, rules: [{fields: [{path: data.password}]}]}
  request: *seed
  xr: {"@rotate": "s=2"}
  observed: {s: *live}
  desired: {s: {like: secret, data.password: b64(dummy)}}
  want: {s: {"@rotated": "2", data.password: b64(jb5Pmf0vw9XspzowRblEvlpN4Q9xB219)}}
  pinned: [s]
  findings: [applied s data.password, would_hold s data.password]
DroppedAfterARestore:
  reason: The pipeline owns nothing, so it writes only the password, and the manifest that holds it.
  input: {generate: [{name: a, resource: s, key: password}, {name: b, resource: o, key: password}]}
  observed:
    s:
      like: secret
      data: {password: b64(pw-live), other: b64(text)}
      metadata.managedFields: [{manager: before-first-apply, fieldsV1: {f:data: {f:password: {}, f:other: {}}}}]
    o:
      like: object
      spec.forProvider.manifest.data.password: b64(pw-other)
      spec.deletionPolicy: Orphan
      metadata.managedFields: [{manager: before-first-apply, fieldsV1: {f:spec: {f:deletionPolicy: {}, f:forProvider: {}}}}]
  want:
    s: {apiVersion: v1, kind: Secret, metadata.namespace: shop, data.password: b64(pw-live), ready: READY_TRUE}
    o: {like: object, spec.forProvider.manifest.data.password: b64(pw-other), ready: READY_TRUE}
  pinned: [s, o]
