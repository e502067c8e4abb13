# The tags were computed from docs/contributing/stored-formats.md, by another program.
FirstSight:
  reason: The live value stays, and the Secret records a tag of the new one.
  xr: &xr {metadata.generation: 3}
  observed: {s: &live {like: secret, data.APP_KEY: b64(pw-Lq8vN2xTz5Rk7)}}
  desired: {s: &new {like: secret, stringData.APP_KEY: pw-Hd4sB9cYf6Jp1}}
  want:
    s: &asking
      stringData.APP_KEY: pw-Lq8vN2xTz5Rk7
      "@seen": &asked {values: {data.APP_KEY: {state: asked, generation: 3, tag: "b5ec403f5e94432c"}}}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
  says: ["data.APP_KEY: first sight of a new value"]
SameAgain:
  reason: A value that two renders agree on passes, and the record goes in a pinned write.
  xr: *xr
  observed: {s: &wasAsked {<<: *live, "@seen": *asked}}
  desired: {s: *new}
  pinned: [s]
SameAgainInANewGeneration:
  reason: Agreement needs no generation.
  xr: {metadata.generation: 4}
  observed: {s: *wasAsked}
  desired: {s: *new}
  pinned: [s]
Another:
  reason: A value that differs again is generated.
  xr: *xr
  observed: {s: *wasAsked}
  desired: {s: {like: secret, stringData.APP_KEY: pw-i0VpEBOWfbZA4}}
  want:
    s: &frozen
      stringData.APP_KEY: pw-Lq8vN2xTz5Rk7
      "@seen": &generated {values: {data.APP_KEY: {state: generated, generation: 3, tag: "93aeba584f99e0b2"}}}
  pinned: [s]
  findings: [kept s data.APP_KEY]
  says: ["rotate: s:data.APP_KEY=NEW-TOKEN"]
AnotherInANewGeneration:
  reason: It may be a second edit.
  xr: *xr
  observed: {s: {<<: *live, "@seen": {values: {data.APP_KEY: {state: asked, generation: 2, tag: "0011223344556677"}}}}}
  desired: {s: *new}
  want: {s: *asking}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
NewGenerationAsksAgain:
  reason: The template may have been edited. That is not likely enough for the plain values to wait.
  xr: *xr
  observed: {s: {<<: *live, data.level: b64(info), "@seen": {values: {data.APP_KEY: {state: generated, generation: 2}}}}}
  desired: {s: {<<: *new, stringData.level: debug}}
  want: {s: &askingAgain {stringData.APP_KEY: pw-Lq8vN2xTz5Rk7, "@seen": &again {values: {data.APP_KEY: {state: asked, generation: 3, again: true, tag: "b5ec403f5e94432c"}}}}}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
FrozenWithItsCopies:
  reason: Whole copies, copies inside strings and new copies all have the live value.
  xr: *xr
  observed:
    s: &isGenerated {<<: *live, "@seen": *generated}
    t: {like: secret, data: {url: "b64(https://a/?k=pw-Lq8vN2xTz5Rk7)", auth: "b64(b64(user:pw-Lq8vN2xTz5Rk7))"}}
    c: {like: configMap, data.flags: --key=pw-Lq8vN2xTz5Rk7}
  desired:
    s: *new
    t: {like: secret, stringData: {url: "https://b/?k=pw-Hd4sB9cYf6Jp1", auth: "b64(user:pw-Hd4sB9cYf6Jp1)", more: pw-Hd4sB9cYf6Jp1}}
    c: {like: configMap, data.flags: --key=pw-Hd4sB9cYf6Jp1}
    db: {like: azure, spec.forProvider.authToken: pw-Hd4sB9cYf6Jp1}
  want:
    s: *frozen
    t: {stringData: {url: "https://b/?k=pw-Lq8vN2xTz5Rk7", auth: "b64(user:pw-Lq8vN2xTz5Rk7)", more: pw-Lq8vN2xTz5Rk7}}
    c: {data.flags: --key=pw-Lq8vN2xTz5Rk7}
    db: {spec.forProvider.authToken: pw-Lq8vN2xTz5Rk7}
  pinned: [s, t, c]
  seen: [generated c data.flags, generated t data.auth, generated t data.url]
  findings: [kept s data.APP_KEY, kept t data.url, kept t data.auth, kept t data.more, kept c data.flags, kept db spec.forProvider.authToken]
NotPublished:
  reason: "Law 4: a new copy outside a Secret or a credential's position waits."
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: *new, c: {like: configMap, data.note: pw-Hd4sB9cYf6Jp1}}
  want: {s: *frozen, c: null}
  pinned: [s]
  findings: [kept s data.APP_KEY, held c data.note]
  says: ["list this path under secrets"]
TenantGetsNoOldValue:
  reason: Whoever knows the new literal must not get the old one by having it copied.
  xr: {<<: *xr, metadata.annotations.note: pw-Hd4sB9cYf6Jp1}
  observed: {s: *live}
  desired: {s: *new, t: {like: secret, stringData.note: pw-Hd4sB9cYf6Jp1}}
  want: {s: *asking}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
PartlyItsOwn:
  reason: "Law 1: a value with another in it has a random part of its own, which stays too."
  xr: *xr
  observed:
    s: *isGenerated
    t: {like: secret, data.pair: b64(pw-Lq8vN2xTz5Rk7.i0VpEBOWfbZA4xk2Q7v9), "@seen": &pair {values: {data.pair: {state: generated, generation: 3}}}}
  desired: {s: *new, t: {like: secret, stringData.pair: pw-Hd4sB9cYf6Jp1.Zr7m4Lq9v7Q2kx4AZbfW}}
  want: {s: *frozen, t: {stringData.pair: pw-Lq8vN2xTz5Rk7.i0VpEBOWfbZA4xk2Q7v9}}
  pinned: [s, t]
  seen: [asked t data.pair, generated t data.pair]
  findings: [kept s data.APP_KEY, kept t data.pair, first_sight t data.pair]
WeakOverRandom:
  reason: "Law 2: a weak value of another length waits, in a place that is known to be random."
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: {like: secret, stringData.APP_KEY: pw-a}}
  want: {s: *frozen}
  pinned: [s]
  findings: [held s data.APP_KEY]
  says: ["may be a template's fallback; to change it"]
OlderThanItsGenerator:
  reason: "Law 2: a random value over a weak live one is held."
  xr: *xr
  observed: {s: {like: secret, "@seen": *generated, data.APP_KEY: b64(pending)}}
  desired: {s: *new}
  want: {s: {"@seen": *generated, stringData.APP_KEY: pending}}
  pinned: [s]
  findings: [held s data.APP_KEY]
PasswordByChance:
  reason: Random symbols can spell a password position.
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: {like: secret, stringData.APP_KEY: "pw-x7;pWd=Hd4sB9"}}
  want: {s: *frozen}
  pinned: [s]
  findings: [kept s data.APP_KEY]
Bytes:
  reason: Random bytes are generated, even with white space among them.
  xr: *xr
  observed: {s: {like: secret, "@seen": *generated, data.APP_KEY: /yAKgQECAwQFBg==}}
  desired: {s: {like: secret, data.APP_KEY: /iAKgQkIBwYFBA==}}
  want: {s: {data.APP_KEY: /yAKgQECAwQFBg==, "@seen": *generated}}
  pinned: [s]
  findings: [kept s data.APP_KEY]
Blank:
  reason: A generated value that is rendered blank is refilled.
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: {like: secret, stringData.APP_KEY: <no value>}}
  want: {s: *frozen}
  pinned: [s]
  findings: [filled s data.APP_KEY]
Dropped:
  reason: "Law 3: one that is dropped is the last copy, and waits."
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: {like: secret, stringData.user: app}}
  want: {s: *frozen}
  pinned: [s]
  findings: [held s data.APP_KEY]
NamedField:
  reason: A field that is named like a credential is a candidate, and any other is not.
  xr: *xr
  observed: {db: {like: azure, spec.forProvider: {authToken: pw-Lq8vN2xTz5Rk7, checksum: i0VpEBOWfbZA4}}}
  desired: {db: {like: azure, spec.forProvider: {authToken: pw-Hd4sB9cYf6Jp1, checksum: Zr7m4Lq9v7Q2k}}}
  want:
    db:
      spec.forProvider.authToken: pw-Lq8vN2xTz5Rk7
      "@seen": {values: {spec.forProvider.authToken: {state: asked, generation: 3, tag: "054dc005273c385e"}}}
  pinned: [db]
  findings: [first_sight db spec.forProvider.authToken]
ListItemMoves:
  reason: The record follows an item to its new position.
  xr: *xr
  observed:
    h:
      like: helm
      spec.forProvider.values.env: [{name: APP_KEY, value: pw-Lq8vN2xTz5Rk7}]
      "@seen": {values: {"spec.forProvider.values.env[0].value": {state: generated, generation: 3}}}
  desired: {h: {like: helm, spec.forProvider.values.env: [{name: A, value: a}, {name: APP_KEY, value: pw-Hd4sB9cYf6Jp1}]}}
  want:
    h:
      "spec.forProvider.values.env[1].value": pw-Lq8vN2xTz5Rk7
      "@seen": {values: {"spec.forProvider.values.env[1].value": {state: generated, generation: 3}}}
  pinned: [h]
  findings: ["kept h spec.forProvider.values.env[1].value"]
PlainValuesPass:
  reason: They need no second render.
  observed: {s: {like: secret, data: {region: b64(us-east-1), host: b64(db-1.c9akciq32.example.org), level: b64(info)}}}
  desired: {s: {like: secret, stringData: {region: eu-west-2, host: db-22.c9akciq32.example.org, level: debug, new: pw-Hd4sB9cYf6Jp1}}}
Sourced:
  reason: A value that was copied on purpose passes at once.
  xr: {spec.apiKey: pw-Hd4sB9cYf6Jp1}
  observed: {s: *live}
  desired: {s: *new}
ConnectionDetailAlone:
  reason: The XR has no place for a record.
  xr: {connectionDetails: {token: pw-Lq8vN2xTz5Rk7}}
  desired: {composite: {connectionDetails: {token: pw-Hd4sB9cYf6Jp1}}}
ConnectionDetailFollows:
  reason: It has the value of the composed copy.
  xr: {<<: *xr, connectionDetails: {token: pw-i0VpEBOWfbZA4}}
  observed: {s: *isGenerated}
  desired: {s: *new, composite: {connectionDetails: {token: pw-Hd4sB9cYf6Jp1}}}
  want: {s: *frozen, composite: {connectionDetails: {token: pw-Lq8vN2xTz5Rk7}}}
  pinned: [s]
  findings: [kept s data.APP_KEY, kept composite connectionDetails.token]
SecretChangesInOneWrite:
  reason: "Law 1: a new user name waits for the second sight of its token."
  xr: *xr
  observed: {s: {<<: *live, data.user: b64(ann)}}
  desired: {s: {<<: *new, stringData.user: bob}}
  want: {s: {<<: *asking, stringData.user: ann}}
  pinned: [s]
  findings: [first_sight s data.APP_KEY, first_sight s data.user]
ReadBack:
  reason: "Law 2: the template has the live value again, so its renewal was lost. That is held."
  xr: *xr
  observed: {s: *wasAsked}
  desired: {s: &same {like: secret, stringData.APP_KEY: pw-Lq8vN2xTz5Rk7}}
  want: {s: {"@seen": &lost {values: {data.APP_KEY: {state: lost, generation: 3}}}}}
  pinned: [s]
  findings: [held s data.APP_KEY]
  says: [a new value did not arrive]
LostRenewalIsStillHeld:
  reason: The hold lasts for the generation, and nothing is written.
  xr: *xr
  observed: {s: &wasLost {<<: *live, "@seen": *lost}}
  desired: {s: *same}
  want: {s: {"@seen": *lost}}
  findings: [held s data.APP_KEY]
LostRenewalClears:
  reason: It ends with the generation.
  xr: {metadata.generation: 4}
  observed: {s: *wasLost}
  desired: {s: *same}
  pinned: [s]
LostRenewalLetsNothingThrough:
  reason: The next new value may be a fallback, so it is asked about like any other.
  xr: *xr
  observed: {s: *wasLost}
  desired: {s: *new}
  want: {s: *asking}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
MissedIsStillSaid:
  reason: The warning lasts, and nothing is written.
  xr: *xr
  observed: {s: {<<: *live, "@seen": &missed {values: {data.APP_KEY: {state: missed, generation: 3}}}}}
  desired: {s: *same}
  want: {s: {"@seen": *missed}}
  findings: [warned s data.APP_KEY]
MissedIsNotAskedAgain:
  reason: A live record of this state still lets the next renewal through at once.
  xr: *xr
  observed: {s: {<<: *live, "@seen": *missed}}
  desired: {s: *new}
  want: {s: {"@seen": *missed}}
  findings: [applied s data.APP_KEY]
  says: [remove the annotation preserve.fn.crossplane.io/seen]
ReadBackIsRemembered:
  reason: So does this one, in any generation.
  xr: {metadata.generation: 9}
  observed: {s: {<<: *live, "@seen": &readBack {values: {data.APP_KEY: {state: readBack}}}}}
  desired: {s: *new}
  want: {s: {"@seen": *readBack}}
  findings: [applied s data.APP_KEY]
RevertedEdit:
  reason: An edit that the next generation takes back is no renewal.
  xr: {metadata.generation: 4}
  observed: {s: *wasAsked}
  desired: {s: *same}
  pinned: [s]
TooEarlyToReadBack:
  reason: The provider has shown nothing yet that a template could read.
  xr: *xr
  observed: {o: &object {like: object, status: <absent>, spec.forProvider.manifest.data.k: b64(pw-Lq8vN2xTz5Rk7)}}
  desired: {o: {like: object, spec.forProvider.manifest.data.k: b64(pw-Hd4sB9cYf6Jp1)}}
  want:
    o:
      spec.forProvider.manifest.data.k: b64(pw-Lq8vN2xTz5Rk7)
      "@seen": &early {values: {spec.forProvider.manifest.data.k: {state: asked, generation: 3, early: true, tag: "098dab5411c6d29c"}}}
  pinned: [o]
  findings: [first_sight o spec.forProvider.manifest.data.k]
ReadBackAtLast:
  reason: So no renewal was lost, and the place is still asked about.
  xr: *xr
  observed: {o: {<<: *object, "@seen": *early}}
  desired: {o: {like: object, spec.forProvider.manifest.data.k: b64(pw-Lq8vN2xTz5Rk7)}}
  pinned: [o]
EditedRecord:
  reason: A record that was edited by hand is none.
  xr: *xr
  observed: {s: {<<: *live, "@seen": '1:00000000:{"values":{"data.APP_KEY":{"state":"readBack"}}}'}}
  desired: {s: *new}
  want: {s: *asking}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
RenderedRecord:
  reason: A template that copies annotations cannot write the record.
  observed: {s: *live}
  desired: {s: {<<: *same, "@seen": *readBack}}
  want: {s: {metadata.annotations: <absent>}}
Ignored:
  reason: Each of these turns it off, and the record goes.
  xr: *xr
  input:
    rules:
    - {match: {names: [s]}, generated: Ignore}
    - {match: {names: [t]}, passwords: Fill}
    - {match: {names: [u]}, fields: [{path: data.APP_KEY, policy: Ignore}]}
  observed: {s: *isGenerated, t: *live, u: *live}
  desired: {s: *new, t: *new, u: *new}
  pinned: [s]
IgnoredCopy:
  reason: A resource that ignores generated values gets none.
  xr: *xr
  input: {rules: [{match: {names: [t]}, generated: Ignore}]}
  observed: {s: *isGenerated, t: *live}
  desired: {s: *new, t: *new}
  want: {s: *frozen}
  pinned: [s]
  findings: [kept s data.APP_KEY]
Audit:
  reason: Audit records nothing, so each render is a first sight.
  xr: *xr
  input: {mode: Audit}
  observed: {s: *isGenerated}
  desired: {s: *new}
  findings: [would_keep s data.APP_KEY]
  says: [first sight]
RuleHoldsAtOnce:
  reason: A fields rule sees a first sight as the change that it may be.
  xr: *xr
  input: &holding {rules: [{fields: [{path: data}]}]}
  observed: {s: *live}
  desired: {s: *new}
  want: {s: *asking}
  pinned: [s]
  findings: [held s data]
HeldEditStaysAsked:
  reason: Otherwise the record would come and go for ever.
  xr: *xr
  input: *holding
  observed: {s: *wasAsked}
  desired: {s: *new}
  want: {s: {stringData.APP_KEY: pw-Lq8vN2xTz5Rk7, "@seen": {values: {data.APP_KEY: {state: asked, generation: 3, tag: "b5ec403f5e94432c", noRenewal: true}}}}}
  pinned: [s]
  findings: [held s data, held s data.APP_KEY]
FrozenIsNoChangeToARule:
  reason: As for a password.
  xr: *xr
  input: *holding
  observed: {s: *isGenerated}
  desired: {s: *new}
  want: {s: *frozen}
  pinned: [s]
  findings: [kept s data.APP_KEY]
RotationLeavesItAlone:
  reason: It may be an encryption key.
  xr: {<<: *xr, "@rotate": "1"}
  observed: {s: {<<: *isGenerated, data.password: b64(pw-old-01234567)}}
  desired: {s: {<<: *new, stringData.password: pw-new-01234567}}
  want: {s: {<<: *frozen, "@rotated": "1"}}
  pinned: [s]
  findings: [kept s data.APP_KEY, applied s data.password]
RotationOfNothing:
  reason: "Law 2: a token that meets no password is held."
  xr: {<<: *xr, "@rotate": "1"}
  observed: {s: *isGenerated}
  desired: {s: *new}
  want: {s: *frozen}
  pinned: [s]
  findings: [kept s data.APP_KEY, held composite]
  says: ["only by NAME:PATH=TOKEN"]
RotatedByPath:
  reason: The token names it, beside one for the passwords that has been used.
  xr: {<<: *xr, "@rotate": "1, s:stringData.APP_KEY=a"}
  observed: {s: {<<: *isGenerated, "@rotated": "1", data.password: b64(pw-old-01234567)}}
  desired: {s: {<<: *new, stringData.password: pw-new-01234567}}
  want: {s: {"@rotated": "1,s:data.APP_KEY=a", stringData.password: pw-old-01234567}}
  pinned: [s]
  seen: [asked s data.password, generated s data.APP_KEY]
  findings: [applied s data.APP_KEY, kept s data.password]
RotatedOnce:
  reason: The same token again changes nothing.
  xr: {<<: *xr, "@rotate": "s:data.APP_KEY=a"}
  observed: {s: {<<: *isGenerated, "@rotated": "s:data.APP_KEY=a"}}
  desired: {s: *new}
  want: {s: {<<: *frozen, "@rotated": "s:data.APP_KEY=a"}}
  pinned: [s]
  findings: [kept s data.APP_KEY]
NewSecretRecordsItsToken:
  reason: Otherwise it would rotate right after the first write.
  xr: {"@rotate": "s:data.APP_KEY=a"}
  desired: {s: *new}
  want: {s: {"@rotated": "s:data.APP_KEY=a"}}
PasswordByPath:
  reason: A path rotates one password of several.
  xr: {"@rotate": "s:data.password=a"}
  observed: {s: {like: secret, data: {password: b64(pw-old-01234567), adminPassword: b64(pw-Lq8vN2xTz5Rk7)}}}
  desired: {s: {like: secret, stringData: {password: pw-new-01234567, adminPassword: pw-Hd4sB9cYf6Jp1}}}
  want: {s: {"@rotated": "s:data.password=a", stringData.adminPassword: pw-Lq8vN2xTz5Rk7}}
  pinned: [s]
  seen: [asked s data.adminPassword]
  findings: [applied s data.password, kept s data.adminPassword]
TokenDoesNotOverruleReject:
  reason: A tenant cannot call an edit a rotation.
  xr: {<<: *xr, "@rotate": "s:data.APP_KEY=a"}
  input: {rules: [{fields: [{path: data, policy: Reject}]}]}
  observed: {s: *wasAsked}
  desired: {s: *new}
  findings: [rejected s data, held s, held s data.APP_KEY]
  fatal: Nothing is applied
PathOfAValueThatIsReadBack:
  reason: "Law 2: the token changes nothing, and is held."
  xr: {"@rotate": "s:data.APP_KEY=a"}
  observed: {s: *live}
  desired: {s: *same}
  want: {s: {"@rotated": "s:data.APP_KEY=a"}}
  pinned: [s]
  seen: [unrotated s data.APP_KEY]
  findings: [held s data.APP_KEY]
  says: [the template reads it back]
HeldNameIsNoSecret:
  reason: Its copy in a Secret stays with it, and no token can move it.
  xr: *xr
  observed: {db: {like: rds, "@name": media-k3x9q7zp}, s: {like: secret, data.bucket: b64(media-k3x9q7zp)}}
  desired: {db: {like: rds, "@name": media-350xcw2v}, s: {like: secret, stringData.bucket: media-350xcw2v}}
  want: {db: {"@name": media-k3x9q7zp}, s: {stringData.bucket: media-k3x9q7zp}}
  findings: [held db @name, kept s data.bucket]
RotationMovesNoName:
  reason: A held name stays, even if a part of it is rotated.
  xr: {<<: *xr, "@rotate": "s:data.APP_KEY=a"}
  observed: {db: {like: rds, "@name": db-pw-Lq8vN2xTz5Rk7}, s: *isGenerated}
  desired: {db: {like: rds, "@name": db-pw-Hd4sB9cYf6Jp1}, s: *new}
  want: {db: {"@name": db-pw-Lq8vN2xTz5Rk7}, s: {"@seen": *generated, "@rotated": "s:data.APP_KEY=a"}}
  pinned: [s]
  findings: [held db @name, applied s data.APP_KEY]
DocumentThatWasFrozenWhole:
  reason: "Law 1: only its random part stays, so an edit of the rest arrives."
  xr: *xr
  observed: {s: &document {like: secret, "@seen": *generated, data.APP_KEY: 'b64({"level":"info","jwt":"pw-Lq8vN2xTz5Rk7"})'}}
  desired: {s: &edited {like: secret, stringData.APP_KEY: '{"level":"debug","jwt":"pw-Hd4sB9cYf6Jp1"}'}}
  want: {s: &editedDocument {stringData.APP_KEY: '{"level":"debug","jwt":"pw-Lq8vN2xTz5Rk7"}'}}
  pinned: [s]
  seen: [asked s data.APP_KEY]
  findings: [first_sight s data.APP_KEY]
RandomPartGetsAKeyOfItsOwn:
  reason: "Law 4: the new key is a copy in a Secret, and gets the live part."
  xr: *xr
  observed: {s: *document}
  desired: {s: {<<: *edited, stringData.jwt: pw-Hd4sB9cYf6Jp1}}
  want: {s: {<<: *editedDocument, stringData.jwt: pw-Lq8vN2xTz5Rk7}}
  pinned: [s]
  seen: [asked s data.APP_KEY]
  findings: [first_sight s data.APP_KEY, first_sight s data.jwt]
StillAskedAgain:
  reason: However often the generation changes, the place is known to have been generated.
  xr: *xr
  observed: {s: {<<: *live, data.level: b64(info), "@seen": {values: {data.APP_KEY: {state: asked, generation: 2, again: true, tag: "00"}}}}}
  desired: {s: {<<: *new, stringData.level: debug}}
  want: {s: *askingAgain}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
BlankWhileAskedAgain:
  reason: So a blank is refilled then too.
  xr: *xr
  observed: {s: {<<: *live, "@seen": *again}}
  desired: {s: {like: secret, stringData.APP_KEY: ""}}
  want: {s: *askingAgain}
  pinned: [s]
  findings: [filled s data.APP_KEY]
SecondEdit:
  reason: The value that made it seem generated comes again, so it was meant after all.
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: {like: secret, stringData.APP_KEY: pw-i0VpEBOWfbZA4}}
  pinned: [s]
EntryLetsNoFirstSightThrough:
  reason: It would let every one through.
  xr: {<<: *xr, "@allow": "s:data=*"}
  input: *holding
  observed: {s: *live}
  desired: {s: *new}
  want: {s: *asking}
  pinned: [s]
  findings: [first_sight s data.APP_KEY]
RotationWaitsWithItsSecret:
  reason: "Law 5: while a token of the Secret is at its first sight, the rotation waits one render with all its copies."
  xr: {<<: *xr, "@rotate": "1"}
  observed: {s: {<<: *live, data.password: b64(pw-old-01234567), data.auth: "b64(Basic b64(app:pw-old-01234567))"}}
  desired: {s: {<<: *new, stringData.password: pw-new-01234567, stringData.auth: "Basic b64(app:pw-new-01234567)"}}
  want: {s: {stringData: {APP_KEY: pw-Lq8vN2xTz5Rk7, password: pw-old-01234567, auth: "Basic b64(app:pw-old-01234567)"}}}
  pinned: [s]
  seen: [asked s data.APP_KEY, asked s data.auth, asked s data.password]
  findings: [first_sight s data.APP_KEY, kept s data.auth, kept s data.password]
EditBesideACopy:
  reason: "Law 2: each part is asked about alone, and the ID is at its first sight."
  xr: *xr
  observed:
    s: *isGenerated
    t: {like: secret, data.doc: 'b64({"id":"0oa1B2c3D4e5F6g7H8i9","key":"pw-Lq8vN2xTz5Rk7"})'}
  desired: {s: *new, t: {like: secret, stringData.doc: '{"id":"9i8H7g6F5e4D3c2B1ao0","key":"pw-Hd4sB9cYf6Jp1"}'}}
  want: {s: *frozen, t: {stringData.doc: '{"id":"0oa1B2c3D4e5F6g7H8i9","key":"pw-Lq8vN2xTz5Rk7"}'}}
  pinned: [s, t]
  seen: [asked t data.doc, generated t data.doc]
  findings: [kept s data.APP_KEY, kept t data.doc, first_sight t data.doc]
EditBesideAShortPassword:
  reason: A value with a password in it is a copy of that.
  observed: {s: {like: secret, data: {password: b64(pw-k3x9), line: "b64(old:5432:pw-k3x9)"}}}
  desired: {s: {like: secret, stringData: {password: pw-7qZ2, line: "new:5432:pw-7qZ2"}}}
  want: {s: {stringData: {password: pw-k3x9, line: "new:5432:pw-k3x9"}}}
  pinned: [s]
  seen: [asked s data.password, copy s data.line]
  findings: [kept s data.password, kept s data.line]
NewImmutableCopy:
  reason: "Law 4: it could never be corrected, so it is not created until the value is known to be random."
  xr: *xr
  observed: {s: *live}
  desired: {s: *new, t: {<<: *new, immutable: true}}
  want: {s: *asking, t: null}
  pinned: [s]
  findings: [first_sight s data.APP_KEY, first_sight t data.APP_KEY]
DigestRotatesWithItsPassword:
  reason: "Law 4: a digest is a copy. The old one would go on letting the old password in."
  xr: {<<: *xr, "@rotate": "1"}
  observed: {s: {like: secret, "@seen": *generated, data.password: b64(pw-Lq8vN2xTz5Rk7), data.APP_KEY: b64(ec4d33c40ca1fa9fdb4c064ef7630310308409c1c373e4cd655bab904224b877)}}
  desired: {s: {like: secret, stringData.password: pw-Hd4sB9cYf6Jp1, stringData.APP_KEY: 2ae81b37ed1454ddd6f319e3eab228eb2f5ab4c42916267af825f585dc3b9c52}}
  want: {s: {"@rotated": "1"}}
  pinned: [s]
  seen: [copy s data.APP_KEY]
  findings: [applied s data.password]
SpentTokenPublishesNothing:
  reason: "Law 4: a new plain copy waits, whatever tokens there are."
  xr: {<<: *xr, "@rotate": "s:data.APP_KEY=a"}
  observed: {s: {<<: *live, "@rotated": "s:data.APP_KEY=a", "@seen": {values: {data.APP_KEY: {state: generated, generation: 2}}}}}
  desired: {s: *new, c: {like: configMap, data.note: pw-Hd4sB9cYf6Jp1}}
  want: {s: {<<: *askingAgain, "@rotated": "s:data.APP_KEY=a"}, c: null}
  pinned: [s]
  findings: [first_sight s data.APP_KEY, first_sight c data.note]
CopyInNestedBase64:
  reason: It is no value of its own, so a rotation reaches it.
  xr: {"@rotate": "1"}
  observed: {s: {like: secret, data.password: b64(pw-Lq8vN2xTz5Rk7), data.doc: "b64(b64(auth b64(AKIAX7K2Q9ZT4:pw-Lq8vN2xTz5Rk7)))"}}
  desired: {s: {like: secret, stringData.password: pw-Hd4sB9cYf6Jp1, stringData.doc: "b64(auth b64(AKIAX7K2Q9ZT4:pw-Hd4sB9cYf6Jp1))"}}
  want: {s: {"@rotated": "1"}}
  pinned: [s]
  findings: [applied s data.password, applied s data.doc]
PartlyItsOwnInBase64:
  reason: The encoding hides neither part.
  xr: *xr
  observed:
    s: *isGenerated
    t: {like: secret, data.pair: "b64(b64(pw-Lq8vN2xTz5Rk7:i0VpEBOWfbZA4xk2Q7v9))", "@seen": *pair}
    u: {like: secret, data.auth: "b64(b64(AKIAX7K2Q9ZT4M:pw-Lq8vN2xTz5Rk7))"}
  desired:
    s: *new
    t: {like: secret, stringData.pair: "b64(pw-Hd4sB9cYf6Jp1:Zr7m4Lq9v7Q2kx4AZbfW)"}
    u: {like: secret, stringData.auth: "b64(AKIAX7K2Q9ZT4M:pw-Hd4sB9cYf6Jp1)"}
  want:
    s: *frozen
    t: {stringData.pair: "b64(pw-Lq8vN2xTz5Rk7:i0VpEBOWfbZA4xk2Q7v9)"}
    u: {stringData.auth: "b64(AKIAX7K2Q9ZT4M:pw-Lq8vN2xTz5Rk7)"}
  pinned: [s, t, u]
  seen: [asked t data.pair, generated t data.pair, generated u data.auth]
  findings: [kept s data.APP_KEY, kept t data.pair, kept u data.auth, first_sight t data.pair]
BecomesAPassword:
  reason: A frozen value that the template starts to use as a password lends itself to that.
  xr: *xr
  observed: {s: *isGenerated}
  desired: {s: {<<: *new, stringData.url: "redis://:pw-Hd4sB9cYf6Jp1@cache"}}
  want: {s: {stringData.APP_KEY: pw-Lq8vN2xTz5Rk7, stringData.url: "redis://:pw-Lq8vN2xTz5Rk7@cache"}}
  pinned: [s]
  seen: [generated s data.APP_KEY]
  findings: [kept s data.APP_KEY, kept s data.url]
