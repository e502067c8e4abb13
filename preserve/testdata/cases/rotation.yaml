WholeXR:
  reason: A new token lets one value through to every copy, in pinned writes.
  xr: {"@rotate": "2"}
  observed:
    s: &old {like: secret, "@rotated": "1", data.password: b64(pw-old-01234567)}
    db: &oldDB {like: azure, spec.forProvider.password: pw-old-01234567}
    other: {like: gcp}
  desired:
    s: &s {like: secret, stringData.password: pw-new-01234567}
    db: &db {like: azure, spec.forProvider.password: pw-new-01234567}
    other: {like: gcp}
  want: {s: {"@rotated": "2", "@pin": "42"}, db: {"@rotated": "2", "@pin": "42"}}
  findings: [applied s data.password, applied db spec.forProvider.password]
SameToken:
  reason: The recorded token changes nothing, and pins nothing.
  xr: {"@rotate": "1"}
  observed: {s: *old}
  desired: {s: *s}
  want: &frozen {s: {"@rotated": "1", stringData.password: pw-old-01234567}}
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
TokenRemoved:
  reason: Removing the token rotates nothing, and the record stays.
  observed: {s: *old}
  desired: {s: *s}
  want: *frozen
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password]
NewResource:
  reason: A new resource records the token, or it would rotate at once.
  xr: {"@rotate": "1"}
  desired: {s: *s}
  want: {s: {"@rotated": "1"}}
HalfWay:
  reason: The copy that was not reached follows the one that was.
  xr: {"@rotate": "2"}
  observed:
    s: *old
    db: {like: azure, "@rotated": "2", spec.forProvider.password: pw-mid-01234567}
    c: {like: configMap, data.dsn: key=pw-xk2Q7v9Lm4Zr}
  desired: {s: *s, db: *db, c: {like: configMap, data.dsn: key=pw-new-01234567}}
  want:
    s: {"@rotated": "2", "@pin": "42", stringData.password: pw-mid-01234567}
    db: {"@rotated": "2", "@pin": "42", spec.forProvider.password: pw-mid-01234567}
    c: {"@rotated": "2", "@pin": "42", data.dsn: key=pw-mid-01234567}
  seen: [asked c data.dsn, asked db spec.forProvider.password, asked s data.password]
  findings: [applied s data.password, kept db spec.forProvider.password, applied c data.dsn]
Race:
  reason: If two values got through, the Secret's wins.
  xr: {"@rotate": "1"}
  observed: {s: *old, db: {like: azure, "@rotated": "1", spec.forProvider.password: pw-mid-01234567}}
  desired: {s: *s, db: *db}
  want:
    s: {"@rotated": "1", "@pin": "42", stringData.password: pw-old-01234567}
    db: {"@rotated": "1", "@pin": "42", spec.forProvider.password: pw-old-01234567}
  seen: [asked db spec.forProvider.password, asked s data.password]
  findings: [kept s data.password, applied db spec.forProvider.password]
OneResource:
  reason: A named token reaches that resource's copies, and not their other passwords.
  xr: {"@rotate": "s=2"}
  observed: {s: *old, db: {<<: *oldDB, "@rotated": x, spec.forProvider.adminPassword: pw-admin-old-Xd3jvHW6}}
  desired: {s: *s, db: {<<: *db, spec.forProvider.adminPassword: pw-admin-new-DwTK8V3R}}
  want:
    s: {"@rotated": "2", "@pin": "42"}
    db: {"@rotated": "x,s=2", "@pin": "42", spec.forProvider.adminPassword: pw-admin-old-Xd3jvHW6}
  seen: [asked db spec.forProvider.adminPassword]
  findings: [applied s data.password, applied db spec.forProvider.password, kept db spec.forProvider.adminPassword]
SameTokenForAnotherResource:
  reason: Having been reached by one resource's token does not use up another's.
  xr: {"@rotate": "s=1,db=1"}
  observed: {s: *old, db: {like: azure, "@rotated": "s=1", spec.forProvider.password: pw-old-01234567}}
  desired: {s: *s, db: *db}
  want: {s: {"@rotated": "1,db=1", "@pin": "42"}, db: {"@rotated": "1,s=1", "@pin": "42"}}
  findings: [applied s data.password, applied db spec.forProvider.password]
Together:
  reason: A key pair and a hash rotate with their password.
  input: {rules: [{secrets: [data.private, data.public]}]}
  xr: {"@rotate": "1"}
  observed: {s: {like: secret, data: {password: b64(pw-1-xM7xCt3X), private: b64(pw-2-WJ2qDcK7), public: b64(pw-3-4M3W6DKS), auth: "b64(a:$apr1$old$aaaa)"}}}
  desired: {s: {like: secret, stringData: {password: pw-4-TL289gqp, private: pw-5-qG8d3Bpr, public: pw-6-DTR75Bsd, auth: "a:$apr1$new$bbbb"}}}
  want: {s: {"@rotated": "1", "@pin": "42"}}
  findings: [applied s data.password, applied s data.private, applied s data.public]
Immutable:
  reason: An immutable copy stops the rotation of all that shares a resource with it, and of nothing else.
  xr: {"@rotate": "2"}
  observed:
    s: {<<: *old, immutable: true}
    db: {<<: *oldDB, spec.forProvider.adminPassword: pw-admin-old-Xd3jvHW6}
    apart: {like: secret, data.password: b64(pw-apart-old-B4s5jSFZ)}
  desired:
    s: {<<: *s, immutable: true}
    db: {<<: *db, spec.forProvider.adminPassword: pw-admin-new-DwTK8V3R}
    apart: {like: secret, stringData.password: pw-apart-new-Pzh8J3Zb}
  want:
    <<: *frozen
    db: {spec.forProvider.password: pw-old-01234567, spec.forProvider.adminPassword: pw-admin-old-Xd3jvHW6}
    apart: {"@rotated": "2", "@pin": "42"}
  pinned: [db, s]
  seen: [asked db spec.forProvider.adminPassword, asked db spec.forProvider.password, asked s data.password]
  findings: [held s, kept s data.password, kept db spec.forProvider.password, kept db spec.forProvider.adminPassword, applied apart data.password]
  says: [the Secret s is immutable]
HeldCopy:
  reason: A resource that is put back would keep the old password, so the rotation waits.
  xr: {"@rotate": "2"}
  observed: {s: *old, db: *oldDB}
  desired: {s: *s}
  want: {<<: *frozen, db: {<<: *oldDB, ready: READY_TRUE}}
  pinned: [db, s]
  seen: [asked s data.password]
  findings: [held s, kept s data.password, held db]
  says: [a resource that stays as it is live has this value too]
Malformed:
  reason: A malformed request rotates nothing, and is held, by law 2.
  xr: {"@rotate": "2,s=3"}
  observed: {s: *old}
  desired: {s: *s}
  want: *frozen
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, held composite]
UnknownResource:
  reason: A misspelt name is held, by law 2.
  xr: {"@rotate": "secret=2"}
  observed: {s: *old}
  desired: {s: *s}
  want: *frozen
  pinned: [s]
  seen: [asked s data.password]
  findings: [kept s data.password, held composite]
  says: ['"secret" is not a resource with a password']
TokenDoesNotPublish:
  reason: "Law 4: a value that looks generated, in a resource with no record, is no proof of a missed rotation."
  xr: {"@rotate": "1", status.note: a-long-live-status}
  observed:
    s: *old
    other: &hello {like: configMap, data.note: hello}
    discarded: &discarded {like: configMap, data.note: pw-xk2Q7v9Lm4Zr}
  desired:
    composite: {status.note: pw-new-01234567}
    s: *s
    new: &note {like: configMap, data.note: pw-new-01234567}
    other: *note
    discarded: *note
  want: {<<: *frozen, composite: {status.note: a-long-live-status}, new: null, other: *hello, discarded: *discarded}
  pinned: [discarded, other, s]
  seen: [asked s data.password]
  findings: [kept s data.password, first_sight composite status.note, first_sight discarded data.note, first_sight new data.note, first_sight other data.note]
DisagreeInOneResource:
  reason: One write cannot leave two values, so these were never one password.
  xr: {"@rotate": "1"}
  observed: {s: {<<: *old, data.user-password: b64(pw-user-0123456)}}
  desired: {s: {<<: *s, stringData.user-password: pw-new-01234567}}
  want: {s: {"@rotated": "1", stringData: {password: pw-old-01234567, user-password: pw-user-0123456}}}
  pinned: [s]
  seen: [asked s data.password, asked s data.user-password]
  findings: [kept s data.password, kept s data.user-password, risk s data.user-password]
ImmutableAndDone:
  reason: An immutable Secret that has been rotated does not stop a copy from following it.
  xr: {"@rotate": "1"}
  observed: {s: {<<: *old, immutable: true}, db: *oldDB}
  desired: {s: *s, db: *db}
  want: {<<: *frozen, db: {"@rotated": "1", "@pin": "42", spec.forProvider.password: pw-old-01234567}}
  pinned: [s]
  seen: [asked db spec.forProvider.password, asked s data.password]
  findings: [kept s data.password, kept db spec.forProvider.password]
NoPasswordOfItsOwn:
  reason: A token that can rotate nothing is held, by law 2.
  xr: {"@rotate": "vpc=2"}
  desired: {vpc: {like: vpc}}
  findings: [held composite]
NamedButHeld:
  input: {rules: [{deletion: Hold}]}
  xr: {"@rotate": s=1}
  observed: {s: {like: secret, data.password: b64(pw-live-252NqmJD)}}
  want: {s: {like: secret, data.password: b64(pw-live-252NqmJD), ready: READY_TRUE}}
  pinned: [s]
  findings: [held s, held composite]
  says: ['"s" is held, and is rotated once it is rendered again']
ImmutableWithAnEmbeddedCopy:
  reason: A copy inside a longer string could not change either.
  xr: {"@rotate": "1"}
  observed:
    s: {like: secret, data.password: b64(pw-live-0123456)}
    fixed: {like: secret, immutable: true, data.config: b64(key pw-live-0123456)}
  desired:
    s: {like: secret, stringData.password: pw-new-01234567}
    fixed: {like: secret, immutable: true, stringData.config: key pw-new-01234567}
  want: {s: {stringData.password: pw-live-0123456}, fixed: {stringData.config: key pw-live-0123456}}
  pinned: [fixed, s]
  seen: [asked fixed data.config, asked s data.password]
  findings: [held fixed, kept s data.password, kept fixed data.config]
InsideAGuardedObject:
  reason: A rotation is asked for, so it reaches a copy even while the rest of its object is held.
  input: {rules: [{fields: [{path: data}, {path: spec.forProvider.values}]}]}
  xr: {"@rotate": "1"}
  observed:
    s: {like: secret, data.password: b64(pw-live-0123456)}
    r: {like: helm, spec.forProvider.values: {replicas: 1, url: "pg://a:pw-live-0123456@db"}}
  desired:
    s: {like: secret, stringData.password: pw-new-01234567}
    r: {like: helm, spec.forProvider.values: {replicas: 2, url: "pg://a:pw-new-01234567@db"}}
  want: {s: {"@rotated": "1", "@pin": "42"}, r: {"@rotated": "1", "@pin": "42", spec.forProvider.values.replicas: 1}}
  findings: [applied s data.password, applied r spec.forProvider.values.url, held r spec.forProvider.values]
ShortInsideAGuardedObject:
  reason: The new value does not go where the old one may stand by chance.
  input: {rules: [{fields: [{path: spec.forProvider.values}]}]}
  xr: {"@rotate": "1"}
  observed: {r: {like: helm, spec.forProvider.values: {user: pw-app, password: pw-app}}}
  desired: {r: {like: helm, spec.forProvider.values: {user: pw-app, password: pw-new}}}
  want: {r: {"@rotated": "1", "@pin": "42"}}
  findings: [applied r spec.forProvider.values.password]
SecretIsMissing:
  reason: No copy has the token, so it is due, whichever copies are left.
  xr: {"@rotate": "1", connectionDetails: {password: pw-old-2-7fzz7RLz}}
  observed: {app: {like: secret, data.dsn: b64(host=db password=pw-old-1-64FRKZ4f)}}
  desired:
    composite: {connectionDetails: {password: pw-new-2-8wV8KxgZ}}
    s: {like: secret, stringData: {password1: pw-new-1-Txv27RPR, password2: pw-new-2-8wV8KxgZ}}
    app: {like: secret, stringData.dsn: host=db password=pw-new-1-Txv27RPR}
  want: {s: {"@rotated": "1"}, app: {"@rotated": "1"}}
  pinned: [app]
  findings: [applied app data.dsn, applied composite connectionDetails.password]
PlainCopyIsPinned:
  reason: If all were observed stale, it would get a third value.
  xr: {"@rotate": "2"}
  observed: {s: *old, c: {like: configMap, data.note: key pw-old-01234567}}
  desired: {s: *s, c: {like: configMap, data.note: key pw-new-01234567}}
  want: {s: {"@rotated": "2"}}
  pinned: [c, s]
  seen: [copy c data.note]
  findings: [applied s data.password]
PlainCopyMissedTheRotation:
  reason: Its record proves that it has had the password, so it follows.
  xr: {"@rotate": "1"}
  observed: {s: *old, c: {like: configMap, data.note: pw-xk2Q7v9Lm4Zr, "@seen": {values: {data.note@9d0fd452: {state: copy}}}}}
  desired: {s: *s, c: {like: configMap, data.note: pw-new-01234567}}
  want: {<<: *frozen, c: {data.note: pw-old-01234567}}
  pinned: [c, s]
  seen: [asked s data.password, copy c data.note]
  findings: [kept c data.note, kept s data.password]
StaleSecretGivesNoThirdValue:
  reason: The token is gone, and the copy has a newer password than the Secret was observed with.
  observed: {s: *old, c: &newer {like: configMap, data.note: key pw-xk2Q7v9Lm4Zr}}
  desired: {s: *s, c: {like: configMap, data.note: key pw-new-01234567}}
  want: {<<: *frozen, c: *newer}
  pinned: [c, s]
  seen: [asked s data.password]
  findings: [kept s data.password, first_sight c data.note]
StaleSecretUndoesNoGeneratedCopy:
  input: {generate: [{name: app, resource: s, key: password, length: 8, alsoIn: [db]}]}
  observed: {s: *old, db: {like: azure, "@rotated": "2", spec.forProvider.password: pw-newer}}
  desired: {s: {like: secret}, db: {like: azure, spec.forProvider.password: $(preserve.app)}}
  want: {s: {"@rotated": "1", data.password: b64(pw-old-01234567)}, db: {"@rotated": "2", spec.forProvider.password: pw-newer}}
  pinned: [db, s]
  findings: [risk db spec.forProvider.password]
RuleOnThePassword:
  reason: The other copies wait with the one that the rule holds.
  input: {rules: [{fields: [{path: spec.forProvider.password}]}]}
  xr: {"@rotate": "2"}
  observed: {s: *old, db: *oldDB}
  desired: {s: *s, db: *db}
  want: {<<: *frozen, db: *oldDB}
  pinned: [db, s]
  seen: [asked db spec.forProvider.password, asked s data.password]
  findings: [held db, held db spec.forProvider.password, kept s data.password, kept db spec.forProvider.password]
CopyThatOnlyARuleKeeps:
  input: {rules: [{fields: [{path: data.note, policy: Fill}]}]}
  xr: {"@rotate": "2"}
  observed: {s: *old, c: {like: configMap, data.note: key pw-old-01234567}}
  desired: {s: *s, c: {like: configMap}}
  want: {s: {"@rotated": "2"}, c: {data.note: key pw-new-01234567}}
  pinned: [c, s]
  findings: [applied s data.password, filled c data.note]
OtherPasswordsStay:
  reason: A dropped password that begins like the rotated one comes back as it was.
  xr: {"@rotate": "1"}
  observed: {s: {like: secret, data: {password: b64(pw-old-01234567), other-password: b64(pw-old-01234567x)}}}
  desired: {s: *s}
  want: {s: {"@rotated": "1", stringData.other-password: pw-old-01234567x}}
  pinned: [s]
  findings: [applied s data.password, held s data.other-password]
RegionIsNoCopy:
  reason: A held region stays, even if a password that rotates spells the same.
  xr: {"@rotate": "1"}
  observed: {db: {like: rds, spec.forProvider.password: us-east-1}}
  desired: {db: {like: rds, spec.forProvider.region: eu-west-1, spec.forProvider.password: eu-west-1}}
  want: {db: {"@rotated": "1", spec.forProvider.region: us-east-1}}
  pinned: [db]
  findings: [applied db spec.forProvider.password, held db spec.forProvider.region]
PositionThatDisagreesIsCorrected:
  reason: "Law 4: a DSN's password is a position, and while a token is set the Secret leads."
  xr: {"@rotate": "1"}
  observed: {s: *old, c: {like: configMap, "@rotated": "1", data.dsn: password=pw-xk2Q7v9Lm4Zr}}
  desired: {s: *s, c: {like: configMap, data.dsn: password=pw-new-01234567}}
  want: {<<: *frozen, c: {"@rotated": "1", data.dsn: password=pw-old-01234567}}
  pinned: [c, s]
  seen: [asked c data.dsn, asked s data.password]
  findings: [kept s data.password, applied c data.dsn]
NameOfADSNStartsNoTurn:
  reason: Version 1 records no token for such a copy, so counting its name would rotate again.
  xr: {"@rotate": "s=1,copy=1"}
  observed: {s: *old, copy: &dsn {like: secret, data.dsn: b64(password=pw-old-01234567)}}
  desired: {s: *s, copy: {like: secret, data.dsn: b64(password=pw-new-01234567)}}
  want: {<<: *frozen, copy: {<<: *dsn, "@rotated": s=1}}
  pinned: [copy, s]
  seen: [asked copy data.dsn, asked s data.password]
  findings: [kept s data.password, kept copy data.dsn, held composite]
HashIsRecordedWithItsPassword:
  xr: {"@rotate": "2"}
  observed: {s: {like: secret, data.annPassword: b64(pw-old-56V3PKGW)}, file: &oldFile {like: secret, data.auth: "b64(ann:$apr1$old$aaaa)"}}
  desired: &hashed {s: {like: secret, stringData.annPassword: pw-new-47KJpxcD}, file: {like: secret, data.auth: "b64(ann:$apr1$new$bbbb)"}}
  want: {s: {"@rotated": "2"}, file: {"@rotated": "2"}}
  pinned: [file, s]
  findings: [applied s data.annPassword]
HashMissedTheRotation:
  xr: {"@rotate": "2"}
  observed: {s: {like: secret, "@rotated": "2", data.annPassword: b64(pw-mid-zL9z5GPZ)}, file: *oldFile}
  desired: *hashed
  want: {s: {"@rotated": "2", stringData.annPassword: pw-mid-zL9z5GPZ}, file: *oldFile}
  pinned: [file, s]
  seen: [asked file data.auth, asked s data.annPassword]
  findings: [kept s data.annPassword, kept file data.auth, risk file data.auth]
ReadBack:
  reason: "Law 2: the render has the live password, so the token changes nothing, and is held."
  xr: {"@rotate": "2"}
  observed: {s: *old}
  desired: {s: &readBack {like: secret, stringData.password: pw-old-01234567}}
  want: {s: &unrotated {"@rotated": "2", "@seen": {unrotated: [data.password]}}}
  pinned: [s]
  findings: [held s data.password]
  says: ["the rotation did not change it", "set a new token"]
ReadBackIsStillSaid:
  reason: The hold lasts while that token is set.
  xr: {"@rotate": "2"}
  observed: {s: &wasUnrotated {<<: *unrotated, like: secret, data.password: b64(pw-old-01234567)}}
  desired: {s: *readBack}
  want: {s: *unrotated}
  findings: [held s data.password]
ReadBackWithoutItsToken:
  reason: It ends with the token.
  observed: {s: *wasUnrotated}
  desired: {s: *readBack}
  want: {s: {"@rotated": "2"}}
  pinned: [s]
ReadBackNoMore:
  reason: It ends with a token that works.
  xr: {"@rotate": "3"}
  observed: {s: *wasUnrotated}
  desired: {s: *s}
  want: {s: {"@rotated": "3"}}
  pinned: [s]
  findings: [applied s data.password]
RotatedLiteral:
  reason: A password that the token did change is as rendered afterwards, which is no fault.
  xr: {"@rotate": "1"}
  observed: {s: *old}
  desired: {s: *readBack}
  want: {s: {"@rotated": "1"}}
MirrorIsNotUnrotated:
  reason: It follows on the next reconcile.
  xr: {"@rotate": "2"}
  observed: {s: *old, mirror: *old}
  desired: {s: *s, mirror: *readBack}
  want: {s: {"@rotated": "2"}, mirror: {"@rotated": "2"}}
  pinned: [s, mirror]
  findings: [applied s data.password]
HalfWayBesideACopyThatWasLeft:
  reason: A new flag that the password could not reach does not end the rotation.
  xr: {"@rotate": "2"}
  observed:
    s: *old
    db: {like: azure, "@rotated": "2", spec.forProvider: {password: pw-mid-01234567, args: [--password, pw-xk2Q7v9Lm4Zr]}}
  desired: {s: *s, db: {like: azure, spec.forProvider: {password: pw-new-01234567, args: [--password, pw-new-01234567]}}}
  want:
    s: {"@rotated": "2", stringData.password: pw-mid-01234567}
    db: {"@rotated": "2", spec.forProvider: {password: pw-mid-01234567, args: [--password, pw-xk2Q7v9Lm4Zr]}}
  pinned: [s, db]
  seen: ["asked db spec.forProvider.args[1]", asked db spec.forProvider.password, asked s data.password]
  findings: [applied s data.password, kept db spec.forProvider.password, "kept db spec.forProvider.args[1]", "risk db spec.forProvider.args[1]"]
ImmutableConfigMap:
  reason: Its data could not change either.
  xr: {"@rotate": "1"}
  observed:
    s: {like: secret, data.password: b64(pw-live-0123456)}
    fixed: {like: configMap, immutable: true, data.dsn: password=pw-live-0123456}
  desired:
    s: {like: secret, stringData.password: pw-new-01234567}
    fixed: {like: configMap, immutable: true, data.dsn: password=pw-new-01234567}
  want: {s: {stringData.password: pw-live-0123456}, fixed: {data.dsn: password=pw-live-0123456}}
  pinned: [fixed, s]
  seen: [asked fixed data.dsn, asked s data.password]
  findings: [held fixed, kept s data.password, kept fixed data.dsn]
  says: [the ConfigMap fixed is immutable]
